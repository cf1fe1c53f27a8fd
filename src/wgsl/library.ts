// A module with no entry point is a library: other code will be joined to it, and may name anything that it declares.

/** A directive or a declaration, where the source has it. */
export interface LibraryItem {
  /** Empty for a directive or an assertion. */
  name: string;
  start: number;
  end: number;
  /** The bindings that it is, or statically uses. */
  bindings: ReadonlySet<string>;
  /** Whether it says something that the IR does not keep. */
  needsItsText: boolean;
}

export type Library = readonly LibraryItem[];
