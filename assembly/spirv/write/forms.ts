// Turns an array or struct with a layout into the same without one, or back. From 1.4, SPIR-V has an instruction for
// that. Before, the value is taken apart and put together again.

import { sizeOf } from '../../ir/layout';
import { countOf, elementOf, isAggregate, kindOf } from '../../ir/type-table';
import { Spv, StorageClass } from '../../shared/spirv-grammar';
import { Kind, Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { hasVersion } from './header';
import { body, finishFunction, Id, NO_CONTROL, NO_ID, newId, perform, start } from './sections';
import { Form, pointerTypeId, typeId } from './types';
import { compute, uintId } from './values';

/** In bytes. A larger value is turned by a function of its own, with a loop for each array. */
const MAX_INLINE_SIZE = 256;

/** Those functions, by the ID of their type. */
const converters = new SideTable();

export function resetConverters(): void {
  converters.clear();
}

export function changeForm(value: Id, type: Type, from: Form, to: Form): Id {
  if (!isAggregate(type)) return value;
  const source = typeId(type, from);
  const target = typeId(type, to);
  if (source === target) return value;
  if (hasVersion(4)) return start(Spv.CopyLogical, value).yielding(target);
  if (sizeOf(type) <= MAX_INLINE_SIZE) return changeByParts(value, type, from, to);
  const signature = start(Spv.TypeFunction, target, source).interned();
  if (converters[signature] === NO_ID) converters[signature] = defineConverter(signature, type, from, to);
  return start(Spv.FunctionCall, converters[signature], value).yielding(target);
}

function changeByParts(value: Id, type: Type, from: Form, to: Form): Id {
  const whole = start(Spv.CompositeConstruct);
  for (let i = 0; i < countOf(type); i++) {
    const partType = elementOf(type, i);
    const part = start(Spv.CompositeExtract, value, i).yielding(typeId(partType, from));
    whole.add(changeForm(part, partType, from, to));
  }
  return whole.yielding(typeId(type, to));
}

function defineConverter(signature: Id, type: Type, from: Form, to: Form): Id {
  const offset = body.length;
  const id = start(Spv.Function, NO_CONTROL, signature).yielding(typeId(type, to));
  const value = start(Spv.FunctionParameter).yielding(typeId(type, from));
  perform(Spv.Label, newId());
  const isArray = kindOf(type) === Kind.Array;
  perform(Spv.ReturnValue, isArray ? changeByLoop(value, type, from, to) : changeByParts(value, type, from, to));
  finishFunction(offset);
  return id;
}

function localPointerTypeId(pointee: Type, form: Form): Id {
  return pointerTypeId(StorageClass.Function, typeId(pointee, form));
}

function declareTemporary(type: Type, form: Form): Id {
  return start(Spv.Variable, StorageClass.Function).yielding(localPointerTypeId(type, form));
}

/** Only at the top of a function, since it declares variables. */
function changeByLoop(value: Id, array: Type, from: Form, to: Form): Id {
  const source = declareTemporary(array, from);
  const target = declareTemporary(array, to);
  const counter = declareTemporary(Type.U32, Form.Value);
  const header = newId();
  const trip = newId();
  const merge = newId();
  perform(Spv.Store, source, value);
  perform(Spv.Store, counter, uintId(0));
  perform(Spv.Branch, header);

  perform(Spv.Label, header);
  const index = compute(Spv.Load, Type.U32, counter);
  const goesOn = compute(Spv.ULessThan, Type.Bool, index, uintId(countOf(array)));
  perform(Spv.LoopMerge, merge, trip, NO_CONTROL);
  perform(Spv.BranchConditional, goesOn, trip, merge);

  perform(Spv.Label, trip);
  const element = elementOf(array);
  const read = start(Spv.AccessChain, source, index).yielding(localPointerTypeId(element, from));
  const written = start(Spv.AccessChain, target, index).yielding(localPointerTypeId(element, to));
  const part = start(Spv.Load, read).yielding(typeId(element, from));
  perform(Spv.Store, written, changeForm(part, element, from, to));
  perform(Spv.Store, counter, compute(Spv.IAdd, Type.U32, index, uintId(1)));
  perform(Spv.Branch, header);

  perform(Spv.Label, merge);
  return start(Spv.Load, target).yielding(typeId(array, to));
}
