import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Flag } from '../../../assembly/shared/stream';
import {
  isFloat,
  isInteger,
  isMatrix,
  isVector,
  Kind,
  lanesOf,
  scalarOf,
  TextureFlag,
  Type,
} from '../../../assembly/shared/types';
import { unsplat } from '../../ir/constants';
import { OP_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import { type NodeId, swizzleLane } from '../../ir/node';
import type { TextureType } from '../../ir/types';
import { oppositeOf } from '../../text/comparisons';
import { Identifier, type Output } from '../../text/output';
import { Plan } from '../../text/plan/plan';
import { ConstantWriter, Typing } from './constants';
import { Guards } from './guards';
import { logicalOperator, type Operator, operatorFor, Precedence } from './operators';
import { TypeWriter } from './types';

const COMPONENTS = 'xyzw';

/** The opcodes that are one member of a builtin's result. */
const RESULT_MEMBERS: Partial<Record<Op, [builtin: string, member: string]>> = {
  [Op.ModfFraction]: ['modf', '.fract'],
  [Op.FrexpFraction]: ['frexp', '.fract'],
  [Op.FrexpExponent]: ['frexp', '.exp'],
};

/** Writes values and references. Whatever is not a constant comes out with its own concrete type. */
export class ExpressionWriter {
  readonly guards: Guards;
  readonly plan: Plan;
  readonly types: TypeWriter;
  readonly constants: ConstantWriter;
  /** By module-level node: the current function's `let` for it. See `Guards.detour`. */
  readonly detours: (Identifier | undefined)[] = [];
  /** What the builtins that are written ask of the module's directives. */
  readonly needs = { subgroups: false, derivativeFilter: Flag.None, subgroupFilter: Flag.None };
  private readonly identifiers: (Identifier | undefined)[];

  constructor(
    readonly module: Module,
    readonly out: Output,
  ) {
    this.guards = new Guards(module);
    this.plan = new Plan(module, out.compact, this.guards.named);
    this.types = new TypeWriter(module, out, (length) => this.value(length, Precedence.Additive));
    this.constants = new ConstantWriter(module, out, this.types, this.plan.uses);
    this.identifiers = new Array(module.nodeCount + 1).fill(undefined);
  }

  identifierOf(node: NodeId): Identifier {
    this.identifiers[node] ??= new Identifier(this.module.name(node));
    return this.identifiers[node];
  }

  /** In parentheses, if it binds less tightly than `least`. */
  value(node: NodeId, least = Precedence.Bitwise, typing = Typing.Default): void {
    const { module, out } = this;
    const op = module.op(node);
    if (has(op, Trait.Constant)) {
      this.constants.write(node, typing);
    } else if (least > Precedence.Bitwise && this.precedenceOf(node, op) < least) {
      out.text('(');
      this.value(node);
      out.text(')');
    } else if (op !== Op.Param && this.isPointer(node)) {
      out.text('&');
      this.reference(node);
    } else {
      this.nameOrDefinition(node, op);
      if (op === Op.AtomicCompareExchangeWeak) out.text('.old_value');
    }
  }

  /** The memory that a pointer points to. */
  reference(pointer: NodeId): void {
    const { module, out } = this;
    const op = module.op(pointer);
    if (!has(op, Trait.Access)) {
      if (op === Op.Param) out.text('*');
      out.mention(this.identifierOf(pointer));
      return;
    }
    const base = module.operand(pointer, 0);
    const isParameter = module.op(base) === Op.Param;
    if (isParameter) out.text('(');
    this.reference(base);
    if (isParameter) out.text(')');
    const composite = module.types.elementOf(module.type(base));
    if (op === Op.Member) this.part(composite, module.immediate(pointer));
    else this.subscript(composite, pointer);
  }

  /** `.name`, `.x` or `[1]` */
  part(composite: Type, index: number): void {
    const { out } = this;
    if (this.module.types.get(composite).kind === Kind.Struct) {
      out.text('.');
      out.mention(this.types.membersOf(composite)[index]);
    } else {
      out.text(isVector(composite) ? `.${COMPONENTS[index]}` : `[${index}]`);
    }
  }

  operand(node: NodeId, index: number, least = Precedence.Bitwise, typing = this.typingOf(node, index)): void {
    const operand = this.module.operand(node, index);
    if (this.guards.detour[node] === index + 1) this.out.mention(this.detours[operand] as Identifier);
    else this.value(operand, least, typing);
  }

  /** An operand of a binary operator. In compact text, a scalar stands for a constant vector where it can. */
  side(node: NodeId, index: number, least: Precedence): void {
    const { module } = this;
    const operand = module.operand(node, index);
    const other = module.operand(node, 1 - index);
    const mayShrink = this.out.compact && has(module.op(node), Trait.Broadcasts) && !this.guards.detour[node];
    if (mayShrink && module.op(operand) === Op.Composite && isVector(module.type(other)) && !this.isConstant(other)) {
      this.value(unsplat(module, operand), least, Typing.Given);
    } else {
      this.operand(node, index, least);
    }
  }

  /** The opposite of a condition. */
  negation(condition: NodeId): void {
    const { module } = this;
    const op = this.plan.isInline(condition) ? module.op(condition) : Op.None;
    const opposite = has(op, Trait.Comparison) && oppositeOf(op, isFloat(module.type(module.operand(condition, 0))));
    if (op === Op.Not) {
      this.operand(condition, 0);
    } else if (opposite) {
      this.binary(condition, operatorFor(opposite) as Operator);
    } else {
      this.out.text('!');
      this.value(condition, Precedence.Unary);
    }
  }

  /** The expression that computes a node, whether or not it has a name. */
  definition(node: NodeId, op = this.module.op(node)): void {
    const { module, out } = this;
    out.origin(node);
    const operator = this.operatorOf(node, op);
    if (operator) {
      if (op === Op.Phi) this.shortCircuit(node, operator);
      else this.binary(node, operator);
      return;
    }
    const type = module.type(node);
    switch (op) {
      case Op.Load:
        this.reference(module.operand(node, 0));
        return;
      case Op.Negate:
        out.text('-');
        if (out.compact || this.startsWithMinus(module.operand(node, 0))) out.gap();
        this.operand(node, 0, Precedence.Unary);
        return;
      case Op.Not:
        out.text(isInteger(type) ? '~' : '!');
        this.operand(node, 0, Precedence.Unary);
        return;
      case Op.Extract:
      case Op.Swizzle:
      case Op.Index:
        this.access(node, op);
        return;
      case Op.AtomicExchanged:
        this.nameOrDefinition(module.operand(node, 0), Op.AtomicCompareExchangeWeak);
        out.text('.exchanged');
        return;
      case Op.Call:
        out.mention(this.identifierOf(module.operand(node, 0)));
        this.arguments(node, 1, Typing.Given);
        return;
      case Op.Construct:
      case Op.Splat:
        this.construct(node, type);
        return;
      case Op.Convert:
        this.types.write(type);
        this.arguments(node);
        return;
      case Op.Bitcast:
        out.word('bitcast');
        out.text('<');
        this.types.write(type);
        out.text('>');
        this.arguments(node);
        return;
      default:
        this.builtin(node, op);
    }
  }

  private nameOrDefinition(node: NodeId, op: Op): void {
    if (this.plan.isInline(node) && !has(op, Trait.Declaration)) this.definition(node, op);
    else this.out.mention(this.identifierOf(node));
  }

  private isPointer(node: NodeId): boolean {
    return this.plan.root[node] !== 0 && this.module.types.get(this.module.type(node)).kind === Kind.Pointer;
  }

  private isConstant(node: NodeId): boolean {
    return has(this.module.op(node), Trait.Constant);
  }

  private startsWithMinus(node: NodeId): boolean {
    const op = this.module.op(node);
    return this.plan.isInline(node) && (op === Op.Negate || op === Op.Const);
  }

  private operatorOf(node: NodeId, op: Op): Operator | undefined {
    const { module, plan } = this;
    if (op === Op.Phi) return logicalOperator(plan.isDisjunction(node));
    if (
      (op === Op.And || op === Op.Or) &&
      module.type(node) === Type.Bool &&
      plan.isOptional(module.operand(node, 1))
    ) {
      return logicalOperator(op === Op.Or);
    }
    return op === Op.Xor && scalarOf(module.type(node)) === Type.Bool ? operatorFor(Op.NotEqual) : operatorFor(op);
  }

  private precedenceOf(node: NodeId, op: Op): Precedence {
    if (!this.plan.isInline(node)) return Precedence.Postfix;
    if (op === Op.Negate || op === Op.Not) return Precedence.Unary;
    if (op === Op.Load && this.module.op(this.module.operand(node, 0)) === Op.Param) return Precedence.Unary;
    return this.operatorOf(node, op)?.precedence ?? Precedence.Postfix;
  }

  /** What an operand must be on one side of an operator. */
  private leastFor(operand: NodeId, operator: Operator, isLeft: boolean): Precedence {
    const mayChain = operator.chains && (isLeft || operator.precedence === Precedence.Logical);
    if (mayChain && this.operatorOf(operand, this.module.op(operand)) === operator) return Precedence.Bitwise;
    return isLeft ? operator.left : operator.right;
  }

  private binary(node: NodeId, operator: Operator): void {
    const { module, out } = this;
    const first = out.compact && this.isShorterSwapped(node, operator) ? 1 : 0;
    const right = module.operand(node, 1 - first);
    this.side(node, first, this.leastFor(module.operand(node, first), operator, true));
    out.spaced(operator.text);
    if (out.compact && (operator === operatorFor(Op.Sub) || operator === operatorFor(Op.Div))) out.gap();
    this.side(node, 1 - first, this.leastFor(right, operator, false));
  }

  /** `b * c * a` is `a * (b * c)`. An expression has at most one effect, and reads nothing that it writes. */
  private isShorterSwapped(node: NodeId, operator: Operator): boolean {
    const { module } = this;
    if (!has(module.op(node), Trait.Commutative) || operator.precedence === Precedence.Logical) return false;
    const left = module.operand(node, 0);
    const right = module.operand(node, 1);
    const rightLevel = this.precedenceOf(right, module.op(right));
    if (rightLevel >= operator.right || rightLevel < this.leastFor(right, operator, true)) return false;
    return this.precedenceOf(left, module.op(left)) >= operator.right;
  }

  private shortCircuit(phi: NodeId, operator: Operator): void {
    const { module, plan } = this;
    const left = module.operand(plan.branchOf(phi), 0);
    const right = module.operand(plan.exitOf(phi), 0);
    this.value(left, this.leastFor(left, operator, true));
    this.out.spaced(operator.text);
    this.value(right, this.leastFor(right, operator, false));
  }

  private access(node: NodeId, op: Op): void {
    const { module } = this;
    const composite = module.type(module.operand(node, 0));
    this.operand(node, 0, Precedence.Postfix, Typing.Own);
    if (op === Op.Index) {
      this.subscript(composite, node);
    } else if (op === Op.Extract) {
      this.part(composite, module.immediate(node));
    } else {
      let text = '.';
      for (let lane = 0; lane < lanesOf(module.type(node)); lane++) {
        text += COMPONENTS[swizzleLane(module.immediate(node), lane)];
      }
      this.out.text(text);
    }
  }

  private subscript(composite: Type, node: NodeId): void {
    const { module, out } = this;
    const index = module.operand(node, 1);
    if (module.op(index) === Op.Const && !this.guards.detour[node] && isVector(composite)) {
      this.part(composite, module.immediate(index));
      return;
    }
    out.text('[');
    this.operand(node, 1, Precedence.Bitwise, Typing.AnyInteger);
    out.text(']');
  }

  private construct(node: NodeId, type: Type): void {
    const { module, out } = this;
    const isTyped = module.operands(node).some((part) => !this.isConstant(part));
    if (isTyped && isVector(type)) this.types.inferredVector(type);
    else if (isTyped && out.compact && module.types.get(type).kind === Kind.Array) out.word('array');
    else this.types.write(type);
    const scalars = isMatrix(type) ? this.scalarsOfMatrix(node) : [];
    if (scalars.length === 0) this.arguments(node, 0, Typing.Given);
    scalars.forEach((scalar, i) => {
      out.spaced(i === 0 ? '(' : ', ');
      this.value(scalar, Precedence.Bitwise, Typing.Given);
      if (i === scalars.length - 1) out.text(')');
    });
  }

  /** None, unless every column is spelled out. */
  private scalarsOfMatrix(matrix: NodeId): NodeId[] {
    const { module } = this;
    const columns = module.operands(matrix);
    const isSpelledOut = (column: NodeId): boolean =>
      this.plan.isInline(column) &&
      (module.op(column) === Op.Construct || module.op(column) === Op.Composite) &&
      module.operandCount(column) === lanesOf(module.type(matrix));
    return columns.every(isSpelledOut) ? columns.flatMap((column) => module.operands(column)) : [];
  }

  private builtin(node: NodeId, op: Op): void {
    const { module, out, needs } = this;
    if (op === Op.Mod) throw new Error('WGSL has no floored remainder');
    const filter = module.flags(node) & Flag.Filter;
    if (has(op, Trait.Derivative)) needs.derivativeFilter = Math.max(needs.derivativeFilter, filter);
    if (has(op, Trait.Subgroup)) {
      needs.subgroups = true;
      needs.subgroupFilter = Math.max(needs.subgroupFilter, filter);
    }
    const member = RESULT_MEMBERS[op];
    out.word(member ? member[0] : OP_NAMES[op]);
    const texture = op === Op.TextureGather && (module.types.get(module.type(module.operand(node, 0))) as TextureType);
    if (texture && !(texture.flags & TextureFlag.Depth))
      this.arguments(node, 0, undefined, `(${module.immediate(node)}, `);
    else this.arguments(node);
    if (member) out.text(member[1]);
  }

  private arguments(node: NodeId, first = 0, typing?: Typing, opening = '('): void {
    const { out } = this;
    const count = this.module.operandCount(node);
    out.spaced(opening);
    for (let i = first; i < count; i++) {
      if (i > first) out.spaced(', ');
      // A `<` in one argument and a `>` in a later one would be read as a template list.
      const isRisky = i < count - 1 && this.endsInLess(this.module.operand(node, i));
      this.operand(node, i, isRisky ? Precedence.Shift : Precedence.Bitwise, typing);
    }
    out.text(')');
  }

  private endsInLess(node: NodeId): boolean {
    const op = this.module.op(node);
    return op === Op.Less || this.operatorOf(node, op)?.precedence === Precedence.Logical;
  }

  /** What an abstract literal would become as this operand of an operator or builtin. */
  private typingOf(node: NodeId, index: number): Typing {
    const { module } = this;
    const operand = module.operand(node, index);
    if (!this.isConstant(operand)) return Typing.Own;
    const op = module.op(node);
    const scalar = scalarOf(module.type(operand));
    if (has(op, Trait.Texture)) {
      const isTexel = op === Op.TextureStore && index === module.operandCount(node) - 1;
      return isTexel || isFloat(scalar) ? Typing.Given : Typing.AnyInteger;
    }
    if (has(op, Trait.Writes)) return Typing.Given;
    // The leading operands that share one component type, or differ in it for all to see.
    let alike = module.operandCount(node);
    if (op === Op.ShiftLeft || op === Op.ShiftRight) alike = 1;
    else if (op === Op.ExtractBits || op === Op.InsertBits) alike -= 2;
    else if (has(op, Trait.Subgroup)) return Typing.Default;
    if (index >= alike) return Typing.Given;
    for (let i = 0; i < alike; i++) {
      const other = module.operand(node, i);
      if (!this.isConstant(other) && scalarOf(module.type(other)) === scalar) return Typing.Given;
    }
    return this.guards.early[node] ? Typing.Own : Typing.Default;
  }
}
