// Constants, and specialisation constants, which become overrides.

import { has, Op, Trait } from '../../../assembly/shared/ops';
import { BuiltIn, Decoration, Spv } from '../../../assembly/shared/spirv-grammar';
import { BY_NAME_NOTE } from '../../../assembly/shared/spirv-tables';
import { isFloat, isInteger, isScalar, Type, vectorOf } from '../../../assembly/shared/types';
import { bitsToHalf, roundToHalf } from '../../constants/half';
import { fit } from '../../constants/value';
import { listOf, mapped } from '../../ir/lists';
import { floatToBits, type NodeId, scalarFromBits } from '../../ir/node';
import { didYouMean } from '../../text/suggest';
import { compute } from './arithmetic';
import type { Binary, Id } from './binary';
import type { Reader } from './reader';

export class Constants {
  /** The parts of the constant that gives every compute entry point its size. */
  workgroupSize: Id[] | undefined = undefined;
  private readonly overrides = new Map<string, NodeId>();
  private readonly keys = new Set<string>();
  /** By `SpecId`, the key of the options that gives its value. */
  private readonly givenAs = new Map<number, string>();

  constructor(
    private readonly r: Reader,
    private readonly given: Record<string, number | boolean> = {},
  ) {
    // Constants that share an ID share a value, whichever of them the options name.
    if (Object.keys(given).length === 0) return;
    r.outline.decorations.forEach(({ [Decoration.SpecId]: id }, constant) => {
      if (id === undefined) return;
      const key = [this.nameOf(constant, id), `${id}`].find((candidate) => Object.hasOwn(given, candidate));
      if (key !== undefined && !this.givenAs.has(id)) this.givenAs.set(id, key);
    });
  }

  /** Reads the instruction in hand. */
  declare(): void {
    const r: Reader = this.r;
    const b: Binary = r.binary;
    const type = r.resultType();
    switch (b.op) {
      case Spv.ConstantNull:
        r.define(r.out.zero(type));
        return;
      case Spv.Undef:
        r.define(r.out.undef(type));
        return;
      case Spv.ConstantTrue:
      case Spv.ConstantFalse:
      case Spv.SpecConstantTrue:
      case Spv.SpecConstantFalse:
        this.scalar(Type.Bool, Number(b.op === Spv.ConstantTrue || b.op === Spv.SpecConstantTrue));
        return;
      case Spv.Constant:
      case Spv.SpecConstant:
        r.expect(isScalar(type) && type !== Type.Bool);
        this.scalar(type, type === Type.F16 ? bitsToHalf(b.word(3)) : scalarFromBits(type, b.word(3) | 0));
        return;
      case Spv.SpecConstantOp:
        b.demand(isSpecializable(b.word(3)), 'this operation cannot make a specialisation constant');
        r.define(compute(r, b.word(3), 4));
        return;
      default:
        this.composite(type);
        return;
    }
  }

  checkKeys(): void {
    const key = Object.keys(this.given).find((key) => !this.keys.has(key));
    if (key !== undefined)
      this.r.binary.fail(
        'invalid-override',
        `there is no specialisation constant '${key}'`,
        didYouMean(key, [...this.keys]),
      );
  }

  private scalar(type: Type, value: number): void {
    const { r } = this;
    const { binary: b, out } = r;
    const id = b.op >= Spv.SpecConstantTrue ? r.decorationsOf(b.id(2))[Decoration.SpecId] : undefined;
    if (Number.isFinite(value)) {
      r.define(id === undefined ? out.constant(type, value) : this.override(id, type, value));
      return;
    }
    if (id !== undefined) b.unsupported('a specialisation constant that is not finite');
    const bits = b.word(3);
    r.recipes[r.claim(b.id(2))] = () => {
      const float = out.unary(Op.Bitcast, type === Type.F16 ? vectorOf(type, 2) : type, out.constant(Type.U32, bits));
      return type === Type.F16 ? out.extract(float, 0) : float;
    };
  }

  private nameOf(constant: Id, id: number): string {
    return this.r.nameOf(constant) || `constant${id}`;
  }

  private override(id: number, type: Type, initial: number): NodeId {
    const { r, given } = this;
    const { binary: b, out } = r;
    let name = this.nameOf(b.id(2), id);
    while (this.keys.has(name)) name += `_${id}`;
    const key = this.givenAs.get(id) ?? (Object.hasOwn(given, name) ? name : undefined);
    const value = key === undefined ? undefined : valueAs(type, Number(given[key]));
    if (value !== undefined && !(Number.isFinite(value) && fit(type, value) === value))
      b.fail('invalid-override', `${given[key as string]} is no value for '${name}'`);
    const identity = `${id} ${isInteger(type) ? 'integer' : type} ${value ?? initial}`;
    const twin = this.overrides.get(identity);
    // glslang names an ID once for a workgroup's size and again for a constant.
    if (twin) {
      this.keys.add(name);
      return twin;
    }
    const attributes = value === undefined ? { id } : { id, value: (isFloat(type) ? floatToBits(value) : value) >>> 0 };
    const isByName = r.outline.debugNames[b.id(2)] === name + BY_NAME_NOTE;
    const node = out.declare(Op.Override, type, name, isByName ? { ...attributes, byName: 1 } : attributes, [
      out.constant(type, initial),
    ]);
    if (value !== undefined) r.given[node] = value;
    this.keys.add(name).add(`${id}`);
    this.overrides.set(identity, node);
    return node;
  }

  private composite(type: Type): void {
    const r: Reader = this.r;
    const { binary: b, out } = r;
    const ids = b.ids(3);
    r.expect(ids.length > 0 && ids.length === out.types.countOf(type));
    if (r.decorationsOf(b.id(2))[Decoration.BuiltIn] === BuiltIn.WorkgroupSize) this.workgroupSize = ids;
    const part = (i: number): NodeId => r.fit(r.value(ids[i]), out.types.elementOf(type, i));
    if (ids.some((id) => r.recipes[id])) {
      for (const [i, id] of ids.entries())
        r.expect(r.offsets[id] && r.types.data(b.words[r.offsets[id] + 1]) === out.types.elementOf(type, i));
      r.recipes[r.claim(b.id(2))] = () => r.assemble(type, part);
      return;
    }
    const parts = mapped(listOf(ids.length, part), (node) =>
      out.op(node) === Op.Undef ? out.zero(out.type(node)) : node,
    );
    const isConstant = parts.every((node) => has(out.op(node), Trait.Constant));
    r.define(isConstant ? out.composite(type, parts) : out.emit(Op.Construct, type, parts));
  }
}

function valueAs(type: Type, given: number): number {
  if (type === Type.Bool) return Number(given !== 0);
  return type === Type.F32 ? Math.fround(given) : type === Type.F16 ? roundToHalf(given) : Math.trunc(given);
}

const isSpecializable = (op: Spv): boolean =>
  (op >= Spv.VectorShuffle && op <= Spv.CompositeInsert) || (op >= Spv.ConvertFToU && op <= Spv.Not);
