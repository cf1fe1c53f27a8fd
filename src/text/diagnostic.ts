/**
 * A range of the source. Offsets and columns count UTF-16 code units; lines and columns start at 1.
 * In SPIR-V, offsets count words, and the line and column are those of its debug information, or else 0.
 */
export interface Span {
  start: number;
  end: number;
  line: number;
  column: number;
  /** In SPIR-V, the file that the line is in, if the module names it. */
  file?: string;
}

export const placeOf = ({ start, line, column, file }: Span): string =>
  line > 0 ? `${file ? `${file}:` : ''}${line}:${column}` : `word ${start}`;

export type Severity = 'error' | 'warning' | 'info';

/** Something to say about a shader, as plain data. */
export interface Diagnostic {
  severity: Severity;
  /** Stable from release to release, such as `unknown-name`. */
  code: string;
  message: string;
  span: Span;
  /** Other places that explain it. */
  related?: { span: Span; message: string }[];
  /** What to do about it. */
  help?: string;
}

/** Thrown for a shader with errors. The message describes the first of them. */
export class ShaderError extends Error {
  override readonly name = 'ShaderError';

  static {
    // Node prints the class's own name, which a minifier shortens.
    Object.defineProperty(ShaderError, 'name', { value: 'ShaderError' });
  }

  constructor(
    readonly diagnostics: Diagnostic[],
    /** From `link`: the source that the diagnostics point into. */
    readonly stage?: 'vertex' | 'fragment',
  ) {
    const { span, message } = diagnostics.find(({ severity }) => severity === 'error') ?? diagnostics[0];
    super(`${stage ? `${stage} stage: ` : ''}${placeOf(span)}: ${message}`);
  }

  /** Each entry of the package has its own copy of this class, and takes the errors of the others as its own. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'ShaderError' && 'diagnostics' in value;
  }
}
