// Global variables, uniform blocks and structs.
import { Op } from '../../../assembly/shared/ops';
import { EntryOperand } from '../../../assembly/shared/stream';
import { Kind, Space, type Type } from '../../../assembly/shared/types';
import { isZero } from '../../ir/constants';
import { SPACE_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import type { StructType } from '../../ir/types';
import { Precision, precisionIn } from '../../legalize/glsl-output/precision';
import { Identifier, type Output } from '../../text/output';
import type { ExpressionWriter } from './expressions';
import { builtinVariable, isRowMajor, stageQualifiers, std140Size } from './interface';
import { Braces, Form, type Punctuation } from './punctuation';
import { INNER_ARRAY, type Struct } from './types';

export class GlobalWriter {
  /** Those declared at module level. */
  readonly identifiers: Identifier[] = [];
  /** The names that a host or the other stage looks up, with their places in the source. */
  readonly published: [identifier: Identifier, span: number][] = [];
  private readonly module: Module;
  private readonly out: Output;

  constructor(
    private readonly expressions: ExpressionWriter,
    private readonly punctuation: Punctuation,
  ) {
    this.module = expressions.module;
    this.out = expressions.out;
  }

  name(identifier: Identifier): void {
    this.out.mention(identifier);
    this.identifiers.push(identifier);
  }

  variables(entryPoint: NodeId, dropUnusedBindings: boolean): void {
    const { module, out, expressions } = this;
    const isUsedBySource = new Uint8Array(module.nodeCount + 1);
    for (const global of module.operands(entryPoint).slice(EntryOperand.FirstGlobal)) isUsedBySource[global] = 1;
    const globals = module.nodesOf(Op.Global).filter((global) => {
      const space = this.spaceOf(global);
      const { builtin, invariant } = module.attributes(global);
      if (expressions.plan.uses[global] > 0 || invariant) return true;
      if (space === Space.Private || space === Space.Workgroup || builtin !== undefined) return false;
      if (space === Space.Output) return true;
      if (dropUnusedBindings && space !== Space.Input) return false;
      // WebGL reports a block whether or not it is used, but no other variable.
      return !out.compact || isUsedBySource[global] || this.isBlock(global);
    });
    const blocks = globals.filter((global) => this.isBlock(global));
    const sharesLayout = out.compact && blocks.length > 1;
    if (sharesLayout) out.text('layout(std140)uniform;');
    for (const global of out.compact ? this.byRank(globals) : globals) {
      expressions.types.span = module.span(global);
      if (module.attributes(global).builtin !== undefined) this.builtin(global);
      else if (this.isBlock(global)) this.block(global, sharesLayout);
      else if (this.spaceOf(global) >= Space.Input && !module.name(global)) this.looseMembers(global);
      else this.variable(global);
    }
  }

  /** A table, or an array that keeps the zeros that WebGL gives it. */
  constant(node: NodeId): void {
    const { module, expressions } = this;
    const hasValue = !isZero(module, node);
    const identifier = expressions.constants.identifiers[node] as Identifier;
    this.identifiers.push(identifier);
    this.declare(hasValue ? 'const ' : '', module.type(node), Precision.High, identifier, hasValue ? node : undefined);
  }

  struct({ type, identifier }: Struct): void {
    const { out } = this;
    out.line();
    out.text('struct ');
    // Parsers take the name for the type's where a list declares it again.
    identifier.mayBeHidden = false;
    this.name(identifier);
    this.members(type, false);
    out.text(';');
  }

  private spaceOf(global: NodeId): Space {
    const info = this.module.types.get(this.module.type(global));
    return info.kind === Kind.Pointer ? info.space : Space.Uniform;
  }

  private typeOf(global: NodeId): Type {
    const info = this.module.types.get(this.module.type(global));
    return info.kind === Kind.Pointer ? info.element : this.module.type(global);
  }

  private isBlock(global: NodeId): boolean {
    return this.module.attributes(global).layout !== undefined && this.spaceOf(global) === Space.Uniform;
  }

  private byRank(globals: NodeId[]): NodeId[] {
    const ranked = globals.map((global) => ({ global, rank: this.rankOf(global) }));
    return ranked.sort((a, b) => a.rank - b.rank).map(({ global }) => global);
  }

  /** Brings together what one declaration can hold. A linker may number attributes in order, so they stay in it. */
  private rankOf(global: NodeId): number {
    const space = this.spaceOf(global);
    if (space === Space.Input && this.expressions.target.isVertex) return 0;
    const type = this.typeOf(global);
    const element = this.expressions.types.isArray(type) ? this.module.types.elementOf(type) : type;
    return (element * 8 + space) * 4 + this.expressions.precisionOf(global);
  }

  private publish(identifier: Identifier): void {
    if (!identifier.name) this.published.push([identifier, this.expressions.types.span]);
    identifier.name = identifier.hint;
  }

  /** Both stages must spell a struct alike. */
  private publishStructs(type: Type): void {
    const info = this.module.types.get(type);
    if (info.kind === Kind.Array) this.publishStructs(info.element);
    if (info.kind !== Kind.Struct) return;
    const { identifier, members } = this.expressions.types.structOf(type);
    if (identifier.name) return;
    for (const name of [identifier, ...members]) this.publish(name);
    for (const member of info.members) this.publishStructs(member.type);
  }

  private builtin(global: NodeId): void {
    const { module, out, expressions } = this;
    const { builtin = 0, invariant } = module.attributes(global);
    const [name, extension] =
      builtinVariable(builtin, expressions.target) ?? expressions.types.refuse(module.name(global));
    if (extension) expressions.extensions.add(extension);
    expressions.identifierOf(global).name = name;
    if (module.types.get(this.typeOf(global)).kind === Kind.Struct) {
      const struct = expressions.types.structOf(this.typeOf(global));
      for (const identifier of [struct.identifier, ...struct.members]) identifier.name = identifier.hint;
    }
    if (!invariant || !(expressions.target.isEs100 || this.spaceOf(global) === Space.Output)) return;
    out.line();
    out.text(`invariant ${name}`);
    this.punctuation.end(Form.Other);
  }

  private variable(global: NodeId): void {
    const { module, expressions } = this;
    const space = this.spaceOf(global);
    const identifier = expressions.identifierOf(global);
    const type = this.typeOf(global);
    let prefix = space === Space.Uniform ? 'uniform ' : '';
    if (space >= Space.Input) {
      prefix = stageQualifiers(expressions, space, type, module.attributes(global));
    } else if (space !== Space.Uniform && space !== Space.Private) {
      expressions.types.refuse(`${SPACE_NAMES[space]} variables`);
    }
    if (space !== Space.Private) {
      this.publish(identifier);
      this.publishStructs(type);
    }
    this.identifiers.push(identifier);
    const initial = module.operands(global).find((value) => value && !isZero(module, value));
    this.declare(prefix, type, expressions.precisionOf(global), identifier, initial, global);
  }

  /** GLSL ES has no blocks of inputs or outputs, but the members of one without a name are variables already. */
  private looseMembers(global: NodeId): void {
    const { module, expressions } = this;
    const whole = this.typeOf(global);
    (module.types.get(whole) as StructType).members.forEach(({ type, attributes }, i) => {
      const identifier = expressions.types.structOf(whole).members[i];
      const prefix = stageQualifiers(expressions, this.spaceOf(global), type, {
        ...module.attributes(global),
        ...attributes,
      });
      this.publish(identifier);
      this.publishStructs(type);
      this.identifiers.push(identifier);
      this.declare(prefix, type, precisionIn(attributes.precision), identifier, undefined, global);
    });
  }

  private declare(
    prefix: string,
    type: Type,
    precision: Precision,
    name: Identifier,
    value?: NodeId,
    origin = 0,
  ): void {
    const { out, expressions } = this;
    out.line();
    const head = expressions.types.head(prefix, type, precision);
    if (origin) out.origin(origin);
    out.mention(name);
    out.text(expressions.types.lengthOf(type));
    if (value) out.spaced(' = ');
    if (value && expressions.isConstant(value)) expressions.constants.spellOut(value);
    else if (value) expressions.value(value);
    // A layout belongs to one variable.
    this.punctuation.end(Form.Declaration, prefix.startsWith('layout') ? 0 : head);
  }

  private block(global: NodeId, sharesLayout: boolean): void {
    const { module, out, expressions } = this;
    const { types } = expressions;
    const whole = this.typeOf(global);
    const type = types.isArray(whole) ? module.types.elementOf(whole) : whole;
    if (Number.isNaN(std140Size(module.types, type))) types.refuse('layout for a uniform block but std140');
    const { identifier, members, isNeeded } = types.structOf(type);
    if (isNeeded) types.refuse('values of the type of a uniform block');
    this.publishStructs(type);
    out.line();
    if (!sharesLayout) out.spaced('layout(std140) ');
    out.text('uniform ');
    this.name(identifier);
    this.members(type, true);
    if (module.name(global)) {
      out.spaced(' ');
      out.origin(global);
      this.name(expressions.identifierOf(global));
      out.text(types.lengthOf(whole));
    } else {
      this.identifiers.push(...members);
    }
    this.punctuation.end(Form.Other);
  }

  private members(type: Type, isBlock: boolean): void {
    const { module, out, expressions } = this;
    const write = (): void => {
      if (expressions.types.isArray(type)) {
        const inner = new Identifier(INNER_ARRAY);
        inner.name = INNER_ARRAY;
        this.declare('', type, Precision.High, inner);
        return;
      }
      const identifiers = expressions.types.structOf(type).members;
      (module.types.get(type) as StructType).members.forEach((member, i) => {
        const layout = isBlock && isRowMajor(module.types, member) ? 'layout(row_major) ' : '';
        this.declare(layout, member.type, precisionIn(member.attributes.precision), identifiers[i]);
      });
    };
    this.punctuation.block(Braces.Needed, () => out.braces(write));
  }
}
