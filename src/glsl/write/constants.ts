// Literals and constant composites.
import { Op } from '../../../assembly/shared/ops';
import { isMatrix, isScalar, isVector, Kind, lanesOf, Type } from '../../../assembly/shared/types';
import { isZero, unsplat } from '../../ir/constants';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import { compactFloat, readableFloat } from '../../text/float';
import { Identifier, type Output } from '../../text/output';
import type { TypeWriter } from './types';

/** The integers that every precision of every GPU holds. */
const SMALL_INTEGER = 255;
const NUMBERS_PER_LINE = 8;

export class ConstantWriter {
  /** Those that are declared once, at module level: tables, and the zeros of arrays. */
  readonly hoisted: NodeId[] = [];
  readonly identifiers: (Identifier | undefined)[] = [];

  constructor(
    private readonly module: Module,
    private readonly out: Output,
    private readonly types: TypeWriter,
  ) {}

  /** `isConverted`: the place takes a number of any type. */
  write(constant: NodeId, isConverted = false): void {
    const { module, out } = this;
    const type = module.type(constant);
    if (module.op(constant) === Op.Const) {
      out.text(this.literal(type, module.scalarValue(constant), isConverted));
    } else if (type >= Type.FirstInTable && this.types.holds(type, Kind.Array)) {
      if (!this.identifiers[constant]) this.hoisted.push(constant);
      this.identifiers[constant] ??= new Identifier(
        isZero(module, constant) ? 'zeros' : module.name(constant) || 'table',
      );
      out.mention(this.identifiers[constant]);
    } else {
      this.spellOut(constant);
    }
  }

  zero(type: Type): void {
    const { module, out } = this;
    if (isScalar(type)) {
      out.text(this.literal(type, 0, false));
    } else if (type < Type.FirstInTable) {
      this.types.write(type);
      out.text(
        out.compact ? '(0)' : `(${this.literal(module.types.elementOf(module.types.elementOf(type)), 0, true)})`,
      );
    } else {
      this.aggregate(type, (i) => this.zero(module.types.elementOf(type, i)));
    }
  }

  spellOut(constant: NodeId): void {
    const { module, out } = this;
    const type = module.type(constant);
    if (module.op(constant) === Op.Const) {
      this.write(constant);
    } else if (module.op(constant) !== Op.Composite) {
      this.zero(type);
    } else if (type >= Type.FirstInTable) {
      const isTable = this.types.isArray(type) && module.types.sizeOf(type) >= 8 * NUMBERS_PER_LINE;
      const perLine = isScalar(module.types.elementOf(type)) ? NUMBERS_PER_LINE : 1;
      this.aggregate(type, (i) => this.spellOut(module.operand(constant, i)), isTable ? perLine : 0);
    } else {
      this.types.write(type);
      this.argumentsOf(constant).forEach((scalar, i) => {
        out.spaced(i === 0 ? '(' : ', ');
        this.write(scalar, true);
      });
      out.text(')');
    }
  }

  /** The constructor of an array or struct. */
  aggregate(type: Type, writeElement: (index: number) => void, perLine = 0): void {
    const { module, out, types } = this;
    const isNested = types.isArray(type) && types.isArray(module.types.elementOf(type));
    types.write(type);
    out.text('(');
    out.indent();
    for (let i = 0; i < module.types.countOf(type); i++) {
      const startsLine = i % perLine === 0;
      if (i > 0) out.spaced(startsLine ? ',' : ', ');
      if (startsLine) out.line();
      if (isNested) types.element(module.types.elementOf(type));
      if (isNested) out.text('(');
      writeElement(i);
      if (isNested) out.text(')');
    }
    out.outdent();
    if (perLine) out.line();
    out.text(')');
  }

  literal(type: Type, value: number, isConverted: boolean): string {
    const { compact } = this.out;
    if (type === Type.Bool) return compact && isConverted ? `${value}` : value ? 'true' : 'false';
    if (type === Type.F16) this.types.refuse('f16');
    if (type === Type.F32) {
      return compact ? compactFloat(value, isConverted && Math.abs(value) <= SMALL_INTEGER) : readableFloat(value);
    }
    const suffix = type === Type.U32 && !(compact && isConverted && value <= SMALL_INTEGER) ? 'u' : '';
    const isMask = !compact && value > 0xffff && /(.)\1{3}|(..)\2{2}/.test(value.toString(16));
    return (isMask ? `0x${value.toString(16)}` : value) + suffix;
  }

  /** One scalar fills a vector, or the diagonal of a matrix. */
  private argumentsOf(constant: NodeId): NodeId[] {
    const { module } = this;
    const type = module.type(constant);
    const elements = module.operands(constant);
    if (isVector(type)) return unsplat(module, constant) === constant ? elements : [elements[0]];
    if (!isMatrix(type) || elements.some((column) => module.op(column) !== Op.Composite)) return elements;
    const scalars = elements.flatMap((column) => module.operands(column));
    const rows = lanesOf(type);
    const isDiagonal = scalars.every((scalar, i) =>
      Math.floor(i / rows) === i % rows ? scalar === scalars[0] : isZero(module, scalar),
    );
    return isDiagonal ? [scalars[0]] : scalars;
  }
}
