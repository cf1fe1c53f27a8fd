// How close `analyze` comes to what the RADV driver reports of the same modules.

const within = (field, share, least) => (ours, theirs) =>
  Math.abs(ours[field] - theirs[field]) <= Math.max(share * theirs[field], least);

const shareOf = (pairs, holds) => pairs.filter(([ours, theirs]) => holds(ours, theirs)).length / pairs.length;

/** Ties share the mean of their ranks. Centred on zero. */
function ranksOf(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value) - values.length + 1) / 2);
}

/** Spearman's coefficient. */
function rankCorrelation(pairs, field) {
  const [a, b] = [0, 1].map((side) => ranksOf(pairs.map((pair) => pair[side][field])));
  const dot = (x, y) => x.reduce((total, value, i) => total + value * y[i], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

/** `pairs` holds our statistics and the driver's for each entry point. What needs final code is left out without it. */
export function agreementOf(pairs) {
  const mostWaves = Math.max(...pairs.map(([, theirs]) => theirs.waves_per_simd));
  const sameWaves = within('waves_per_simd', 0, 0);
  return {
    liveVgprs: shareOf(pairs, within('pre_sched_vgprs', 0.1, 2)),
    liveVgprRanks: rankCorrelation(pairs, 'pre_sched_vgprs'),
    liveSgprs: shareOf(pairs, within('pre_sched_sgprs', 0.2, 4)),
    waves: shareOf(pairs, sameWaves),
    wavesBelowMost: shareOf(
      pairs.filter(([, theirs]) => theirs.waves_per_simd < mostWaves),
      sameWaves,
    ),
    instructions: shareOf(pairs, within('instructions', 0.15, 0)),
    ...(pairs[0][0].vgprs && {
      vgprs: shareOf(pairs, within('vgprs', 0, 8)),
      codeSize: shareOf(pairs, within('code_size', 0.15, 0)),
      throughputRanks: rankCorrelation(pairs, 'inverse_throughput'),
    }),
  };
}

/** Pairs each line that the driver compiled with our statistics. `modules` holds `[file, words]`. */
export function pairWithDriver(analyze, modules, lines, options) {
  const ours = new Map(modules.map(([file, words]) => [file, analyze(words, { from: 'spirv', ...options })]));
  return lines
    .filter(({ error }) => !error)
    .map((line) => [ours.get(line.file).find(({ entry }) => entry === line.entry).statistics, line]);
}

export const parseLines = (text) => text.trim().split('\n').map(JSON.parse);
