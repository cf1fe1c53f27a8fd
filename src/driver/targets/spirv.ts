import { Setting } from '../../../assembly/shared/settings';
import { Capability } from '../../../assembly/shared/spirv-grammar';
import { SpirvRequest } from '../../../assembly/shared/spirv-request';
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
  // A zero byte would end the string early, and the name of a bundler's virtual module starts with one.
  const fileName = debug ? core.nameFrom(fileNameOf(options).replaceAll('\0', '')) : 0;
  const { capabilities = [], extensions: names = [] } = source ?? unit.dialect?.needs ?? {};
  const extensions = names.map((name) => core.nameFrom(name));

  const request = core.wordsOf(core.call('requestSpirv'));
  request[SpirvRequest.FileName] = fileName;
  request[SpirvRequest.KeepsCapabilities] = Number(source !== undefined);
  request[SpirvRequest.CapabilityCount] = capabilities.length;
  request[SpirvRequest.ExtensionCount] = extensions.length;
  request.set([...capabilities, ...extensions], SpirvRequest.Needs);
  const locator = locatorOf(unit);
  for (let at = SpirvRequest.Places; at < request.length; at += 2) {
    const { line, column } = locator.span(spanStart(request[at]), 0);
    request[at] = line;
    request[at + 1] = column;
  }
  return new Uint32Array(core.wordsOf(core.call('writeSpirv')));
}
