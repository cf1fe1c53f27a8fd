import { BETTER, labelKeyOf, nameOf, STATISTICS, type Statistic, type StatsLine, targetOf } from './format';
import { inCommonUnits } from './units';
import { relabelled, type Shaders } from './variants';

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
  /** How the sides differ in their makers and units. */
  notes: string[];
  /** The lines of the second side. */
  lines: StatsLine[];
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
  /** Shaders that were compared although their defines or overrides differ, with those that they had. */
  relabelled: { shader: string; was: string }[];
  /** Shaders that had another wave size, with which their figures cannot be compared. */
  resized: string[];
  onlyBefore: string[];
  onlyAfter: string[];
  /** Fail after, and did not before. */
  broken: Failure[];
  stillBroken: Failure[];
  fixed: string[];
}

/** One side, and what can be asked of it at any wave size. */
class Side {
  private readonly failedFiles = new Set<string>();
  private readonly files = new Set<string>();
  private readonly entryPoints = new Set<string>();

  constructor(readonly lines: Shaders) {
    for (const line of lines.values()) {
      this.files.add(fileKeyOf(line));
      if (line.entry === undefined) this.failedFiles.add(fileKeyOf(line));
      else this.entryPoints.add(entryKeyOf(line));
    }
  }

  on(target: string): Row[] {
    return [...this.lines].filter(([, line]) => targetOf(line) === target).sort(([a], [b]) => (a < b ? -1 : 1));
  }

  /** An error with no entry point is one for all those of its file. */
  failedOn([key, other]: Row): boolean {
    const line = this.lines.get(key);
    return line ? hasFailed(line) : this.failedFiles.has(fileKeyOf(other));
  }

  has(line: StatsLine): boolean {
    return line.entry === undefined ? this.files.has(fileKeyOf(line)) : this.entryPoints.has(entryKeyOf(line));
  }
}

type Row = [key: string, line: StatsLine];

const fileKeyOf = (line: StatsLine): string => JSON.stringify([line.gpu, line.file]) + labelKeyOf(line);

const entryKeyOf = (line: StatsLine): string => JSON.stringify([line.entry, line.stage]) + fileKeyOf(line);

/** The result does not depend on the order of the lines. */
export function compare(before: Shaders, after: Shaders): Comparison[] {
  const { lines, changes } = relabelled(before, after);
  const [old, current] = [new Side(lines), new Side(after)];
  const targets = new Set([...before.values(), ...after.values()].map(targetOf));
  return [...targets].sort().map((target) => compareTarget(target, old, current, changes));
}

/** Positive where the shader got worse, as a percentage of what it was. A rise from 0 is infinite. */
export const harmOf = ({ statistic, before, after }: Change): number =>
  (100 * (BETTER[statistic] === 'lower' ? after - before : before - after)) / before;

function compareTarget(target: string, before: Side, after: Side, oldLabels: Map<string, string>): Comparison {
  const rows = after.on(target);
  const pairs = rows.flatMap(([key, current]) => {
    const old = before.lines.get(key);
    return old && !hasFailed(old) && !hasFailed(current)
      ? { ...inCommonUnits(old, current), was: oldLabels.get(key) }
      : [];
  });
  const affected = pairs.map(({ old, current }) => sharedStatistics(old, current)).filter((all) => all.some(differs));
  const measures = affected.flat();
  return {
    target,
    notes: [...new Set(pairs.flatMap(({ notes }) => notes))],
    lines: rows.map(([, line]) => line),
    compared: pairs.length,
    affected: affected.length,
    totals: STATISTICS.map((name) => totalOf(name, measures)).filter(({ fall, rise }) => fall + rise > 0),
    changes: measures.filter(differs),
    uncompared: STATISTICS.filter((name) => pairs.some(({ old, current }) => name in old !== name in current)),
    incomparable: pairs
      .filter(({ old, current }) => sharedStatistics(old, current).length === 0)
      .map(({ current }) => nameOf(current)),
    relabelled: pairs.flatMap(({ current, was }) => (was ? { shader: nameOf(current), was } : [])),
    ...unpaired(target, before, after),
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
function unpaired(target: string, before: Side, after: Side) {
  const [old, current] = [before.on(target), after.on(target)];
  const names = (rows: Row[]) => rows.map(([, line]) => nameOf(line));
  const describe = ([, line]: Row): Failure => ({ shader: nameOf(line), error: line.error ?? '' });
  const failures = current.filter(([, line]) => hasFailed(line));
  const good = current.filter(([, line]) => !hasFailed(line));
  const newcomers = good.filter((row) => !before.lines.has(row[0]) && !before.failedOn(row));
  return {
    resized: names(newcomers.filter(([, line]) => before.has(line))),
    onlyBefore: names(old.filter((row) => !after.has(row[1]) && !after.failedOn(row))),
    onlyAfter: names(newcomers.filter(([, line]) => !before.has(line))),
    broken: failures.filter((row) => !before.failedOn(row)).map(describe),
    stillBroken: failures.filter((row) => before.failedOn(row)).map(describe),
    fixed: names(good.filter((row) => before.failedOn(row))),
  };
}
