// What every entry of the library exports, beside its functions.
export type { CompileResult } from '../driver/compile';
export type { Level } from '../pipeline';
export { InternalError } from '../pipeline/internal-error';
export { PASS_NAMES, type PassName } from '../pipeline/passes';
export { mergeBindGroupLayouts } from '../reflect/layouts';
export type * from '../reflect/reflection';
export { type Diagnostic, type Severity, ShaderError, type Span } from '../text/diagnostic';
export type { SourceMap } from '../text/source-map';
