// GLSL with no stage is a library. Its shader would have given it a version, so it gets the one that suits it.
import type { Core } from '../core/binding';
import { OptionError } from '../text/source-options';
import { GlslReading, type ReadOptions } from './reading';
import { Setting } from './setting';
import { NEEDS_STAGE } from './stage';

export function readLibrary(core: Core, source: string, options: ReadOptions, makesModule: boolean) {
  const readAs = (version: number) => {
    const read = new GlslReading(core, source, options, new Setting(), version).read(makesModule);
    return {
      ...read,
      soundUpTo: read.diagnostics.find(({ severity }) => severity === 'error')?.span.start ?? Infinity,
    };
  };
  const newer = readAs(300);
  const older = newer.soundUpTo < Infinity ? readAs(100) : newer;
  const read = older.soundUpTo > newer.soundUpTo ? older : newer;
  const names = [...(read.dialect.signatures ?? [])].flat().map((name) => name.split('(')[0]);
  const { functions } = options;
  if (!functions && names.includes('main')) throw new OptionError(NEEDS_STAGE);
  const unknown = read.soundUpTo === Infinity && functions?.find((name) => !names.includes(name));
  if (unknown) throw new OptionError(`there is no function '${unknown}'`);
  return read;
}
