import { Capability } from '../../assembly/shared/spirv-grammar';
import { decodeModule } from '../ir/stream';
import { widenHalves } from '../legalize/for-spirv/stored-halves';
import { VULKAN } from '../pipeline/capabilities';
import { writeSpirv } from '../spirv/write';
import { locatorOf, type Unit } from '../unit';
import { fileNameOf, levelOf, type Target } from '.';

export const SPIRV_TARGET: Target = {
  capabilities: (unit) => (onlyStoresHalves(unit) ? { ...VULKAN, halfArithmetic: false } : VULKAN),
  write(core, unit, options) {
    const optimized = decodeModule(core.save());
    const file = { fileName: fileNameOf(options), lines: locatorOf(unit) };
    const legal = onlyStoresHalves(unit) ? widenHalves(optimized) : optimized;
    return { code: writeSpirv(legal, options, file, unit.dialect?.spirv) };
  },
  passesLeftOut: (_, options, unit) => [
    // A driver flattens branches by its own costs. Doing it first leads RADV to unroll loops that it would have kept.
    ...(levelOf(options) === 'size' ? [] : (['if-to-select'] as const)),
    // Without arithmetic on f16, an array of them cannot be loaded whole.
    ...(onlyStoresHalves(unit) ? (['find-array-copies'] as const) : []),
  ],
};

function onlyStoresHalves({ dialect }: Unit): boolean {
  const capabilities = dialect?.spirv?.capabilities ?? [];
  return (
    !capabilities.includes(Capability.Float16) &&
    capabilities.some((each) => each >= Capability.StorageBuffer16BitAccess && each <= Capability.StorageInputOutput16)
  );
}
