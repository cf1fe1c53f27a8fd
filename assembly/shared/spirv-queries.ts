import { Query } from './reading';

/**
 * What the SPIR-V reader asks the host. The options' `overrides` are numbered from 0. Each member has its value
 * spelled out, since esbuild does not count on from one that another file gives.
 */
export const enum SpirvQuery {
  /** The `Name` of the entry point that the options ask for, or -1. */
  // biome-ignore lint/style/useLiteralEnumMembers: it goes on from the queries that all readers share
  EntryPoint = Query.FirstOwn,
  /** The `Name` under which an override is given. */
  OverrideKey = EntryPoint + 1,
  OverrideValue = EntryPoint + 2,
  /** The `Name` of a `Builtin`, for a variable that has none of its own. */
  BuiltinName = EntryPoint + 3,
}
