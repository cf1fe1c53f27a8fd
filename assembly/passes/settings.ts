import { Setting } from '../shared/passes';

const values = memory.data(64);

export function setting(which: Setting): i32 {
  return load<i32>(values + (which << 2));
}

export function configure(which: Setting, value: i32): void {
  if (<u32>which < <u32>Setting.Count) store<i32>(values + (which << 2), value);
}

export function forSize(): bool {
  return setting(Setting.ForSize) !== 0;
}

export function isRestricted(): bool {
  return setting(Setting.Restricted) !== 0;
}

/** No pass nests constructs deeper than this. Browsers take 127 levels, and count two for some constructs. */
export const MAX_NESTING: i32 = 40;

/** No pass copies code once this many nodes have been made. */
export const MAX_MODULE_NODES: i32 = 500000;
