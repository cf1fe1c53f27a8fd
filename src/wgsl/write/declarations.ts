// A module's declarations. They are written from the last to the first, since each kind shows what it needs of those
// above it.

import { Stage } from '../../../assembly/shared/attributes';
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { EntryOperand, Flag } from '../../../assembly/shared/stream';
import { Kind, Space, Type } from '../../../assembly/shared/types';
import { type Attributes, NO_ATTRIBUTES } from '../../ir/attributes';
import { isZero } from '../../ir/constants';
import { SPACE_NAMES, STAGE_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import type { Member, StructType } from '../../ir/types';
import { type Identifier, type Output, ScopeKind } from '../../text/output';
import { writeAttributes } from './attributes';
import { Typing } from './constants';
import { ExpressionWriter } from './expressions';
import { isBinding } from './host-names';
import { Precedence } from './operators';
import { StatementWriter } from './statements';

const SEVERITIES: Partial<Record<Flag, string>> = {
  [Flag.FilterWarning]: 'warning',
  [Flag.FilterInfo]: 'info',
  [Flag.FilterOff]: 'off',
};

export class ModuleWriter {
  /** Those declared at module level. Entry points and overrides have their names already. */
  readonly globals: Identifier[] = [];
  /** The entry points and overrides. */
  readonly interface: NodeId[] = [];
  /** Each struct's. */
  readonly members: Identifier[][] = [];
  readonly statements: StatementWriter;
  readonly expressions: ExpressionWriter;
  private readonly extensions = new Set<string>();
  /** By function. */
  private readonly entryPoints: (NodeId | undefined)[] = [];

  constructor(
    protected readonly module: Module,
    readonly out: Output,
    private readonly dropUnusedBindings: boolean,
  ) {
    this.expressions = new ExpressionWriter(module, out);
    this.statements = new StatementWriter(this.expressions);
  }

  write(): void {
    const { module, out } = this;
    const { constants, types } = this.expressions;
    const functions: NodeId[] = [];
    const variables: NodeId[] = [];
    for (let node = 1; node <= module.nodeCount; node++) {
      const op = module.op(node);
      if (op === Op.Global || op === Op.Override) variables.push(node);
      if (op === Op.EntryPoint) this.entryPoints[module.operand(node, EntryOperand.Function)] = node;
      if (op !== Op.Function) continue;
      functions.push(node);
      node = module.nextMarker(node);
    }

    for (const fn of functions) this.function(fn);
    out.section(() => {
      for (const variable of variables) this.variable(variable);
    });
    // A constant or a type may mention others, which then go above it.
    for (let done = 0; done < constants.hoisted.length; ) {
      out.section(() => {
        for (const count = constants.hoisted.length; done < count; done++) this.constant(constants.hoisted[done]);
      });
    }
    for (let type = types.declared.length - 1; type >= Type.FirstInTable; type--) {
      if (types.declared[type]) out.section(() => this.type(type));
    }
    out.section(() => this.globals.push(...types.aliases.declare(), ...constants.literals.declare()));
    out.section(() => this.directives());
  }

  private name(identifier: Identifier): void {
    this.out.mention(identifier);
    this.globals.push(identifier);
  }

  /** The host knows it by this name. */
  private publish(declaration: NodeId, identifier: Identifier): void {
    identifier.name = this.module.name(declaration);
    this.interface.push(declaration);
  }

  private attributes(attributes: Readonly<Attributes>): void {
    if (attributes !== NO_ATTRIBUTES) writeAttributes(this.out, attributes, this.extensions);
  }

  protected function(fn: NodeId): void {
    const { module, out, expressions } = this;
    const entryPoint = this.entryPoints[fn];
    out.line();
    if (entryPoint) {
      this.publish(entryPoint, expressions.identifierOf(fn));
      this.stage(entryPoint);
    }
    out.text('fn ');
    out.origin(fn);
    this.name(expressions.identifierOf(fn));
    out.text('(');
    out.openScope(ScopeKind.Block);
    for (
      let node = fn + 1, count = 0;
      node <= module.nodeCount && has(module.op(node), Trait.Constant | Trait.Declaration);
      node++
    ) {
      if (module.op(node) !== Op.Param) continue;
      if (count++ > 0) out.spaced(', ');
      this.attributes(module.attributes(node));
      out.origin(node);
      out.mention(expressions.identifierOf(node));
      out.declare(expressions.identifierOf(node));
      out.spaced(': ');
      expressions.types.write(module.type(node));
    }
    out.text(')');
    if (module.type(fn) !== Type.Void) {
      out.spaced(' -> ');
      this.attributes(module.attributes(fn));
      expressions.types.write(module.type(fn));
    }
    this.statements.body(fn, entryPoint !== undefined, entryPoint ? this.lostBindings(entryPoint) : []);
    out.closeScope();
    out.line();
  }

  private stage(entryPoint: NodeId): void {
    const { module, out } = this;
    const stage = module.attributes(entryPoint).stage as Stage;
    out.text(`@${STAGE_NAMES[stage]}`);
    if (stage === Stage.Compute) {
      const sizes = module.operands(entryPoint).slice(EntryOperand.SizeX, EntryOperand.SubgroupSize);
      const isDefault = (size = 0): boolean =>
        !size || (out.compact && module.op(size) === Op.Const && module.immediate(size) === 1);
      while (sizes.length > 1 && isDefault(sizes.at(-1))) sizes.pop();
      this.sizes(' @workgroup_size(', sizes);
    }
    const subgroupSize = module.operand(entryPoint, EntryOperand.SubgroupSize);
    if (subgroupSize) {
      this.sizes(' @subgroup_size(', [subgroupSize]);
      this.extensions.add('subgroups').add('subgroup_size_control');
    }
    if (out.compact) out.gap();
    out.line();
  }

  private sizes(opening: string, sizes: readonly NodeId[]): void {
    const { out } = this;
    sizes.forEach((size, i) => {
      out.spaced(i === 0 ? opening : ', ');
      if (size) this.expressions.value(size, Precedence.Bitwise, Typing.AnyInteger);
      else out.text('1');
    });
    out.text(')');
  }

  /** Those that the source uses through an entry point and the code no longer does. */
  private lostBindings(entryPoint: NodeId): NodeId[] {
    const { module } = this;
    if (this.dropUnusedBindings) return [];
    const reached = new Uint8Array(module.nodeCount + 1);
    const pending = [module.operand(entryPoint, EntryOperand.Function)];
    for (const fn of pending) {
      for (const reference of this.expressions.plan.references[fn]) {
        if (!reached[reference] && module.op(reference) === Op.Function) pending.push(reference);
        reached[reference] = 1;
      }
    }
    const listed = module.operands(entryPoint).slice(EntryOperand.FirstGlobal);
    return listed.filter((global) => !reached[global] && module.op(global) === Op.Global && isBinding(module, global));
  }

  /** A global or an override. */
  protected variable(node: NodeId): void {
    const { module, out, expressions } = this;
    const identifier = expressions.identifierOf(node);
    const isOverride = module.op(node) === Op.Override;
    const mayDrop = !isOverride && (isBinding(module, node) ? this.dropUnusedBindings : this.entryPoints.length > 0);
    if (mayDrop && identifier.mentions === 0) return;
    const info = module.types.get(module.type(node));
    out.line();
    this.attributes(module.attributes(node));
    if (isOverride) this.publish(node, identifier);
    out.text(isOverride ? 'override' : 'var');
    if (info.kind === Kind.Pointer) {
      if (info.space >= Space.Input) throw new Error('WGSL has no variables for stage inputs and outputs');
      out.text('<');
      out.word(SPACE_NAMES[info.space]);
      expressions.types.access(info);
      out.spaced('> ');
    } else {
      out.text(' ');
    }
    out.origin(node);
    this.name(identifier);
    let initial = module.operandCount(node) > 0 ? module.operand(node, 0) : 0;
    if (initial && !isOverride && isZero(module, initial)) initial = 0;
    const isTyped = !initial || (isOverride && !out.compact);
    if (isTyped) {
      out.spaced(': ');
      expressions.types.write(info.kind === Kind.Pointer ? info.element : module.type(node));
    }
    if (initial) {
      out.spaced(' = ');
      expressions.value(initial);
    }
    out.text(';');
  }

  private constant(node: NodeId): void {
    const { out } = this;
    const { constants } = this.expressions;
    out.line();
    out.text('const ');
    this.name(constants.identifiers[node] as Identifier);
    out.spaced(' = ');
    constants.composite(node, Typing.Own);
    out.text(';');
  }

  private type(type: Type): void {
    const { module, out } = this;
    const { types } = this.expressions;
    const info = module.types.get(type);
    out.line();
    out.text(info.kind === Kind.Array ? 'alias ' : 'struct ');
    this.name(types.identifierOf(type));
    if (info.kind === Kind.Array) {
      out.spaced(' = ');
      types.array(info);
      out.text(';');
      return;
    }
    const identifiers = types.membersOf(type);
    this.members.push(identifiers);
    out.spaced(' {');
    out.indent();
    (info as StructType).members.forEach((member, i) => {
      out.line();
      const attributes = out.compact ? this.withoutDefaults(member) : member.attributes;
      this.attributes(attributes);
      out.mention(identifiers[i]);
      out.spaced(': ');
      // wgsl_reflect gives all members whose type is one alias the size and alignment of the first.
      types.write(member.type, attributes.size === undefined && attributes.align === undefined);
      if (!out.compact || i < identifiers.length - 1) out.text(',');
    });
    out.outdent();
    out.line();
    out.text('}');
  }

  private withoutDefaults({ type, attributes }: Member): Readonly<Attributes> {
    const { types } = this.module;
    const { align, size } = attributes;
    if (align === undefined && size === undefined) return attributes;
    return {
      ...attributes,
      align: align === types.alignOf(type) ? undefined : align,
      size: size === types.sizeOf(type) ? undefined : size,
    };
  }

  private directives(): void {
    const { out, extensions } = this;
    const { needs, types } = this.expressions;
    if (types.usesF16) extensions.add('f16');
    if (needs.subgroups) extensions.add('subgroups');
    // wgsl_reflect cannot parse a list.
    for (const extension of [...extensions].sort()) {
      out.line();
      out.text(`enable ${extension};`);
    }
    const filters = { derivative: needs.derivativeFilter, subgroup: needs.subgroupFilter };
    for (const [rule, filter] of Object.entries(filters)) {
      if (filter === Flag.None) continue;
      out.line();
      out.loose(`diagnostic(${SEVERITIES[filter]}, ${rule}_uniformity);`);
    }
  }
}
