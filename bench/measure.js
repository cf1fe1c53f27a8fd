/** Each comparison is made this many times, with its sides taking turns. */
export const ROUNDS = 10;

/** The 97.5th percentile of Student's t with ROUNDS - 1 degrees of freedom. */
const STUDENT_T = 2.262;

const WARM_UP_MILLISECONDS = 4000;

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const percent = (share) => `${(100 * share).toFixed(1)}%`;

export function millisecondsOf(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/** Runs each side until the engine has had time to compile it. */
export async function warmUp(sides) {
  for (const side of sides) for (const end = Date.now() + WARM_UP_MILLISECONDS; Date.now() < end; ) await side();
}

/** Runs each side once a round, after a round to warm up, and gives each side's times. The order alternates. */
export async function alternate(sides) {
  const times = sides.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    const order = round % 2 ? [...sides.keys()] : [...sides.keys()].reverse();
    for (const side of order) times[side].push(await sides[side]());
  }
  return times.map((rounds) => rounds.slice(1));
}

/** The mean of a figure from each round, and half of its 95% interval. */
function estimate(figures) {
  const mean = sum(figures) / ROUNDS;
  const variance = sum(figures.map((figure) => (figure - mean) ** 2)) / (ROUNDS - 1);
  return [mean, STUDENT_T * Math.sqrt(variance / ROUNDS)];
}

/** The share of the time that is saved, with its 95% interval, from the paired rounds of `alternate`. */
export const saving = (before, after) =>
  estimate(before.map((time, round) => 1 - after[round] / time))
    .map(percent)
    .join(' ± ');

/** Prints rows of like objects as a Markdown table. */
export function printTable(title, rows) {
  const cells = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(String))];
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  const line = (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  console.log(`\n${title}\n\n${cells.toSpliced(1, 0, rule).map(line).join('\n')}`);
}
