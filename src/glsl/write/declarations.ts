// A shader's parts. They are written from the last to the first, since each shows what it needs of those above it.

import { has, Op, Trait } from '../../../assembly/shared/ops';
import { EntryOperand } from '../../../assembly/shared/stream';
import { Access, Kind, Type } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import type { Target } from '../../legalize/glsl-output';
import { Precision } from '../../legalize/glsl-output/precision';
import { type Output, ScopeKind } from '../../text/output';
import type { Dialect } from '../dialect';
import { ExpressionWriter } from './expressions';
import { GlobalWriter } from './globals';
import { Braces } from './punctuation';
import { StatementWriter } from './statements';

/** These change what a shader means, or what it links with, though nothing in it names them. */
const SILENT_EXTENSIONS = ['GL_EXT_draw_buffers', 'GL_OVR_multiview', 'GL_OVR_multiview2'];

export class ModuleWriter {
  readonly expressions: ExpressionWriter;
  readonly statements: StatementWriter;
  readonly globals: GlobalWriter;

  constructor(
    private readonly module: Module,
    private readonly out: Output,
    private readonly target: Target,
  ) {
    this.expressions = new ExpressionWriter(module, out, target);
    this.statements = new StatementWriter(this.expressions);
    this.globals = new GlobalWriter(this.expressions, this.statements.punctuation);
  }

  write(dialect: Dialect, dropUnusedBindings: boolean): void {
    const { module, globals } = this;
    const { constants, types } = this.expressions;
    const [entryPoint] = module.nodesOf(Op.EntryPoint);
    const main = module.operand(entryPoint, EntryOperand.Function);
    this.expressions.identifierOf(main).name = 'main';
    if (dialect.mayLackHighp) types.highest = Precision.Medium;
    for (const fn of module.nodesOf(Op.Function)) this.function(fn);
    this.section(() => globals.variables(entryPoint, dropUnusedBindings));
    this.section(() => {
      for (const constant of constants.hoisted) globals.constant(constant);
    });
    // A struct may name others, which then go above it.
    for (let type = types.structs.length - 1; type >= Type.FirstInTable; type--) {
      const struct = types.structs[type];
      if (struct?.isNeeded && !struct.identifier.name.startsWith('gl_')) this.section(() => globals.struct(struct));
    }
    this.section(() => types.chooseDefaults(this.target.isVertex));
    this.section(() => this.directives(dialect));
  }

  private section(write: () => void): void {
    this.out.section(() => this.statements.punctuation.block(Braces.Needed, write));
  }

  private function(fn: NodeId): void {
    const { module, out, expressions } = this;
    const { types } = expressions;
    types.span = module.span(fn);
    out.line();
    types.head('', module.type(fn), expressions.precisionOf(fn), true);
    out.origin(fn);
    this.globals.name(expressions.identifierOf(fn));
    out.text('(');
    out.openScope(ScopeKind.Block);
    for (let node = fn + 1; module.op(node) === Op.Param; node++) {
      if (node > fn + 1) out.spaced(', ');
      const info = module.types.get(module.type(node));
      const type = info.kind === Kind.Pointer ? info.element : module.type(node);
      const isWritable = info.kind === Kind.Pointer && info.access !== Access.Read;
      types.head(isWritable ? this.directionOf(node, fn) : '', type, expressions.precisionOf(node));
      out.origin(node);
      out.mention(expressions.identifierOf(node));
      out.declare(expressions.identifierOf(node));
      out.text(types.lengthOf(type));
    }
    out.text(')');
    this.statements.body(fn);
    out.closeScope();
    out.line();
  }

  /** `out` if every call sets all of it before anything else, and nothing if no call can change it. */
  private directionOf(parameter: NodeId, fn: NodeId): string {
    const { module } = this;
    const { root, firstUser } = this.expressions.plan;
    let depth = 0;
    let mayHaveReturned = false;
    for (let node = parameter, end = module.nextMarker(fn); node < end; node++) {
      const op = module.op(node);
      depth += has(op, Trait.Opens) ? 1 : op === Op.End ? -1 : 0;
      mayHaveReturned ||= op === Op.Return;
      if ((op === Op.Store || op === Op.Call) && module.operands(node).some((value) => root[value] === parameter)) {
        return op === Op.Store && node === firstUser[parameter] && depth === 0 && !mayHaveReturned ? 'out ' : 'inout ';
      }
    }
    return '';
  }

  private directives({ extensions, directives, views }: Dialect): void {
    const { out, target } = this;
    const needed = new Set([
      ...extensions.filter((name) => SILENT_EXTENSIONS.includes(name)),
      ...this.expressions.extensions,
    ]);
    const isIdle = (line: string): boolean => {
      const [, name, , behavior] = line.split(' ');
      return extensions.includes(name) && !needed.has(name) && behavior !== 'require';
    };
    const lines =
      directives?.filter((line) => !isIdle(line)) ?? [...needed].map((name) => `#extension ${name} : enable`);
    if (!target.isEs100) lines.unshift('#version 300 es');
    for (const line of lines) {
      out.line();
      out.text(out.compact ? line.replace(/^(#extension \w+) : /, '$1:') : line);
      if (out.compact) out.text('\n');
    }
    if (views === undefined || !target.isVertex) return;
    out.line();
    out.loose(`layout(num_views = ${views}) in;`);
  }
}
