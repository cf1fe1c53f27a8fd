import { Feature, Given, Setting } from '../shared/settings';
import { Name } from './names';
import { SideTable } from './side-table';

const values = memory.data(Setting.Count << 2);
/** By name and option, the value plus one. */
const byName = new SideTable();

export function resetSettings(): void {
  memory.fill(values, 0, Setting.Count << 2);
  byName.clear();
}

export function setting(which: Setting): i32 {
  return load<i32>(values + (which << 2));
}

export function isSet(which: Setting): bool {
  return setting(which) !== 0;
}

export function configure(which: Setting, value: i32): void {
  if (<u32>which < <u32>Setting.Count) store<i32>(values + (which << 2), value);
}

export function give(option: Given, name: Name, value: i32): void {
  byName[name * Given.Count + option] = value + 1;
}

/** -1 if the host gave nothing for the name. */
export function givenFor(option: Given, name: Name): i32 {
  return byName[name * Given.Count + option] - 1;
}

export function forSize(): bool {
  return isSet(Setting.ForSize);
}

export function targetLacks(feature: Feature): bool {
  return (setting(Setting.Lacks) & feature) !== 0;
}

/** No pass nests constructs deeper than this. Browsers take 127 levels, and count two for some constructs. */
export const MAX_NESTING: i32 = 40;

/** No pass copies code once this many nodes have been made. */
export const MAX_MODULE_NODES: i32 = 500000;
