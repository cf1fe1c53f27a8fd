import { Setting } from '../../../assembly/shared/settings';
import { Capability } from '../../../assembly/shared/spirv-grammar';
import { PLACE_WORDS, SpirvRequest } from '../../../assembly/shared/spirv-request';
import { Type } from '../../../assembly/shared/types';
import type { Core } from '../../core/binding';
import { spanStart } from '../../ir/node';
import { VULKAN } from '../../pipeline/capabilities';
import type { PassName } from '../../pipeline/passes';
import { isWebGl } from '../conventions';
import type { CompileOptions } from '../options';
import { locatorOf, type Unit } from '../unit';
import { fileNameOf, levelOf, type Target } from '.';

const DEFAULT_MINOR_VERSION = 3;

export const SPIRV_TARGET: Target = {
  capabilities: (unit) => ({ ...VULKAN, storedOnly: storedOnlyBy(unit) }),
  write: (core, unit, options) => ({ code: writeSpirv(core, unit, options) }),
  passesLeftOut: (_, options, unit) => [
    ...(levelOf(options) === 'size' ? [] : leftToDriver(options)),
    // Without arithmetic on a number, an array of them cannot be loaded whole.
    ...(storedOnlyBy(unit) ? (['find-array-copies'] as const) : []),
  ],
};

/**
 * A driver flattens branches and unrolls loops by its own costs, and cannot undo either. Only it knows, for example,
 * that a ray query is hundreds of instructions.
 */
function leftToDriver({ unroll }: CompileOptions): PassName[] {
  return unroll ? ['if-to-select'] : ['if-to-select', 'unroll-loops'];
}

/** A bit for each narrow type that the source may keep in memory, but has no capability to compute in. */
function storedOnlyBy({ needs, dialect }: Unit): number {
  if (dialect) return dialect.storedOnly ?? 0;
  const declares = (first: Capability, last = first) =>
    needs?.capabilities.some((each) => each >= first && each <= last);
  const stores16 = declares(Capability.StorageBuffer16BitAccess, Capability.StorageInputOutput16);
  const stores8 = declares(Capability.StorageBuffer8BitAccess, Capability.StoragePushConstant8);
  return (
    (stores16 && !declares(Capability.Float16) ? 1 << Type.F16 : 0) |
    (stores16 && !declares(Capability.Int16) ? (1 << Type.I16) | (1 << Type.U16) : 0) |
    (stores8 && !declares(Capability.Int8) ? (1 << Type.I8) | (1 << Type.U8) : 0)
  );
}

function writeSpirv(core: Core, unit: Unit, options: CompileOptions): Uint32Array {
  const { spirvVersion, debug } = options;
  const source = unit.needs;
  const minorVersion = spirvVersion ? Number(spirvVersion.slice(2)) : source?.minorVersion;
  core.configure(Setting.SpirvVersion, minorVersion ?? DEFAULT_MINOR_VERSION);
  core.configure(Setting.Debug, debug);
  core.configure(Setting.LooseRemainders, unit.dialect && !isWebGl(unit));
  const { capabilities = [], extensions: names = [] } = source ?? unit.dialect?.needs ?? {};
  const extensions = names.map((name) => core.nameFrom(name));

  const list = core.call('requestSpirv');
  const places = debug ? placesOf(core, unit, options, core.wordsOf(list).slice(SpirvRequest.Places)) : [];
  const request = core.wordsOf(list);
  request[SpirvRequest.KeepsCapabilities] = Number(source !== undefined);
  request[SpirvRequest.CapabilityCount] = capabilities.length;
  request[SpirvRequest.ExtensionCount] = extensions.length;
  request.set([...capabilities, ...extensions], SpirvRequest.Needs);
  request.set(places, SpirvRequest.Places);
  return new Uint32Array(core.wordsOf(core.call('writeSpirv')));
}

/** Turns the request's spans into places. Making a name may move the core's memory, so it works on a copy. */
function placesOf(core: Core, unit: Unit, options: CompileOptions, words: Int32Array): Int32Array {
  const locator = locatorOf(unit);
  const names = new Map<string, number>();
  for (let at = 0; at < words.length; at += PLACE_WORDS) {
    const { line, column, file = fileNameOf(options) } = locator.span(spanStart(words[at]), 0);
    // A zero byte would end the string early, and the name of a bundler's virtual module starts with one.
    if (!names.has(file)) names.set(file, core.nameFrom(file.replaceAll('\0', '')));
    words.set([line, column, names.get(file) as number], at);
  }
  return words;
}
