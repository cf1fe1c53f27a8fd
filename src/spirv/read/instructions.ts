// Reads one instruction that is no part of the control flow.

import { Op } from '../../../assembly/shared/ops';
import { Spv, StorageClass } from '../../../assembly/shared/spirv-grammar';
import { Flag } from '../../../assembly/shared/stream';
import { Kind, TextureFlag, Type } from '../../../assembly/shared/types';
import { mapped } from '../../ir/lists';
import type { NodeId } from '../../ir/node';
import { compute, computeExtended } from './arithmetic';
import type { Binary, Id } from './binary';
import { ImageAccess } from './images';
import { accessChain, arrayLength, atomic, barrier, demandPlainAccess, load, resolve, store, touch } from './memory';
import type { Reader, Reference } from './reader';
import { subgroupOperation, vote } from './subgroups';
import { Sort } from './types';

export function readInstruction(r: Reader): void {
  const b: Binary = r.binary;
  const { op } = b;
  switch (op) {
    case Spv.Nop:
    case Spv.Line:
    case Spv.NoLine:
      return;
    case Spv.Store:
      demandPlainAccess(r, 3);
      store(r, b.id(1), r.operand(2));
      return;
    case Spv.CopyMemory: {
      demandPlainAccess(r, 3);
      r.reference(b.id(2));
      const [pointee] = r.types.get(b.words[r.offsets[b.id(2)] + 1]).parts;
      r.expect(pointee);
      store(r, b.id(1), load(r, b.id(2), r.types.data(pointee.id)));
      return;
    }
    case Spv.ControlBarrier:
    case Spv.MemoryBarrier:
      barrier(r);
      return;
    case Spv.DemoteToHelperInvocation:
      r.out.emit(Op.Discard, Type.Void);
      return;
    case Spv.AtomicStore:
      atomic(r);
      return;
    case Spv.ImageWrite:
      new ImageAccess(r).read();
      return;
    default:
      if (b.length < 3) b.unsupported(`opcode ${op}`);
      r.out.flags = r.flagsOf(b.word(2));
      readResult(r);
      return;
  }
}

function readResult(r: Reader): void {
  const b: Binary = r.binary;
  const { op } = b;
  switch (op) {
    case Spv.Variable:
      refer(r, { root: variable(r), path: [] });
      return;
    case Spv.AccessChain:
    case Spv.InBoundsAccessChain:
      refer(r, accessChain(r));
      return;
    case Spv.Load:
      demandPlainAccess(r, 4);
      if (r.types.get(b.id(1)).sort === Sort.Handle) {
        refer(r, used(r, b.id(3)));
        return;
      }
      r.define(load(r, b.id(3), r.resultType()));
      return;
    case Spv.CopyObject:
      r.references[b.id(3)] ? refer(r, used(r, b.id(3))) : r.define(r.operand(3));
      return;
    case Spv.SampledImage:
      refer(r, { ...r.reference(b.id(3)), sampler: r.reference(b.id(4)) });
      return;
    case Spv.Image:
      refer(r, { ...r.reference(b.id(3)), sampler: undefined });
      return;
    case Spv.ArrayLength:
      r.define(arrayLength(r));
      return;
    case Spv.SubgroupAllKHR:
    case Spv.SubgroupAnyKHR:
    case Spv.SubgroupAllEqualKHR:
    case Spv.GroupNonUniformAllEqual:
      r.define(vote(r));
      return;
    case Spv.Phi:
      r.define(r.out.load(r.phiVariables[b.id(2)]));
      return;
    case Spv.Undef:
      r.define(r.out.undef(r.resultType()));
      return;
    case Spv.FunctionCall:
      call(r);
      return;
    case Spv.ExtInst:
      if (!isNonSemantic(r)) r.define(computeExtended(r, b.word(4)));
      return;
  }
  if (op >= Spv.ImageSampleImplicitLod && op <= Spv.ImageQuerySamples) new ImageAccess(r).read();
  else if (op >= Spv.AtomicLoad && op <= Spv.AtomicXor) atomic(r);
  else if (op >= Spv.GroupNonUniformElect && op <= Spv.GroupNonUniformQuadSwap) r.define(subgroupOperation(r));
  else if (op >= Spv.VectorExtractDynamic && (op <= Spv.FwidthCoarse || op === Spv.CopyLogical))
    r.define(compute(r, op, 3));
  else b.unsupported(`opcode ${op}`);
}

/** Of the `OpExtInst` in hand, which is otherwise one of `GLSL.std.450`. */
export function isNonSemantic({ binary: b, outline }: Reader): boolean {
  const set = outline.instructionSets[b.id(3)];
  if (set === 'GLSL.std.450') return false;
  // It is not semantic, but its author would miss it.
  if (!set?.startsWith('NonSemantic.') || set === 'NonSemantic.DebugPrintf')
    b.unsupported('this set of extended instructions');
  return true;
}

function refer(r: Reader, reference: Reference): void {
  r.references[r.claim(r.binary.id(2))] = reference;
}

function used(r: Reader, id: Id): Reference {
  const reference = r.reference(id);
  if (reference.root) touch(r, reference.root);
  return reference;
}

function variable(r: Reader): NodeId {
  const b: Binary = r.binary;
  const { storage, parts } = r.types.get(b.id(1));
  b.demand(storage === StorageClass.Function && r.arm === r.firstArm, 'a variable is out of place');
  const type = r.types.data(parts[0].id);
  return r.out.name(r.local(type, b.length > 4 ? r.operand(4, type) : undefined), r.nameOf(b.id(2)));
}

function call(r: Reader): void {
  const { binary: b, out } = r;
  const { node, params, globals } = r.signatures[b.id(3)];
  r.expect(b.length === 4 + params.length);
  for (const global of globals) r.globals.add(global);
  r.spend(globals.size >> 4);
  const { flags } = out;
  out.flags = Flag.None;
  // Parameters follow their function.
  const args = mapped(params, (param, i) =>
    r.references[param]
      ? pass(r, b.id(4 + i), param, out.type(node + 1 + i))
      : r.operand(4 + i, out.type(node + 1 + i)),
  );
  out.flags = flags;
  const result = out.emit(Op.Call, out.type(node), [node, ...args]);
  if (out.type(node) !== Type.Void) r.define(result);
}

/** A parameter seldom states the access of a storage texture, so it takes that of its first argument. */
function pass(r: Reader, id: Id, param: Id, type: Type): NodeId {
  const { out, foresight } = r;
  const reference = r.reference(id);
  if (reference.sampler) r.binary.unsupported('passing a texture that has been joined with a sampler');
  const node = resolve(r, reference);
  const info = out.types.get(out.type(node));
  if (out.type(node) === type) return node;
  r.expect(
    info.kind === Kind.Texture &&
      info.flags & TextureFlag.Storage &&
      r.types.withAccess(type, info.access) === out.type(node),
  );
  if (foresight.isComplete && param in foresight.access)
    r.binary.unsupported('passing storage textures of two kinds of access');
  foresight.access[param] = info.access;
  foresight.isComplete = false;
  return node;
}
