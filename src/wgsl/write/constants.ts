// Literals and constant composites. An abstract literal is shorter, but right only where its place converts it.

import { Op } from '../../../assembly/shared/ops';
import { isFloat, isMatrix, isScalar, isVector, Kind, Type } from '../../../assembly/shared/types';
import { isZero, unsplat } from '../../ir/constants';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import { compactFloat, readableFloat } from '../../text/float';
import { Identifier, type Output } from '../../text/output';
import { Abbreviations } from './abbreviations';
import { SCALAR_SUFFIXES, type TypeWriter } from './types';

/** What becomes of an abstract value in some place. */
export const enum Typing {
  /** It may stay abstract, and take the expression around it along. */
  Own,
  /** It becomes an i32 or f32. */
  Default,
  /** It becomes the type that the IR has there. */
  Given,
  /** It becomes an integer, and either kind will do. */
  AnyInteger,
}

const I32_MIN = -(2 ** 31);
/** In scalars: readable text declares a table from this size on, and a smaller one that it needs twice. */
const LARGE_TABLE = 8;

export class ConstantWriter {
  readonly literals: Abbreviations;
  /** The composites that are written once, as a module-scope `const`, in order of first mention. */
  readonly hoisted: NodeId[] = [];
  readonly identifiers: (Identifier | undefined)[] = [];
  /** By node, for each `Typing`. */
  private readonly spellings: string[][] = [[], [], [], []];

  constructor(
    private readonly module: Module,
    private readonly out: Output,
    private readonly types: TypeWriter,
    private readonly uses: Int32Array,
  ) {
    this.literals = new Abbreviations(out, 'const');
  }

  write(constant: NodeId, typing: Typing): void {
    const op = this.module.op(constant);
    if (op === Op.Const) {
      this.scalar(constant, typing);
    } else if (op !== Op.Composite) {
      this.zero(this.module.type(constant), typing);
    } else if (this.identifiers[constant] || this.deservesName(constant)) {
      if (!this.identifiers[constant]) this.hoisted.push(constant);
      this.identifiers[constant] ??= new Identifier(this.module.name(constant) || 'table');
      this.out.mention(this.identifiers[constant]);
    } else {
      this.composite(constant, typing);
    }
  }

  zero(type: Type, typing: Typing): void {
    if (isScalar(type)) {
      this.out.text(this.spell(type, 0, typing));
    } else {
      this.types.write(type);
      this.out.text('()');
    }
  }

  composite(constant: NodeId, typing: Typing): void {
    const { module, out, types } = this;
    const type = module.type(constant);
    if ((out.compact || !isVector(type)) && isZero(this.module, constant)) {
      this.zero(type, typing);
      return;
    }
    let elements = module.operands(constant);
    let firstTyping = Typing.Given;
    if (isVector(type)) {
      if (typing === Typing.Given) types.inferredVector(type);
      else types.write(type);
      if (unsplat(this.module, constant) !== constant) elements.length = 1;
    } else if (out.compact && module.types.get(type).kind === Kind.Array) {
      out.word('array');
      firstTyping = Typing.Own;
    } else {
      types.write(type);
      const isSpelledOut = isMatrix(type) && elements.every((column) => module.op(column) === Op.Composite);
      if (isSpelledOut) elements = elements.flatMap((column) => module.operands(column));
    }
    out.text('(');
    const isList = !isVector(type) && !isMatrix(type) && this.scalarCount(constant) >= 2 * LARGE_TABLE;
    const perLine = isScalar(module.type(elements[0])) ? LARGE_TABLE : 1;
    out.indent();
    elements.forEach((element, i) => {
      if (i > 0) out.spaced(isList && i % perLine === 0 ? ',' : ', ');
      if (isList && i % perLine === 0) out.line();
      this.write(element, i === 0 ? firstTyping : Typing.Given);
    });
    out.outdent();
    if (isList) out.line();
    out.text(')');
  }

  private deservesName(constant: NodeId): boolean {
    const type = this.module.type(constant);
    const uses = this.uses[constant];
    if (this.out.compact) return uses > 1 && (uses - 1) * this.estimateLength(constant) > 24 + 2 * uses;
    if (isVector(type) || isZero(this.module, constant)) return false;
    return uses > 1 || (this.module.types.get(type).kind === Kind.Array && this.scalarCount(constant) >= LARGE_TABLE);
  }

  private scalarCount(constant: NodeId): number {
    const type = this.module.type(constant);
    return this.module.types.sizeOf(type) / 4;
  }

  /** Stops counting soon after it is clear that a name pays. */
  private estimateLength(constant: NodeId): number {
    const { module } = this;
    if (module.op(constant) === Op.Const) return this.spellingOf(constant, Typing.Given).length;
    if (unsplat(this.module, constant) !== constant) return 3 + this.estimateLength(unsplat(this.module, constant));
    let length = 2;
    for (let i = module.operandCount(constant); i-- > 0 && length < 64; ) {
      length += 1 + this.estimateLength(module.operand(constant, i));
    }
    return length;
  }

  private scalar(constant: NodeId, typing: Typing): void {
    const text = this.spellingOf(constant, typing);
    if (text.length < 3 || !this.out.compact || text.endsWith(')')) {
      this.out.text(text);
    } else if (text[0] === '-') {
      this.out.text('-');
      this.literals.write(text.slice(1));
    } else {
      this.literals.write(text);
    }
  }

  private spellingOf(constant: NodeId, typing: Typing): string {
    const spellings = this.spellings[typing];
    spellings[constant] ??= this.spell(this.module.type(constant), this.module.scalarValue(constant), typing);
    return spellings[constant];
  }

  private spell(type: Type, value: number, typing: Typing): string {
    if (type === Type.Bool) return value ? 'true' : 'false';
    const { compact } = this.out;
    const hasDefaultType = type === Type.I32 || type === Type.F32;
    let isAbstract = typing !== Typing.Own && (hasDefaultType || (compact && typing === Typing.Given));
    if (typing === Typing.AnyInteger && value < 2 ** 31) isAbstract = true;
    const suffix = isAbstract ? '' : SCALAR_SUFFIXES[type];
    if (isFloat(type)) {
      this.types.usesF16 ||= type === Type.F16;
      return (compact ? compactFloat(value, !isAbstract || typing === Typing.Given) : readableFloat(value)) + suffix;
    }
    // Masks and the bits of floats are easier to see in hexadecimal.
    if (!compact && value > 0xffff && /0{4}|f{4}/.test(value.toString(16))) return `0x${value.toString(16)}${suffix}`;
    if (value !== I32_MIN || isAbstract) return value + suffix;
    // The minus is an operator, and what follows it is no i32.
    this.out.predeclared.add('i32');
    return `i32(${value})`;
  }
}
