import { BETTER, nameOf, STATISTICS, type Statistic, type StatsLine, targetOf } from './format';

/** One statistic of one shader, on both sides. */
export interface Change {
  shader: string;
  statistic: Statistic;
  before: number;
  after: number;
}

/** One statistic, summed over the affected shaders. */
export interface Total {
  statistic: Statistic;
  before: number;
  after: number;
  /** The sums of the falls and of the rises, both positive. */
  fall: number;
  rise: number;
}

export interface Failure {
  shader: string;
  error: string;
}

/** What happened on one GPU at one wave size. */
export interface Comparison {
  target: string;
  /** How many shaders have statistics on both sides, and how many of them changed. */
  compared: number;
  affected: number;
  /** Only the statistics that changed. */
  totals: Total[];
  changes: Change[];
  /** Statistics that some shader has on one side only. */
  uncompared: Statistic[];
  /** Shaders whose two sides share no statistic. */
  incomparable: string[];
  onlyBefore: string[];
  onlyAfter: string[];
  /** Fail after, and did not before. */
  broken: Failure[];
  stillBroken: Failure[];
  fixed: string[];
}

type Shaders = ReadonlyMap<string, StatsLine>;

/** The result does not depend on the order of the lines. */
export function compare(before: Shaders, after: Shaders): Comparison[] {
  const targets = new Set([...before.values(), ...after.values()].map(targetOf));
  const on = (target: string, shaders: Shaders): Shaders =>
    new Map([...shaders].filter(([, line]) => targetOf(line) === target).sort(([a], [b]) => (a < b ? -1 : 1)));
  return [...targets].sort().map((target) => compareTarget(target, on(target, before), on(target, after)));
}

/** Positive where the shader got worse, as a percentage of what it was. A rise from 0 is infinite. */
export const harmOf = ({ statistic, before, after }: Change): number =>
  (100 * (BETTER[statistic] === 'lower' ? after - before : before - after)) / before;

function compareTarget(target: string, before: Shaders, after: Shaders): Comparison {
  const pairs = [...after].flatMap(([key, current]) => {
    const old = before.get(key);
    return old && !hasFailed(old) && !hasFailed(current) ? { old, current } : [];
  });
  const affected = pairs.map(({ old, current }) => sharedStatistics(old, current)).filter((all) => all.some(differs));
  const measures = affected.flat();
  return {
    target,
    compared: pairs.length,
    affected: affected.length,
    totals: STATISTICS.map((name) => totalOf(name, measures)).filter(({ fall, rise }) => fall + rise > 0),
    changes: measures.filter(differs),
    uncompared: STATISTICS.filter((name) => pairs.some(({ old, current }) => name in old !== name in current)),
    incomparable: pairs
      .filter(({ old, current }) => sharedStatistics(old, current).length === 0)
      .map(({ current }) => nameOf(current)),
    ...unpaired(before, after),
  };
}

const hasFailed = (line: StatsLine): boolean => line.error !== undefined;

const differs = ({ before, after }: Change): boolean => before !== after;

const sharedStatistics = (old: StatsLine, current: StatsLine): Change[] =>
  STATISTICS.flatMap((statistic) => {
    const [before, after] = [old[statistic], current[statistic]];
    return before === undefined || after === undefined ? [] : { shader: nameOf(current), statistic, before, after };
  });

function totalOf(statistic: Statistic, measures: readonly Change[]): Total {
  const total = { statistic, before: 0, after: 0, fall: 0, rise: 0 };
  for (const { before, after } of measures.filter((measure) => measure.statistic === statistic)) {
    total.before += before;
    total.after += after;
    total[after < before ? 'fall' : 'rise'] += Math.abs(after - before);
  }
  return total;
}

/** The shaders that one side lacks, or failed on. */
function unpaired(before: Shaders, after: Shaders) {
  const [failedBefore, failedAfter] = [before, after].map(failuresIn);
  const only = (side: Shaders, other: Shaders, failedInOther: typeof failedBefore) =>
    [...side].filter((row) => !other.has(row[0]) && !failedInOther(row)).map(([, line]) => line);
  const failures = [...after].filter(([, line]) => hasFailed(line));
  const describe = ([, line]: Row): Failure => ({ shader: nameOf(line), error: line.error ?? '' });
  const filesAfter = new Set([...after.values()].map(({ file }) => file));
  const isGone = (line: StatsLine) => line.entry !== undefined || !filesAfter.has(line.file);
  return {
    onlyBefore: only(before, after, failedAfter).filter(isGone).map(nameOf),
    onlyAfter: only(after, before, failedBefore)
      .filter((line) => !hasFailed(line))
      .map(nameOf),
    broken: failures.filter((row) => !failedBefore(row)).map(describe),
    stillBroken: failures.filter(failedBefore).map(describe),
    fixed: [...after].filter((row) => !hasFailed(row[1]) && failedBefore(row)).map(([, line]) => nameOf(line)),
  };
}

type Row = [key: string, line: StatsLine];

/** Tells whether a side failed on a shader. An error with no entry point is one for all those of its file. */
function failuresIn(side: Shaders): (row: Row) => boolean {
  const files = new Set([...side.values()].filter(({ entry }) => entry === undefined).map(({ file }) => file));
  return ([key, { file }]) => {
    const line = side.get(key);
    return line ? hasFailed(line) : files.has(file);
  };
}
