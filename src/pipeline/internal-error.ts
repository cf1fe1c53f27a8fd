/** A fault in Sinter, not in the shader. The next call starts afresh. */
export class InternalError extends Error {
  override readonly name = 'InternalError';

  static {
    // Node prints the class's own name, which a minifier shortens.
    Object.defineProperty(InternalError, 'name', { value: 'InternalError' });
  }

  /** `phase` is a pass, or `read`, `load`, `save` or `write`. */
  constructor(
    readonly phase: string,
    cause: unknown,
  ) {
    const detail = cause instanceof Error ? cause.message : String(cause);
    super(`internal error in '${phase}': ${detail}. This is a fault in Sinter: please report it with the shader.`, {
      cause,
    });
  }
}
