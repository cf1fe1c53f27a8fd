import { Op } from '../../assembly/shared/ops';
import { Flag } from '../../assembly/shared/stream';
import { Kind, Type } from '../../assembly/shared/types';
import type { Attributes } from '../ir/attributes';
import type { NodeId } from '../ir/node';
import type { Rewriter } from './rewriter';

/** How a target that has variables for inputs and outputs reads and writes one. */
export interface StageAccess {
  /** Runs first. */
  prepare?(): void;
  read(name: string, type: Type, attributes: Readonly<Attributes>): NodeId;
  write(name: string, value: NodeId, attributes: Readonly<Attributes>): void;
}

/** Emits a function without parameters or result that runs a WGSL entry point's function, which has been copied. */
export function wrapEntryPoint(rewriter: Rewriter, fn: NodeId, access: StageAccess): NodeId {
  const { module, out } = rewriter;
  const membersOf = (type: Type) => {
    const info = out.types.get(type);
    return info.kind === Kind.Struct ? info.members : undefined;
  };
  out.flags = Flag.None;
  out.span = module.span(fn);
  const wrapper = out.declare(Op.Function, Type.Void, module.name(fn));
  access.prepare?.();
  const args: NodeId[] = [];
  for (let param = fn + 1; module.op(param) === Op.Param; param++) {
    const type = module.type(param);
    const members = membersOf(type);
    out.span = module.span(param);
    args.push(
      members
        ? out.construct(type, (i) => access.read(members[i].name, members[i].type, members[i].attributes))
        : access.read(module.name(param), type, module.attributes(param)),
    );
  }
  out.span = module.span(fn);
  const result = out.emit(Op.Call, module.type(fn), [rewriter.copyOf(fn), ...args]);
  const members = membersOf(module.type(fn));
  for (const [i, { name, attributes }] of members?.entries() ?? [])
    access.write(name, out.extract(result, i), attributes);
  if (!members && module.type(fn) !== Type.Void) access.write('result', result, module.attributes(fn));
  out.endFunction();
  return wrapper;
}
