// The core's imports. src/core/engine.ts supplies them.

/** Throws to the innermost `guarded`, or out of the reader if there is none or `isFinal` is set. */
export declare function unwind(isFinal: bool): void;

/** Calls the export `invoke` inside a `try`. Gives its result, or -1 if it was unwound. */
export declare function guarded(action: u32, state: usize): i32;

/** The host may call exports to answer, so any list's storage may have moved afterwards. */
export declare function ask(query: i32, a: i32, b: i32, c: i32): f64;
