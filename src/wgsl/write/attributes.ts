import { Builtin, Interpolation, Sampling } from '../../../assembly/shared/attributes';
import type { Attributes } from '../../ir/attributes';
import { BUILTIN_NAMES, DEPTH_MODE_NAMES, INTERPOLATION_NAMES, SAMPLING_NAMES } from '../../ir/enum-names';
import type { Output } from '../../text/output';

/** The extension that an input or output needs, if any. */
function extensionFor({ builtin, blendSource }: Attributes): string | undefined {
  switch (builtin) {
    case Builtin.ClipDistances:
    case Builtin.PrimitiveIndex:
      return BUILTIN_NAMES[builtin];
    case Builtin.SubgroupInvocationId:
    case Builtin.SubgroupSize:
    case Builtin.SubgroupId:
    case Builtin.NumSubgroups:
      return 'subgroups';
    default:
      return blendSource === undefined ? undefined : 'dual_source_blending';
  }
}

/** Writes the attributes that go before a name or a result type, and adds to the extensions that they need. */
export function writeAttributes(out: Output, attributes: Readonly<Attributes>, extensions: Set<string>): void {
  const { builtin, depthMode, interpolation } = attributes;
  const write = (name: string, first?: string | number, second?: string): void => {
    if (first === undefined) return;
    if (second) out.loose(`@${name}(${first}, ${second}) `);
    else out.spaced(`@${name}(${first}${+first >= 2 ** 31 ? 'u' : ''}) `);
  };
  if (attributes.invariant) out.keyword('@invariant');
  write('group', attributes.group);
  write('binding', attributes.binding);
  write('id', attributes.id);
  write('location', attributes.location);
  write('blend_src', attributes.blendSource);
  if (builtin !== undefined) write('builtin', BUILTIN_NAMES[builtin], DEPTH_MODE_NAMES[depthMode ?? -1]);
  if (interpolation !== undefined) {
    const isDefault = attributes.sampling === Sampling.Center || attributes.sampling === Sampling.First;
    const sampling = out.compact && isDefault ? undefined : attributes.sampling;
    if (!out.compact || interpolation !== Interpolation.Perspective || sampling !== undefined) {
      write('interpolate', INTERPOLATION_NAMES[interpolation], SAMPLING_NAMES[sampling ?? -1]);
    }
  }
  write('align', attributes.align);
  write('size', attributes.size);
  const extension = extensionFor(attributes);
  if (extension) extensions.add(extension);
}
