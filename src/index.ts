export { type CompileResult, compile } from './compile';
export { check, reflect } from './inspect';
export type { CheckOptions, CompileOptions } from './options';
export type { Level } from './pipeline';
export { InternalError } from './pipeline/internal-error';
export { PASS_NAMES, type PassName } from './pipeline/passes';
export type * from './reflect/reflection';
export { type Diagnostic, type Severity, ShaderError, type Span } from './text/diagnostic';
export type { SourceMap } from './text/source-map';
