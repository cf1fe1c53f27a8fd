// What WGSL says about types, beyond their layout: their properties, automatic conversions and spelling.
import {
  columnsOf,
  isFloat,
  isMatrix,
  isScalar,
  Kind,
  lanesOf,
  Space,
  scalarOf,
  Type,
  withScalar,
} from '../../../../assembly/shared/types';
import { convert, type Value, ZEROS } from '../../../constants/value';
import { NO_ATTRIBUTES } from '../../../ir/attributes';
import { ACCESS_NAMES, SPACE_NAMES } from '../../../ir/enum-names';
import { SCALAR_NAMES, textureTypeName } from '../../../ir/type-names';
import { type StructType, TypeTable } from '../../../ir/types';

/** What a type is, or has anywhere inside. */
export const enum Holds {
  Bool = 1 << 0,
  Abstract = 1 << 1,
  Atomic = 1 << 2,
  Array = 1 << 3,
  RuntimeArray = 1 << 4,
  OverrideArray = 1 << 5,
  Pointer = 1 << 6,
  Handle = 1 << 7,
  Opaque = Pointer | Handle,
  Unsized = RuntimeArray | OverrideArray,
  Inconstructible = Opaque | Unsized | Atomic,
}

const DEPTH_SHIFT = 8;

export const isAbstractScalar = (scalar: Type): boolean => scalar >= Type.AbstractInt;

export function scalarConverts(from: Type, to: Type): boolean {
  return from === to || (from === Type.AbstractInt ? to > Type.Bool : from === Type.AbstractFloat && isFloat(to));
}

/** The scalar type that both convert to, or `Void`. */
export const commonScalar = (a: Type, b: Type): Type =>
  scalarConverts(a, b) ? b : scalarConverts(b, a) ? a : Type.Void;

/** The checker's types. An array that an override sizes has a syntax node as its `lengthNode`. */
export class WgslTypes extends TypeTable {
  /** By row: its `Holds`, with its nesting depth above. */
  private readonly summaries: number[] = [];
  private readonly memberNumbers: Map<string, number>[] = [];
  private readonly results = new Map<string, Type>();
  /** A large table is converted once, however often it is used. */
  private readonly conversions: Map<Value, Value>[] = [];

  holds(type: Type, parts: Holds): boolean {
    return (this.summary(type) & parts) !== 0;
  }

  depthOf(type: Type): number {
    return this.summary(type) >> DEPTH_SHIFT;
  }

  kindOf(type: Type): Kind {
    return type < Type.FirstInTable ? Kind.Basic : this.rows[type - Type.FirstInTable].kind;
  }

  memberNumber(struct: Type, name: string): number | undefined {
    const { members } = this.get(struct) as StructType;
    this.memberNumbers[struct] ??= new Map(members.map((member, index) => [member.name, index]));
    return this.memberNumbers[struct].get(name);
  }

  /** The predeclared struct that `frexp`, `modf` or `atomicCompareExchangeWeak` gives for this type. */
  resultOf(builtin: string, type: Type): Type {
    const name = `__${builtin}_result_${this.spell(type).replace(/[<-]/g, '_').replace('>', '')}`;
    let result = this.results.get(name);
    if (result === undefined) {
      const exponent = withScalar(type, scalarOf(type) === Type.AbstractFloat ? Type.AbstractInt : Type.I32);
      const members = {
        frexp: { fract: type, exp: exponent },
        modf: { fract: type, whole: type },
      }[builtin] ?? { old_value: type, exchanged: Type.Bool };
      const fields = Object.entries(members).map(([name, type]) => ({ name, type, attributes: NO_ATTRIBUTES }));
      result = this.struct(name, fields);
      this.results.set(name, result);
    }
    return result;
  }

  /** The scalar type at the bottom of a type's first elements. */
  leafOf(type: Type): Type {
    return type < Type.FirstInTable ? scalarOf(type) : this.leafOf(this.elementOf(type));
  }

  /** An abstract type, with another scalar at the bottom. */
  private withLeaf(type: Type, scalar: Type): Type {
    const info = this.get(type);
    if (info.kind === Kind.Array) return this.array(this.withLeaf(info.element, scalar), info.length);
    if (info.kind !== Kind.Struct) return withScalar(type, scalar);
    return this.resultOf(info.name.split('_')[2], withScalar(info.members[0].type, scalar));
  }

  /** What a type becomes where nothing asks for another. */
  concrete(type: Type): Type {
    if (!this.holds(type, Holds.Abstract)) return type;
    return this.withLeaf(type, this.leafOf(type) === Type.AbstractInt ? Type.I32 : Type.F32);
  }

  converts(from: Type, to: Type): boolean {
    if (from === to) return true;
    if (!this.holds(from, Holds.Abstract)) return false;
    const leaf = this.leafOf(to);
    return scalarConverts(this.leafOf(from), leaf) && this.withLeaf(from, leaf) === to;
  }

  /** Takes types for which `converts` holds. Throws a `ConstantFault` for a value out of range. */
  convertValue(value: Value, from: Type, to: Type): Value {
    if (from < Type.FirstInTable) return convert(value, from, to);
    if (value === ZEROS) return value;
    this.conversions[to] ??= new Map();
    const converted =
      this.conversions[to].get(value) ??
      (value as Value[]).map((element, i) =>
        this.convertValue(element, this.elementOf(from, i), this.elementOf(to, i)),
      );
    this.conversions[to].set(value, converted);
    return converted;
  }

  spell(type: Type): string {
    const info = this.get(type);
    if (info.kind === Kind.Struct) return info.name;
    if (info.kind === Kind.Sampler) return info.comparison ? 'sampler_comparison' : 'sampler';
    if (info.kind === Kind.Texture) return textureTypeName(info);
    if (type === Type.Void || isScalar(type)) return SCALAR_NAMES[type];
    const element = this.spell(info.kind === Kind.Basic ? scalarOf(type) : info.element);
    switch (info.kind) {
      case Kind.Array:
        return `array<${element}${info.length ? `, ${info.length}` : info.lengthNode ? ', override' : ''}>`;
      case Kind.Atomic:
        return `atomic<${element}>`;
      case Kind.Pointer: {
        const access = info.space === Space.Storage ? `, ${ACCESS_NAMES[info.access]}` : '';
        return `ptr<${SPACE_NAMES[info.space]}, ${element}${access}>`;
      }
      default:
        return `${isMatrix(type) ? `mat${columnsOf(type)}x` : 'vec'}${lanesOf(type)}<${element}>`;
    }
  }

  private summary(type: Type): number {
    if (type < Type.FirstInTable) {
      const scalar = scalarOf(type);
      return scalar === Type.Bool ? Holds.Bool : isAbstractScalar(scalar) ? Holds.Abstract : 0;
    }
    // Rows only name earlier rows, so filling in order never recurses far.
    const row = type - Type.FirstInTable;
    while (this.summaries.length <= row) this.summaries.push(this.summarise(Type.FirstInTable + this.summaries.length));
    return this.summaries[row];
  }

  private summarise(type: Type): number {
    const info = this.get(type);
    const level = 1 << DEPTH_SHIFT;
    switch (info.kind) {
      case Kind.Array: {
        const length = info.length ? 0 : info.lengthNode ? Holds.OverrideArray : Holds.RuntimeArray;
        return (this.summary(info.element) + level) | Holds.Array | length;
      }
      case Kind.Struct: {
        const summaries = info.members.map((member) => this.summary(member.type));
        return level + summaries.reduce((a, b) => Math.max(a, b) | ((a | b) & (level - 1)));
      }
      default:
        return info.kind === Kind.Atomic ? Holds.Atomic : info.kind === Kind.Pointer ? Holds.Pointer : Holds.Handle;
    }
  }
}
