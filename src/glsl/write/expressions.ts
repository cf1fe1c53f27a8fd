import { has, Op, Trait } from '../../../assembly/shared/ops';
import { isFloat, isInteger, isScalar, isVector, Kind, Space, scalarOf, Type } from '../../../assembly/shared/types';
import { unsplat } from '../../ir/constants';
import { OP_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import type { Target } from '../../legalize/glsl-output';
import { findConstantIndices } from '../../legalize/glsl-output/constant-indices';
import { type Precision, precisionIn, writtenPrecisions } from '../../legalize/glsl-output/precision';
import { oppositeOf } from '../../text/comparisons';
import { Identifier, type Output } from '../../text/output';
import { Plan } from '../../text/plan/plan';
import { ConstantWriter } from './constants';
import { COMPONENTS, lettersOf, writeConstructor } from './constructors';
import {
  builtinFor,
  LOGICAL_AND,
  LOGICAL_OR,
  OPERATORS,
  type Operator,
  Precedence,
  SCALAR_OPERANDS,
} from './operators';
import { writeTextureCall } from './textures';
import { INNER_ARRAY, TypeWriter } from './types';

/** Writes values, and the variables that pointers stand for. */
export class ExpressionWriter {
  readonly plan: Plan;
  readonly types: TypeWriter;
  readonly constants: ConstantWriter;
  /** By node: the precision that its text has. */
  readonly precisions: Uint8Array;
  /** Those that the text relies on. */
  readonly extensions = new Set<string>();
  readonly identifiers: (Identifier | undefined)[];

  constructor(
    readonly module: Module,
    readonly out: Output,
    readonly target: Target,
  ) {
    this.types = new TypeWriter(module, out);
    this.constants = new ConstantWriter(module, out, this.types);
    this.precisions = writtenPrecisions(module);
    this.identifiers = new Array(module.nodeCount + 1).fill(undefined);
    this.plan = new Plan(module, out.compact, new Uint8Array(module.nodeCount + 1), {
      repeated: this.findRepeated(),
      isLazy: (node, operand) => this.isLazy(node, operand),
    });
  }

  identifierOf(node: NodeId): Identifier {
    this.identifiers[node] ??= new Identifier(this.module.name(node));
    return this.identifiers[node];
  }

  /** That of the variable which holds it. */
  precisionOf(node: NodeId): Precision {
    return this.precisions[node] || precisionIn(this.module.flags(node));
  }

  isConstant(node: NodeId): boolean {
    return has(this.module.op(node), Trait.Constant);
  }

  /** `Op.None` for a value that has a name. */
  inlineOp(node: NodeId): Op {
    return this.plan.isInline(node) ? this.module.op(node) : Op.None;
  }

  /** In parentheses, if it binds less tightly than `least`. */
  value(node: NodeId, least = Precedence.Conditional): void {
    const { out } = this;
    const op = this.inlineOp(node);
    if (has(op, Trait.Constant)) {
      this.constants.write(node);
    } else if (op === Op.None || op === Op.Local || has(op, Trait.Declaration)) {
      out.mention(this.identifierOf(node));
    } else if (least > Precedence.Conditional && this.precedenceOf(node) < least) {
      out.text('(');
      this.definition(node, op);
      out.text(')');
    } else {
      this.definition(node, op);
    }
  }

  /** `.name`, `.x` or `[1]` */
  part(composite: Type, index: number): void {
    const { out } = this;
    if (this.module.types.get(composite).kind === Kind.Struct) {
      out.text('.');
      out.mention(this.types.structOf(composite).members[index]);
    } else {
      out.text(isVector(composite) ? `.${COMPONENTS[index]}` : `[${index}${this.closingOf(composite)}`);
    }
  }

  negation(condition: NodeId): void {
    const { module } = this;
    const op = this.inlineOp(condition);
    const opposite = has(op, Trait.Comparison) && oppositeOf(op, isFloat(module.type(module.operand(condition, 0))));
    if (op === Op.Not) {
      this.value(module.operand(condition, 0));
    } else if (opposite) {
      this.binary(condition, OPERATORS[opposite] as Operator);
    } else {
      this.out.text('!');
      this.value(condition, Precedence.Unary);
    }
  }

  /** The expression that computes a node, whether or not it has a name. */
  definition(node: NodeId, op = this.module.op(node)): void {
    const { module, out } = this;
    out.origin(node);
    this.types.span = module.span(node) || this.types.span;
    const operator = this.operatorOf(node, op);
    const first = module.operand(node, 0);
    if (operator) {
      this.binary(op === Op.All || op === Op.Any ? first : node, operator);
      return;
    }
    const type = module.type(node);
    switch (op) {
      case Op.Load:
        this.value(first);
        return;
      case Op.Member:
      case Op.Element:
      case Op.Extract:
      case Op.Index:
        this.access(node, op);
        return;
      case Op.Swizzle:
        this.value(first, Precedence.Postfix);
        out.text(`.${lettersOf(this, node)}`);
        return;
      case Op.Call:
        out.mention(this.identifierOf(first));
        this.arguments(module.operands(node).slice(1));
        return;
      case Op.Construct:
      case Op.Splat:
        if (type < Type.FirstInTable) writeConstructor(this, node);
        else this.constants.aggregate(type, (i) => this.value(module.operand(node, i)));
        return;
      case Op.Convert:
      case Op.Bitcast:
        this.conversion(node, op, type);
        return;
      default:
        if (this.isPrefix(node, op)) this.prefix(node, op);
        else if (this.isChoice(node, op)) this.choice(node);
        else this.builtin(node, op);
    }
  }

  /** An operand of a binary operator. Shifts and bit operations take a scalar for its splat. */
  side(node: NodeId, index: number, least: Precedence): void {
    const { module } = this;
    const op = module.op(node);
    let operand = module.operand(node, index);
    const isShift = op === Op.ShiftLeft || op === Op.ShiftRight;
    if (index === 1 && (isShift || [Op.And, Op.Or, Op.Xor].includes(op))) operand = this.scalarFor(operand);
    if (index === 1 && isShift) this.anyInteger(operand, least);
    else this.value(operand, least);
  }

  /** GLSL has no variables for samplers. */
  private findRepeated(): Uint8Array {
    const { module, target } = this;
    const repeated = target.isEs100
      ? findConstantIndices(module, target.isVertex)
      : new Uint8Array(module.nodeCount + 1);
    for (let node = 1; node <= module.nodeCount; node++) {
      const type = module.type(node);
      if (type >= Type.FirstInTable && this.types.holds(type, Kind.Texture)) repeated[node] = 1;
    }
    return repeated;
  }

  private isLazy(node: NodeId, operand: number): boolean {
    const op = this.module.op(node);
    if (op === Op.And || op === Op.Or) return operand === 1 && this.module.type(node) === Type.Bool;
    return operand < 2 && this.isChoice(node, op);
  }

  private isChoice(node: NodeId, op: Op): boolean {
    return op === Op.Select && isScalar(this.module.type(this.module.operand(node, 2)));
  }

  private isPrefix(node: NodeId, op: Op): boolean {
    const type = this.module.type(node);
    return op === Op.Negate || (op === Op.Not && (isScalar(type) || isInteger(type)));
  }

  private operatorOf(node: NodeId, op: Op): Operator | undefined {
    const { module } = this;
    if (op === Op.Phi) return this.plan.isDisjunction(node) ? LOGICAL_OR : LOGICAL_AND;
    if (op === Op.All || op === Op.Any) {
      const comparison = op === Op.All ? Op.Equal : Op.NotEqual;
      return this.inlineOp(module.operand(node, 0)) === comparison ? OPERATORS[comparison] : undefined;
    }
    if (module.type(node) !== Type.Bool) return has(op, Trait.Comparison) ? undefined : OPERATORS[op];
    return op === Op.And ? LOGICAL_AND : op === Op.Or ? LOGICAL_OR : OPERATORS[op];
  }

  private precedenceOf(node: NodeId): Precedence {
    const op = this.inlineOp(node);
    if (this.isPrefix(node, op)) return Precedence.Unary;
    if (this.isChoice(node, op)) return Precedence.Conditional;
    return this.operatorOf(node, op)?.precedence ?? Precedence.Postfix;
  }

  /** What an operand must be on one side of an operator. */
  private leastFor(operand: NodeId, operator: Operator, isLeft: boolean): Precedence {
    const { precedence, plain } = operator;
    const least = isLeft || precedence <= Precedence.LogicalAnd ? precedence : precedence + 1;
    const isChain = precedence < Precedence.Equality && this.precedenceOf(operand) === precedence;
    return this.out.compact || isChain ? least : Math.max(least, plain);
  }

  private binary(node: NodeId, operator: Operator): void {
    const { module, out, plan } = this;
    if (module.op(node) === Op.Phi) {
      const [left, right] = [plan.branchOf(node), plan.exitOf(node)].map((user) => module.operand(user, 0));
      this.value(left, this.leastFor(left, operator, true));
      out.spaced(operator.text);
      this.value(right, this.leastFor(right, operator, false));
      return;
    }
    const first = out.compact && this.isShorterSwapped(node, operator) ? 1 : 0;
    this.side(node, first, this.leastFor(module.operand(node, first), operator, true));
    out.spaced(operator.text);
    if (out.compact && operator === OPERATORS[Op.Sub]) out.gap();
    this.side(node, 1 - first, this.leastFor(module.operand(node, 1 - first), operator, false));
  }

  /** `b * c * a` is `a * (b * c)`. */
  private isShorterSwapped(node: NodeId, { precedence }: Operator): boolean {
    const { module } = this;
    return (
      has(module.op(node), Trait.Commutative) &&
      precedence >= Precedence.Additive &&
      this.precedenceOf(module.operand(node, 1)) === precedence &&
      this.precedenceOf(module.operand(node, 0)) > precedence
    );
  }

  private prefix(node: NodeId, op: Op): void {
    const { module, out } = this;
    const operand = module.operand(node, 0);
    out.text(op === Op.Negate ? '-' : isInteger(module.type(node)) ? '~' : '!');
    if (op === Op.Negate && (this.inlineOp(operand) === Op.Negate || this.isConstant(operand))) out.gap();
    this.value(operand, Precedence.Unary);
  }

  private choice(select: NodeId): void {
    const { out } = this;
    const [ifFalse, ifTrue, condition] = this.module.operands(select);
    this.value(condition, Precedence.LogicalOr);
    out.spaced(' ? ');
    this.value(ifTrue, out.compact ? Precedence.Conditional : Precedence.LogicalOr);
    out.spaced(' : ');
    this.value(ifFalse);
  }

  private access(node: NodeId, op: Op): void {
    const { module, out } = this;
    const base = module.operand(node, 0);
    const composite = has(op, Trait.Access) ? module.types.elementOf(module.type(base)) : module.type(base);
    if (op === Op.Member && module.op(base) === Op.Global && !module.name(base)) {
      // The members of a block without a name are global.
      out.mention(this.types.structOf(composite).members[module.immediate(node)]);
      return;
    }
    this.value(base, Precedence.Postfix);
    const fixed = op === Op.Member || op === Op.Extract ? node : module.operand(node, 1);
    if (fixed === node || module.op(fixed) === Op.Const) {
      this.part(composite, module.immediate(fixed));
      return;
    }
    if (this.isFragmentOutput(base)) this.types.refuse('run-time index into a fragment output');
    out.text('[');
    this.value(fixed);
    out.text(this.closingOf(composite));
  }

  private isFragmentOutput(node: NodeId): boolean {
    const { module, target } = this;
    const info = module.types.get(module.type(node));
    if (target.isVertex || target.isEs100 || module.op(node) !== Op.Global) return false;
    return info.kind === Kind.Pointer && info.space === Space.Output;
  }

  private closingOf(composite: Type): string {
    return this.types.isArray(this.module.types.elementOf(composite)) ? `].${INNER_ARRAY}` : ']';
  }

  /** Where either kind of integer will do. */
  private anyInteger(node: NodeId, least: Precedence): void {
    const { module } = this;
    const isRetyped = this.inlineOp(node) === Op.Convert && isInteger(module.type(module.operand(node, 0)));
    if (module.op(node) === Op.Const && module.immediate(node) >= 0) this.out.text(`${module.immediate(node)}`);
    else this.value(isRetyped ? module.operand(node, 0) : node, least);
  }

  private conversion(node: NodeId, op: Op, type: Type): void {
    const { module, out } = this;
    const value = module.operand(node, 0);
    const from = module.type(value);
    if (op === Op.Bitcast && isFloat(type) !== isFloat(from)) {
      const isSigned = scalarOf(isFloat(type) ? from : type) === Type.I32;
      if (isFloat(type)) out.word(isSigned ? 'intBitsToFloat' : 'uintBitsToFloat');
      else out.word(isSigned ? 'floatBitsToInt' : 'floatBitsToUint');
      this.arguments([value]);
    } else {
      this.types.write(type);
      this.arguments([value]);
    }
  }

  /** The scalar that a vector repeats, if that is plain to see, or else the vector. */
  private scalarFor(node: NodeId): NodeId {
    return this.inlineOp(node) === Op.Splat ? this.module.operand(node, 0) : unsplat(this.module, node);
  }

  private builtin(node: NodeId, op: Op): void {
    const { module } = this;
    if (has(op, Trait.Texture)) {
      writeTextureCall(this, node, op);
      return;
    }
    this.out.word(builtinFor(op) ?? this.types.refuse(has(op, Trait.Synchronizes) ? 'barriers' : OP_NAMES[op]));
    if (has(op, Trait.Derivative) && this.target.isEs100) this.extensions.add('GL_OES_standard_derivatives');
    const operands = module.operands(node);
    const shrinking = SCALAR_OPERANDS[op];
    if (shrinking?.every((i) => this.scalarFor(operands[i]) !== operands[i])) {
      for (const i of shrinking) operands[i] = this.scalarFor(operands[i]);
    }
    this.arguments(operands);
  }

  private arguments(values: readonly NodeId[]): void {
    const { out } = this;
    out.text('(');
    for (let i = 0; i < values.length; i++) {
      if (i > 0) out.spaced(', ');
      this.value(values[i]);
    }
    out.text(')');
  }
}
