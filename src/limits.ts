// How much a reader accepts. Each limit is far above real shaders, and input past one gets a `limit` diagnostic.

/** UTF-16 code units. A span in the IR holds a 24-bit offset. */
export const MAX_SOURCE_LENGTH = 2 ** 24 - 1;
export const MAX_TOKENS = 2 ** 20;
/** Brackets and prefix operators; a right operand counts too. A flat chain such as `a + b + c` does not nest. */
export const MAX_EXPRESSION_DEPTH = 512;
/** Braces. An `else if` does not nest. */
export const MAX_BLOCK_DEPTH = 255;
export const MAX_TYPE_DEPTH = 255;
export const MAX_TYPE_BYTES = 2 ** 31 - 1;
export const MAX_PARAMETERS = 255;
export const MAX_OVERLOADS = 255;
/** The size of a constant that is spelled out. A zero value may be as large as its type. */
export const MAX_CONSTANT_BYTES = 2 ** 20;
/** For the few analyses that contrived input can make quadratic, such as many entry points over one call graph. */
export const MAX_ANALYSIS_STEPS = 2 ** 24;
/** A reader stops after this many errors, and drops warnings past as many. */
export const MAX_DIAGNOSTICS = 100;
/** Macros that expand to macros, or stand in each other's arguments. All expansions together count as tokens. */
export const MAX_MACRO_DEPTH = 512;
export const MAX_INCLUDE_DEPTH = 64;
/** With the source, all that is included counts towards its length. */
export const MAX_INCLUDES = 2 ** 14;
/** What a GLSL shader comes to, once its operations on whole matrices, arrays and structs are spelled out. */
export const MAX_OPERATIONS = 2 ** 21;
/** SPIR-V's own limit. */
export const MAX_ID_BOUND = 2 ** 22;
/** SPIR-V's selections and loops, where an `else if` does nest. */
export const MAX_CONSTRUCT_DEPTH = 400;
/** Of a SPIR-V module. */
export const MAX_ENTRY_POINTS = 1024;
/** How many ways of defining its open macros a GLSL shader is compiled for. */
export const MAX_SETTINGS = 16;
