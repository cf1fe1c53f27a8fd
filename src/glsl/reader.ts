// The GLSL reader as the driver sees it. The reader itself is in assembly/glsl/read/.
import { MAX_SETTINGS } from '../../assembly/shared/limits';
import type { Core } from '../core/binding';
import { hasError } from '../diagnostics/messages';
import { ShaderError } from '../text/diagnostic';
import { readLibrary } from './library';
import { GlslReading, hasHost, type ReadOptions } from './reading';
import { Setting } from './setting';
import { stageOf } from './stage';

/** The values that are tried for a macro of the host's go up to this. */
const LAST_HOST_VALUE = 4;

/** `setting` says how the macros that only the device or the host knows are taken. With `'any'`, one is searched for. */
export const glslReader = (setting?: Setting | 'any') => ({
  check: (core: Core, source: string, options: ReadOptions) => search(core, source, options, false).diagnostics,

  read(core: Core, source: string, options: ReadOptions) {
    const { diagnostics, dialect } = search(core, source, options, true, setting);
    if (hasError(diagnostics)) throw new ShaderError(diagnostics);
    return { dialect, warnings: diagnostics };
  },
});

export const GLSL_READER = /* @__PURE__ */ glslReader();

/** Where the usual setting gives errors, a search tries those that define more. If none helps, the errors stand. */
function search(core: Core, source: string, options: ReadOptions, makesModule: boolean, setting?: Setting | 'any') {
  if (!stageOf(options)) return readLibrary(core, source, options, makesModule);
  const readWith = (one: Setting) => new GlslReading(core, source, options, one).read(makesModule);
  const queue = [setting instanceof Setting ? setting : new Setting()];
  const usual = readWith(queue[0]);
  if (setting ? setting !== 'any' : !hasHost(options)) return usual;
  for (const next of queue) {
    const attempt = next === queue[0] ? usual : readWith(next);
    if (!hasError(attempt.diagnostics)) return attempt;
    const richer = next.alternatives().filter((answers) => answers[answers.length - 1][1]);
    // The latest question is the nearest to an error that stops the preprocessor.
    for (const answers of richer.reverse()) queue.push(new Setting(answers, next.hostValue));
    if (next.usesHostValue && next.hostValue < LAST_HOST_VALUE) queue.push(new Setting(next.given, next.hostValue + 1));
    queue.splice(4 * MAX_SETTINGS);
  }
  return usual;
}
