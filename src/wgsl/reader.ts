import type { Core } from '../core/binding';
import { STAGE_NAMES } from '../ir/enum-names';
import type { Outline } from '../ir/outline';
import { encodeModule } from '../ir/stream';
import type { CheckOptions } from '../text/source-options';
import { OptionError } from '../text/source-options';
import { checkWgsl, outlineWgsl, readWgsl } from './read';

/** The options, with the entry point that `stage` stands for. */
function withEntryPoint(source: string, options: CheckOptions): CheckOptions {
  if (!options.stage) return options;
  const chosen = outlineWgsl(source, options).entryPoints.filter(({ stage }) => STAGE_NAMES[stage] === options.stage);
  if (chosen.length !== 1) throw new OptionError(`the shader has ${chosen.length} ${options.stage} entry points`);
  return { ...options, entryPoint: chosen[0].name };
}

export const describeWgsl = (source: string, options: CheckOptions): Outline =>
  outlineWgsl(source, withEntryPoint(source, options));

export const WGSL_READER = {
  check: (_: Core, source: string, options: CheckOptions) => checkWgsl(source, options),
  read(core: Core, source: string, options: CheckOptions) {
    const { module, warnings, library } = readWgsl(source, withEntryPoint(source, options));
    core.restart();
    core.load(encodeModule(module));
    return { warnings, library };
  },
  outline: (_: Core, source: string, options: CheckOptions) => describeWgsl(source, options),
};
