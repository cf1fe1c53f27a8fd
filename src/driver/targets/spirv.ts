import { Setting } from '../../../assembly/shared/settings';
import { Capability } from '../../../assembly/shared/spirv-grammar';
import { SpirvRequest } from '../../../assembly/shared/spirv-request';
import type { Core } from '../../core/binding';
import { spanStart } from '../../ir/node';
import { VULKAN } from '../../pipeline/capabilities';
import type { CompileOptions } from '../options';
import { demandKeptNeeds, locatorOf, type Unit } from '../unit';
import { fileNameOf, levelOf, type Target } from '.';

const DEFAULT_MINOR_VERSION = 3;

export const SPIRV_TARGET: Target = {
  capabilities: (unit) => (onlyStoresHalves(unit) ? { ...VULKAN, halfArithmetic: false } : VULKAN),
  write: (core, unit, options) => ({ code: writeSpirv(core, unit, options) }),
  passesLeftOut: (_, options, unit) => [
    // A driver flattens branches by its own costs. Doing it first leads RADV to unroll loops that it would have kept.
    ...(levelOf(options) === 'size' ? [] : (['if-to-select'] as const)),
    // Without arithmetic on f16, an array of them cannot be loaded whole.
    ...(onlyStoresHalves(unit) ? (['find-array-copies'] as const) : []),
  ],
};

function onlyStoresHalves({ needs }: Unit): boolean {
  const capabilities = needs?.capabilities ?? [];
  return (
    !capabilities.includes(Capability.Float16) &&
    capabilities.some((each) => each >= Capability.StorageBuffer16BitAccess && each <= Capability.StorageInputOutput16)
  );
}

function writeSpirv(core: Core, unit: Unit, options: CompileOptions): Uint32Array {
  demandKeptNeeds(unit);
  const { spirvVersion, debug } = options;
  const source = unit.needs;
  const minorVersion = spirvVersion ? Number(spirvVersion.slice(2)) : source?.minorVersion;
  core.configure(Setting.SpirvVersion, minorVersion ?? DEFAULT_MINOR_VERSION);
  core.configure(Setting.Debug, debug);
  // A zero byte would end the string early, and the name of a bundler's virtual module starts with one.
  const fileName = debug ? core.nameFrom(fileNameOf(options).replaceAll('\0', '')) : 0;

  const request = core.wordsOf(core.call('requestSpirv'));
  const capabilities = [...new Set(source?.capabilities)];
  request[SpirvRequest.FileName] = fileName;
  request[SpirvRequest.KeepsCapabilities] = Number(source !== undefined);
  request[SpirvRequest.CapabilityCount] = capabilities.length;
  request.set(capabilities, SpirvRequest.Capabilities);
  const locator = locatorOf(unit);
  for (let at = SpirvRequest.Places; at < request.length; at += 2) {
    const { line, column } = locator.span(spanStart(request[at]), 0);
    request[at] = line;
    request[at + 1] = column;
  }
  return new Uint32Array(core.wordsOf(core.call('writeSpirv')));
}
