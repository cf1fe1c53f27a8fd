// Runs the back end on a shader of a project.
import { ShaderError } from '../../entries';
import { type Analysis, type AnalyzeOptions, analyze } from '../../entries/amd';
import { working } from '../../project/compile';
import { nameIn } from '../../project/diagnostics';
import type { Call } from '../arguments';
import type { Opened } from '../shaders';

/** The overrides that the file lacks, and that `mayLack` allows, are passed over and added to `lacked`. */
export function analysesOf(
  { shader, options }: Opened,
  call: Call,
  {
    mayLack,
    lacked = new Set(),
    ...extras
  }: AnalyzeOptions & { mayLack: (key: string) => boolean; lacked?: Set<string> },
): Analysis[] {
  const whole = shader.whole();
  const given = { ...whole.options, ...call.target, verify: call.options.verify, robust: options.robust, ...extras };
  for (;;) {
    try {
      const overrides = without(whole.options.overrides, lacked);
      return working(whole, () => analyze(whole.source, { ...given, overrides }));
    } catch (error) {
      const unknown = unknownOverridesIn(error).filter((key) => mayLack(key) && !lacked.has(key));
      if (unknown.length === 0) throw error;
      for (const key of unknown) lacked.add(key);
    }
  }
}

/** Gives nothing in place of an empty table. */
export function without<Value>(table: Record<string, Value> | undefined, keys: ReadonlySet<string>) {
  const kept = Object.entries(table ?? {}).filter(([key, value]) => !keys.has(key) && value !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

const unknownOverridesIn = (error: unknown): string[] =>
  error instanceof ShaderError
    ? error.diagnostics
        .filter(({ code, message }) => code === 'invalid-override' && message.includes('there is no '))
        .map(nameIn)
    : [];
