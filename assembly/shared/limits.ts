// How much a reader accepts. Each limit is far above real shaders, and input past one gets a `limit` diagnostic.
import { Int } from './types';

/** UTF-16 code units. A span in the IR holds a 24-bit offset. */
export const MAX_SOURCE_LENGTH: Int = (1 << 24) - 1;
export const MAX_TOKENS: Int = 1 << 20;
/** Brackets and prefix operators; a right operand counts too. A flat chain such as `a + b + c` does not nest. */
export const MAX_EXPRESSION_DEPTH: Int = 512;
/** Braces. An `else if` does not nest. */
export const MAX_BLOCK_DEPTH: Int = 255;
export const MAX_TYPE_DEPTH: Int = 255;
export const MAX_TYPE_BYTES: Int = 0x7fffffff;
export const MAX_PARAMETERS: Int = 255;
export const MAX_OVERLOADS: Int = 255;
/** The size of a constant that is spelled out. A zero value may be as large as its type. */
export const MAX_CONSTANT_BYTES: Int = 1 << 20;
/** For the few analyses that contrived input can make quadratic, such as many entry points over one call graph. */
export const MAX_ANALYSIS_STEPS: Int = 1 << 24;
/** A reader stops after this many errors, and drops warnings past as many. */
export const MAX_DIAGNOSTICS: Int = 100;
/** Macros that expand to macros, or stand in each other's arguments. All expansions together count as tokens. */
export const MAX_MACRO_DEPTH: Int = 512;
export const MAX_INCLUDE_DEPTH: Int = 64;
/** With the source, all that is included counts towards its length. */
export const MAX_INCLUDES: Int = 1 << 14;
/** What a GLSL shader comes to, once its operations on whole matrices, arrays and structs are spelled out. */
export const MAX_OPERATIONS: Int = 1 << 21;
/** SPIR-V's own limit. */
export const MAX_ID_BOUND: Int = 1 << 22;
/** SPIR-V's selections and loops, where an `else if` does nest. */
export const MAX_CONSTRUCT_DEPTH: Int = 400;
/** Of a SPIR-V module. */
export const MAX_ENTRY_POINTS: Int = 1024;
/** How many ways of defining its open macros a GLSL shader is compiled for. */
export const MAX_SETTINGS: Int = 16;
