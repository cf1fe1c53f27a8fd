// Turns a shader that has passed the checker into IR.
import { Stage } from '../../../../assembly/shared/attributes';
import { Op } from '../../../../assembly/shared/ops';
import { Access, Kind, Space, Type } from '../../../../assembly/shared/types';
import type { Module } from '../../../ir/module';
import { NO_NODE } from '../../../ir/node';
import { apiOf } from '../check/api';
import type { Checker } from '../check/checker';
import type { Subroutine, Variable } from '../program';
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
    if ((isInterface || isUsed[node]) && c.tape.folded(node) === undefined) lowerGlobal(l, variable);
  }
  for (const subroutine of functions) lowerFunction(l, subroutine, subroutine === functions.at(-1));

  const [{ index, token }] = functions.slice(-1);
  const sizeOf = (axis: number) =>
    c.workgroupSize[axis] ? l.operand(c.workgroupSize[axis]) : l.builder.constant(Type.U32, 1);
  const sizes = [0, 1, 2].map((axis) => (c.stage === Stage.Compute ? sizeOf(axis) : NO_NODE));
  const used = c.globals
    .filter(({ node }) => isUsed[node] && c.tape.op(node) === Op.Global && l.results[node])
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
  l.results[node] = l
    .at(node)
    .declare(op, isValue ? type : c.types.table.pointer(type, space, access), name, attributes, initial);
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
  if (isMain) lowerStatements(l, l.c.prologue.body ?? []);
  lowerStatements(l, body);
  l.between(token, token);
  if (builder.reachable) l.returnNothing();
  builder.end();
}
