// The statements that declare and set variables.
import { Op } from '../../../assembly/shared/ops';
import { Kind, Type } from '../../../assembly/shared/types';
import { isZero } from '../../ir/constants';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import { Precision } from '../../legalize/glsl-output/precision';
import { Identifier, type Output, ScopeKind } from '../../text/output';
import type { Declaration } from '../../text/recycle';
import { writeAssignment } from './assignments';
import type { ExpressionWriter } from './expressions';
import { Precedence } from './operators';
import { Braces, Form, type Punctuation } from './punctuation';

export class VariableWriter {
  private readonly module: Module;
  private readonly out: Output;

  constructor(
    private readonly expressions: ExpressionWriter,
    private readonly punctuation: Punctuation,
    private readonly recyclable: Declaration[],
  ) {
    this.module = expressions.module;
    this.out = expressions.out;
  }

  /** A `Local`, or the store that first sets it. */
  local(node: NodeId): void {
    const { module, out, expressions } = this;
    const [local, value] = this.localAndValue(node);
    const type = module.type(value);
    // WebGL zeroes a variable, but some drivers only once. A reader is better off seeing a short zero too.
    const isZeroed =
      !expressions.plan.loop[node] && (out.compact || type >= Type.FirstInTable) && isZero(module, value);
    if (isZeroed || module.op(value) === Op.Undef) this.declare(local, type);
    else this.define(local, type, value, () => expressions.value(value));
  }

  /** The same in the header of a loop, whose body cannot declare the name again. */
  counter(node: NodeId): void {
    const [local, value] = this.localAndValue(node);
    this.declarator(local, this.module.type(value), () => this.expressions.value(value));
  }

  /** A value that has a name. */
  value(node: NodeId): void {
    this.define(node, this.module.type(node), node, () => this.expressions.definition(node));
  }

  store(store: NodeId): void {
    const { module, expressions } = this;
    const [pointer, value] = module.operands(store);
    const type = module.type(value);
    if (this.isCopiedByElement(type)) {
      this.copy(type, () => expressions.value(pointer), this.sourceOf(value));
    } else {
      writeAssignment(expressions, store);
      this.punctuation.end(type < Type.FirstInTable ? Form.Expression : Form.Other);
    }
  }

  declare(variable: NodeId, type: Type, writeValue?: () => void): void {
    const head = this.declarator(variable, type, writeValue);
    this.punctuation.end(Form.Declaration, head);
    if (!this.out.compact || !writeValue || type >= Type.FirstInTable) return;
    const identifier = this.expressions.identifierOf(variable);
    this.recyclable.push({ identifier, type: 4 * type + this.expressions.precisionOf(variable), keyword: head });
  }

  /** The header of a loop that the IR does not have. Its scope stays open. */
  countTo(limit: number, step = '++'): Identifier {
    const { out } = this;
    const counter = new Identifier('i');
    out.openScope(ScopeKind.Loop);
    out.loose('for (');
    this.expressions.types.head('', Type.I32, Precision.Medium);
    out.mention(counter);
    out.declare(counter);
    for (const text of [' = 0; ', ` < ${limit}; `]) {
      out.loose(text);
      out.mention(counter);
    }
    out.loose(`${step})`);
    return counter;
  }

  private localAndValue(node: NodeId): NodeId[] {
    const { module } = this;
    return module.op(node) === Op.Local ? [node, module.operand(node, 0)] : module.operands(node);
  }

  private define(variable: NodeId, type: Type, value: NodeId, writeValue: () => void): void {
    if (!this.isCopiedByElement(type)) {
      this.declare(variable, type, writeValue);
      return;
    }
    this.declare(variable, type);
    this.out.line();
    const writeTarget = (): void => this.out.mention(this.expressions.identifierOf(variable));
    this.copy(type, writeTarget, value === variable ? writeValue : this.sourceOf(value));
  }

  /** Translators disagree on whether an initialiser sees its own variable, so that takes no name which it mentions. */
  private declarator(variable: NodeId, type: Type, writeValue?: () => void): number {
    const { out, expressions } = this;
    // A continuing part may be written several times.
    const identifier = new Identifier(this.module.name(variable));
    expressions.identifiers[variable] = identifier;
    const head = expressions.types.head('', type, expressions.precisionOf(variable));
    out.mention(identifier);
    const hidesFrom = out.mentioned.length;
    if (type >= Type.FirstInTable) out.text(expressions.types.lengthOf(type));
    if (writeValue) out.spaced(' = ');
    writeValue?.();
    out.declare(identifier, hidesFrom);
    return head;
  }

  private isCopiedByElement(type: Type): boolean {
    return this.expressions.target.isEs100 && this.expressions.types.holds(type, Kind.Array);
  }

  private sourceOf(value: NodeId): (() => void) | undefined {
    return isZero(this.module, value) ? undefined : () => this.expressions.value(value, Precedence.Postfix);
  }

  /** GLSL ES 1.00 cannot assign an array. Without a source, it is zeroed. */
  private copy(type: Type, writeTarget: () => void, writeSource?: () => void): void {
    const { module, out, expressions, punctuation } = this;
    const copyPart = (index: number, writeStep: () => void): void => {
      const narrowed = (writeWhole: () => void) => (): void => {
        writeWhole();
        writeStep();
      };
      this.copy(module.types.elementOf(type, index), narrowed(writeTarget), writeSource && narrowed(writeSource));
    };
    if (!this.isCopiedByElement(type)) {
      writeTarget();
      out.spaced(' = ');
      if (writeSource) writeSource();
      else expressions.constants.zero(type);
      punctuation.end(Form.Other);
    } else if (expressions.types.isArray(type)) {
      const counter = this.countTo(module.types.countOf(type));
      punctuation.end(Form.Construct);
      punctuation.block(Braces.OfLoop, () =>
        out.braces(() => {
          out.line();
          copyPart(0, () => {
            out.text('[');
            out.mention(counter);
            out.text(']');
          });
        }),
      );
      out.closeScope();
    } else {
      for (let i = 0; i < module.types.countOf(type); i++) {
        if (i > 0) out.line();
        copyPart(i, () => expressions.part(type, i));
      }
    }
  }
}
