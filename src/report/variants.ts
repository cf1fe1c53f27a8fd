// Which variant of a file on one side stands for which on the other.
import { keyOf, labelKeyOf, labelTextOf, type StatsLine } from './format';

export type Shaders = ReadonlyMap<string, StatsLine>;

/** A line of each variant, for each file on a GPU and each name of a variant. */
function variantsIn(side: Shaders): Map<string, Map<string, StatsLine>> {
  const groups = new Map<string, Map<string, StatsLine>>();
  for (const line of side.values())
    groups.set(groupOf(line), (groups.get(groupOf(line)) ?? new Map()).set(labelKeyOf(line), line));
  return groups;
}

const groupOf = ({ gpu, file, variant }: StatsLine): string => JSON.stringify([gpu, file, variant]);

/**
 * Variants pair if their defines and overrides are the same, or if each is the only one of its name, or with none,
 * that its file has. This gives the latter the labels that they have after, and tells for each key what changed.
 */
export function relabelled(before: Shaders, after: Shaders): { lines: Shaders; changes: Map<string, string> } {
  const [old, current] = [before, after].map(variantsIn);
  const [lines, changes] = [new Map<string, StatsLine>(), new Map<string, string>()];
  for (const [key, line] of before) {
    const [twin, rival] = current.get(groupOf(line))?.values() ?? [];
    if (!twin || rival || old.get(groupOf(line))?.size !== 1 || labelKeyOf(twin) === labelKeyOf(line)) {
      lines.set(key, line);
      continue;
    }
    const moved = { ...line, defines: twin.defines, overrides: twin.overrides };
    lines.set(keyOf(moved), moved);
    changes.set(keyOf(moved), labelTextOf(line) || 'none');
  }
  return { lines, changes };
}
