// The std140 and std430 layouts. Where one differs from WGSL's, which plain types have, a type gets a laid-out twin.
import {
  alignOfComposite,
  alignOfVector,
  Layout,
  sizeOfVector,
  strideOfMatrix,
} from '../../../../assembly/shared/layout';
import { columnsOf, isMatrix, Kind, lanesOf, scalarOf, type Type, vectorOf } from '../../../../assembly/shared/types';
import type { Attributes } from '../../../ir/attributes';
import { NO_NODE } from '../../../ir/node';
import { type Member, roundUp, type StructType } from '../../../ir/types';
import type { Checker } from './checker';
import type { Layouts } from './qualifiers';
import type { Field } from './type-specifiers';

export interface Placed {
  type: Type;
  size: number;
  align: number;
}

export class BlockLayout {
  constructor(
    private readonly c: Checker,
    private readonly layout: Layout,
  ) {}

  block(name: string, fields: readonly Field[], layouts: Layouts): Type {
    const { types } = this.c;
    const row = this.struct(
      types.uniqueName(name),
      fields,
      (i) => new Map([...layouts, ...fields[i].qualifiers.layouts]),
    );
    return types.withinLimits(types.table.add(row));
  }

  private struct(
    name: string,
    fields: readonly Omit<Member, 'offset'>[],
    layoutsOf: (index: number) => Layouts,
  ): StructType {
    const ends = new Map<string, number>();
    let end = 0;
    let structAlign = alignOfComposite(1, this.layout);
    const members = fields.map(({ name, type: plain, attributes }, index) => {
      const layouts = layoutsOf(index);
      const isRowMajor = layouts.get('order') === 1;
      const { type, size, align } = this.place(plain, isRowMajor);
      const wanted = layouts.get('offset') ?? roundUp(align, end);
      const extraAlign = layouts.get('align') ?? 1;
      if (wanted % align !== 0) this.c.fail('invalid-qualifier', `'${name}' cannot be at offset ${wanted}`);
      if (extraAlign === 0 || extraAlign & (extraAlign - 1))
        this.c.fail('invalid-qualifier', "'align' must be a power of two");
      const offset = roundUp(extraAlign, wanted);
      end = offset + size;
      ends.set(name, end);
      structAlign = Math.max(structAlign, align);
      return { name, type, offset, attributes: this.withMatrixLayout(attributes, plain, isRowMajor) };
    });
    // Offsets may be given in any order.
    end = 0;
    for (const member of members.sort((a, b) => a.offset - b.offset)) {
      if (member.offset < end) this.c.fail('invalid-qualifier', `'${member.name}' overlaps another member`);
      end = ends.get(member.name) as number;
    }
    return { kind: Kind.Struct, name, members, size: roundUp(structAlign, end), align: structAlign };
  }

  private withMatrixLayout(attributes: Readonly<Attributes>, type: Type, isRowMajor: boolean): Readonly<Attributes> {
    const matrix = this.c.types.baseOf(type);
    if (!isMatrix(matrix)) return attributes;
    const matrixStride = this.place(matrix, isRowMajor).align;
    if (isRowMajor) return { ...attributes, rowMajor: 1, matrixStride };
    return matrixStride === strideOfMatrix(matrix, Layout.Wgsl) ? attributes : { ...attributes, matrixStride };
  }

  private place(type: Type, isRowMajor: boolean): Placed {
    const { types } = this.c;
    const info = types.table.get(type);
    if (info.kind === Kind.Struct) return this.placeStruct(type, info, isRowMajor);
    if (info.kind === Kind.Array) {
      const element = this.place(info.element, isRowMajor);
      const align = alignOfComposite(element.align, this.layout);
      const stride = roundUp(align, element.size);
      const twin = types.setOriginal(types.table.array(element.type, info.length, NO_NODE, stride), type);
      return { type: twin, size: stride * Math.max(info.length, 1), align };
    }
    if (!isMatrix(type)) return { type, size: sizeOfVector(type), align: alignOfVector(type, this.layout) };
    const [count, lanes] = isRowMajor ? [lanesOf(type), columnsOf(type)] : [columnsOf(type), lanesOf(type)];
    const align = strideOfMatrix(vectorOf(scalarOf(type), lanes), this.layout);
    return { type, size: count * align, align };
  }

  private placeStruct(type: Type, plain: StructType, isRowMajor: boolean): Placed {
    const { types } = this.c;
    const key = 4 * type + 2 * this.layout + +isRowMajor;
    let placed = types.placedStructs.get(key);
    if (placed) return placed;
    const row = this.struct(plain.name, plain.members, () => new Map([['order', +isRowMajor]]));
    const isSame = ({ type, offset, attributes }: Member, i: number) =>
      type === plain.members[i].type &&
      offset === plain.members[i].offset &&
      attributes === plain.members[i].attributes;
    const twin =
      row.size === plain.size && row.members.every(isSame) ? type : types.setOriginal(types.table.add(row), type);
    placed = { type: twin, size: row.size, align: row.align };
    types.placedStructs.set(key, placed);
    return placed;
  }
}
