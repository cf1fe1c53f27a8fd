// Turns an array or struct with a layout into the same without one, or back. From 1.4, SPIR-V has an instruction for it.

import { Spv, StorageClass } from '../../../assembly/shared/spirv-grammar';
import { Kind, Type } from '../../../assembly/shared/types';
import { listOf } from '../../ir/lists';
import { type Id, NO_CONTROL, Section } from './binary';
import type { Form } from './types';
import type { Writer } from './writer';

/** In bytes. A larger value is turned by a function of its own, with a loop for each array. */
const MAX_INLINE_SIZE = 256;

export function reform(w: Writer, value: Id, type: Type, from: Form, to: Form): Id {
  const [source, target] = [w.types.of(type, from), w.types.of(type, to)];
  if (source === target) return value;
  if (w.binary.minorVersion >= 4) return w.typed(Spv.CopyLogical, target, [value]);
  if (w.module.types.sizeOf(type) <= MAX_INLINE_SIZE) return byParts(w, value, type, from, to);
  const signature = w.binary.intern(Spv.TypeFunction, 0, [target, source]);
  w.reformers[signature] ??= defineReformer(w, signature, type, from, to);
  return w.typed(Spv.FunctionCall, target, [w.reformers[signature], value]);
}

function byParts(w: Writer, value: Id, type: Type, from: Form, to: Form): Id {
  const { types } = w.module;
  const parts = listOf(types.countOf(type), (i) => {
    const part = types.elementOf(type, i);
    return reform(w, w.typed(Spv.CompositeExtract, w.types.of(part, from), [value, i]), part, from, to);
  });
  return w.typed(Spv.CompositeConstruct, w.types.of(type, to), parts);
}

function defineReformer(w: Writer, signature: Id, type: Type, from: Form, to: Form): Id {
  const { body: outer } = w;
  w.body = new Section();
  const id = w.typed(Spv.Function, w.types.of(type, to), [NO_CONTROL, signature]);
  const value = w.typed(Spv.FunctionParameter, w.types.of(type, from), []);
  w.body.add(Spv.Label, [w.binary.newId()]);
  const isArray = w.module.types.get(type).kind === Kind.Array;
  w.body.add(Spv.ReturnValue, [(isArray ? byLoop : byParts)(w, value, type, from, to)]);
  w.body.add(Spv.FunctionEnd, []);
  w.binary.code.push(w.body);
  w.body = outer;
  return id;
}

/** Only at the top of a function, since it declares variables. */
function byLoop(w: Writer, value: Id, type: Type, from: Form, to: Form): Id {
  const { body, types } = w;
  const element = w.module.types.elementOf(type);
  const pointerTo = (pointee: Type, form?: Form): Id => types.pointer(StorageClass.Function, types.of(pointee, form));
  const [source, target, counter] = [pointerTo(type, from), pointerTo(type, to), pointerTo(Type.U32)].map((pointer) =>
    w.typed(Spv.Variable, pointer, [StorageClass.Function]),
  );
  const [header, turn, merge] = listOf(3, () => w.binary.newId());
  body.add(Spv.Store, [source, value]);
  body.add(Spv.Store, [counter, w.int(0)]);
  body.add(Spv.Branch, [header]);

  body.add(Spv.Label, [header]);
  const index = w.value(Spv.Load, Type.U32, counter);
  const goesOn = w.value(Spv.ULessThan, Type.Bool, index, w.int(w.module.types.countOf(type)));
  body.add(Spv.LoopMerge, [merge, turn, NO_CONTROL]);
  body.add(Spv.BranchConditional, [goesOn, turn, merge]);

  body.add(Spv.Label, [turn]);
  const placeIn = (array: Id, form: Form): Id => w.typed(Spv.AccessChain, pointerTo(element, form), [array, index]);
  const part = w.typed(Spv.Load, types.of(element, from), [placeIn(source, from)]);
  body.add(Spv.Store, [placeIn(target, to), reform(w, part, element, from, to)]);
  body.add(Spv.Store, [counter, w.value(Spv.IAdd, Type.U32, index, w.int(1))]);
  body.add(Spv.Branch, [header]);

  body.add(Spv.Label, [merge]);
  return w.typed(Spv.Load, types.of(type, to), [target]);
}
