// What hosts look up by name, besides entry points and overrides.
import { Stage } from '../../../assembly/shared/attributes';
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { EntryOperand } from '../../../assembly/shared/stream';
import { Kind, Space, type Type } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import type { StructType } from '../../ir/types';
import type { Identifier } from '../../text/output';
import type { ExpressionWriter } from './expressions';

interface LookedUp {
  /** The bindings, and the parameters of vertex entry points that have a location. */
  variables: NodeId[];
  /** Those in buffers and vertex inputs. */
  structs: Map<Type, StructType>;
}

export function isBinding(module: Module, global: NodeId): boolean {
  const type = module.types.get(module.type(global));
  return type.kind !== Kind.Pointer || (type.space !== Space.Private && type.space !== Space.Workgroup);
}

export function lookedUpIn(module: Module): LookedUp {
  const variables = module.nodesOf(Op.Global).filter((global) => isBinding(module, global));
  const structs: LookedUp['structs'] = new Map();
  const reach = (type: Type): void => {
    const info = module.types.get(type);
    if (info.kind === Kind.Pointer || info.kind === Kind.Array) reach(info.element);
    if (info.kind !== Kind.Struct || structs.has(type)) return;
    structs.set(type, info);
    for (const member of info.members) reach(member.type);
  };
  for (const binding of variables) reach(module.type(binding));
  for (const entryPoint of module.nodesOf(Op.EntryPoint)) {
    if (module.attributes(entryPoint).stage !== Stage.Vertex) continue;
    const fn = module.operand(entryPoint, EntryOperand.Function);
    for (let parameter = fn + 1; has(module.op(parameter), Trait.Constant | Trait.Declaration); parameter++) {
      if (module.op(parameter) !== Op.Param) continue;
      if (module.attributes(parameter).location !== undefined) variables.push(parameter);
      reach(module.type(parameter));
    }
  }
  return { variables, structs };
}

/** Of those that have been written, the ones that the source names. */
export function lookedUpIdentifiers(expressions: ExpressionWriter): Identifier[] {
  const { module, types } = expressions;
  const { variables, structs } = lookedUpIn(module);
  return [
    ...variables.map((variable) => expressions.identifierOf(variable)),
    ...[...structs.keys()].flatMap((type) => [types.identifierOf(type), ...types.membersOf(type)]),
  ].filter(({ hint, mentions }) => hint && mentions > 0);
}
