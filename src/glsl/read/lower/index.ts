// Turns a shader that has passed the checker into IR.
import { Builtin, Stage } from '../../../../assembly/shared/attributes';
import { MAX_OPERATIONS } from '../../../../assembly/shared/limits';
import { Op } from '../../../../assembly/shared/ops';
import { Flag } from '../../../../assembly/shared/stream';
import { Access, Kind, Space, Type } from '../../../../assembly/shared/types';
import type { Module } from '../../../ir/module';
import { NO_NODE } from '../../../ir/node';
import { apiOf } from '../check/api';
import type { Checker } from '../check/checker';
import type { Run, Subroutine, Variable } from '../program';
import { Lowering } from './lowering';
import { lowerStatements } from './statements';

/** `functions` are those to emit, with `main` last. */
export function lower(c: Checker, functions: readonly Subroutine[]): Module {
  c.dialect.api = apiOf(c);
  const l = new Lowering(c);
  const isUsed = new Uint8Array(c.tape.count);
  for (const { globals } of [c.prologue, ...functions]) for (const { node } of globals) isUsed[node] = 1;
  for (const variable of c.globals) {
    const { space, node, attributes } = variable;
    const isInterface =
      attributes.builtin === undefined ? space !== Space.Private || attributes.id !== undefined : attributes.invariant;
    const isVariable = !variable.derivation && c.tape.folded(node) === undefined;
    if ((isInterface || isUsed[node]) && isVariable) lowerGlobal(l, variable);
  }
  for (const subroutine of functions) lowerFunction(l, subroutine, subroutine === functions.at(-1));

  const [{ index, token }] = functions.slice(-1);
  const sizeOf = (axis: number) =>
    c.workgroupSize[axis] ? l.operand(c.workgroupSize[axis]) : l.builder.constant(Type.U32, 1);
  const sizes = [0, 1, 2].map((axis) => (c.stage === Stage.Compute ? sizeOf(axis) : NO_NODE));
  const used = c.globals
    .filter(({ node, derivation }) => isUsed[node] && !derivation && c.tape.op(node) === Op.Global && l.results[node])
    .map(({ node }) => l.results[node]);
  l.between(token, token).declare(
    Op.EntryPoint,
    Type.Void,
    'main',
    { stage: c.stage },
    [l.functions[index], ...sizes, NO_NODE].concat(used),
  );
  return l.builder.finish();
}

function lowerGlobal(l: Lowering, { node, name, type, space, access, attributes }: Variable): void {
  const { tape, c } = l;
  const op = tape.op(node);
  const kind = c.types.kindOf(c.types.baseOf(type));
  const isValue = op === Op.Override || kind === Kind.Texture || kind === Kind.Sampler;
  const hasConstant = tape.operandCount(node) > 0 && tape.folded(tape.operand(node)) !== undefined;
  const initial = hasConstant ? [l.operand(tape.operand(node))] : [];
  const goesToAll = attributes.builtin === Builtin.FragColor && c.dialect.extensions.includes('GL_EXT_draw_buffers');
  const builder = l.at(node);
  // `shared` variables start undefined (GLSL 4.60, 4.3.8).
  if (space === Space.Workgroup) builder.flags |= Flag.Unguarded;
  const held = isValue ? type : c.types.table.pointer(type, space, access);
  l.results[node] = builder.declare(op, held, name, goesToAll ? { ...attributes, allTargets: 1 } : attributes, initial);
}

function lowerFunction(l: Lowering, subroutine: Subroutine, isMain: boolean): void {
  const { builder, results } = l;
  const { index, name, token, result, precision, parameters, variables, body = [] } = subroutine;
  l.result = result;
  l.functions[index] = l.between(token, token, precision).beginFunction(name, result);
  variables.forEach(({ node, name, type }, i) => {
    const isCopied = parameters[i].direction === Access.Read;
    results[node] = l
      .at(node)
      .declare(Op.Param, isCopied ? type : builder.types.pointer(type, Space.Function, Access.ReadWrite), name);
  });
  variables.forEach(({ node, name, isWritten }, i) => {
    l.at(node);
    if (isWritten && parameters[i].direction === Access.Read) results[node] = l.local(name, results[node]);
  });
  deriveConstants(l, [...subroutine.globals, ...(isMain ? l.c.prologue.globals : [])]);
  if (isMain) lowerStatements(l, l.c.prologue.body ?? []);
  lowerStatements(l, body);
  l.between(token, token);
  if (builder.reachable) l.returnNothing();
  builder.end();
}

/**
 * Each function works out for itself what follows from specialisation constants. In a global variable it would no
 * longer be known to be uniform.
 */
function deriveConstants(l: Lowering, used: Variable[]): void {
  const { c, tape } = l;
  const needed = new Set(used.filter(({ derivation }) => derivation));
  for (const { derivation } of needed) {
    const { from, to } = derivation as Run;
    for (let node = from; node < to; node++) {
      const root = tape.operandCount(node) > 0 ? tape.operand(node) : node;
      const variable = tape.op(root) === Op.Global ? c.variables[tape.immediate(root)] : undefined;
      if (variable?.derivation) needed.add(variable);
    }
  }
  for (const { node, name, derivation } of [...needed].sort((a, b) => a.node - b.node)) {
    if (tape.folded(node) === undefined) l.results[node] = l.builder.name(l.run(derivation as Run), name);
    if (l.builder.lastNode > 2 * MAX_OPERATIONS)
      c.only(0).fail('limit', 'too much follows from specialisation constants');
  }
}
