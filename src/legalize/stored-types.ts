import { scalarOf, Type, withScalar } from '../../assembly/shared/types';
import { NO_ATTRIBUTES } from '../ir/attributes';
import { roundUp, type StructType, type TypeTable } from '../ir/types';
import type { Fields, Placement, Sequence } from './placement';
import { identifierOf } from './resources';
import { Inexpressible } from './rewriter';

const PADDED = 'Padded';

/** Finds WGSL types that put every part where a placement has it: a bool is a `u32`, and `@size` makes the gaps. */
export class StoredTypes {
  private readonly structs = new Map<string, Type>();
  private paddedCount = 0;

  constructor(private readonly types: TypeTable) {}

  typeOf(placement: Placement): Type {
    const { types } = this;
    if (placement.kind === 'fields') return this.structOf(placement);
    if (placement.kind === 'sequence')
      return types.array(this.typeOf(this.paddedElement(placement) ?? placement.element), placement.length);
    if (placement.isAtomic) return types.atomic(placement.type);
    return scalarOf(placement.type) === Type.Bool ? withScalar(placement.type, Type.U32) : placement.type;
  }

  /** The struct of one member that stands for an element whose stride is not WGSL's own. */
  paddedElement({ element, stride }: Sequence): Fields | undefined {
    if (this.types.strideOf(this.typeOf(element)) === stride) return undefined;
    return {
      kind: 'fields',
      name: PADDED,
      members: [{ name: 'value', offset: 0, placement: element }],
      size: stride,
    };
  }

  private structOf({ name, members, size }: Fields): Type {
    const { types } = this;
    const parts = members.map(({ name, offset, placement }) => ({
      name: identifierOf(name),
      offset,
      type: this.typeOf(placement),
    }));
    if (parts[0].offset > 0) parts.unshift({ name: 'padding', offset: 0, type: Type.U32 });
    const key = `${name} ${size} ${parts.map(({ name, offset, type }) => `${name} ${offset} ${type}`)}`;
    const known = this.structs.get(key);
    if (known !== undefined) return known;

    const align = parts.reduce((most, { type }) => Math.max(most, types.alignOf(type)), 1);
    const last = members[members.length - 1].placement;
    const fields = parts.map(({ name, offset, type }, i) => {
      const following = parts[i + 1];
      const end = following?.offset ?? size;
      const isUnsized = !following && last.kind === 'sequence' && last.length === 0;
      const fits = roundUp(following ? types.alignOf(following.type) : align, offset + types.sizeOf(type)) >= end;
      return { name, type, attributes: fits || isUnsized ? NO_ATTRIBUTES : { size: end - offset } };
    });
    const ordinal = name === PADDED ? this.paddedCount++ : 0;
    const struct = types.struct(ordinal ? `${name}_${ordinal}` : name, fields);
    const { members: placed, size: end } = types.get(struct) as StructType;
    if (placed.some(({ offset }, i) => offset !== parts[i].offset) || (name === PADDED && end !== size))
      throw new Inexpressible(0, `WGSL cannot lay out '${name}' with the offsets and strides that it has`);
    this.structs.set(key, struct);
    return struct;
  }
}

/** Where a struct's member is among those of its stored type, which may start with padding. */
export const storedIndex = ({ members }: Fields, member: number): number => member + Number(members[0].offset > 0);
