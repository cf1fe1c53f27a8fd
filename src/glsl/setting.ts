import type { Diagnostic, Span } from '../text/diagnostic';

/** An open name, and whether its macro is defined. For a `gl_Max...` constant: whether it is above its least. */
export type Answer = [name: string, isSet: boolean];

/** The macros that a device may or may not define: its extensions', and `GL_FRAGMENT_PRECISION_HIGH`. */
export const DEVICE_MACRO = /^GL_[A-Z\d]+_/;

/** One way for the device and the host to answer what a shader leaves open. A reading notes here what it asked. */
export class Setting {
  /** Those that were given, then the usual answer to each later question. */
  readonly answers: Map<string, boolean>;
  /** Why compiled code would not be right for every device and host that gives these answers. */
  obstacle: Diagnostic | undefined = undefined;
  /** Whether `hostValue` was asked for. */
  usesHostValue = false;

  constructor(
    readonly given: readonly Answer[] = [],
    /** What a macro of the host's expands to, so that the shader can be checked. */
    readonly hostValue = 1,
  ) {
    this.answers = new Map(given);
  }

  ask(name: string, usual: boolean): boolean {
    if (!this.answers.has(name)) this.answers.set(name, usual);
    return this.answers.get(name) as boolean;
  }

  obstruct(message: string, span: Span = { start: 0, end: 0, line: 1, column: 1 }): void {
    this.obstacle ??= { severity: 'info', code: 'left-as-written', message, span };
  }

  /** For each question that was not given, the answers up to it, with its own turned round. */
  alternatives(): Answer[][] {
    const answers = [...this.answers];
    return answers
      .slice(this.given.length)
      .map(([name, isSet], i) => [...answers.slice(0, this.given.length + i), [name, !isSet]]);
  }
}
