// A function's heading and parameters, around its body.

import { isPointer } from '../../analysis/memory';
import { declares } from '../../ir/attributes';
import { firstUse, NONE, Node, next, nextUse, operand, operandCount, opOf, typeOf, userOf } from '../../ir/nodes';
import { isHandleType, spaceOf } from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { Setting } from '../../shared/settings';
import { Decoration, Spv, StorageClass } from '../../shared/spirv-grammar';
import { EntryOperand } from '../../shared/stream';
import { Space } from '../../shared/types';
import { isSet } from '../../support/settings';
import { addressTypeId, declareAddress } from './addresses';
import { writeBody } from './control-flow';
import { nameAfter } from './debug';
import { code, decorate, finishFunction, Id, NO_CONTROL, NO_ID, newId, prologue, start } from './sections';
import { pointerTypeId, typeId } from './types';
import { idOf, setId } from './values';
import { beginUses, declarePointerValue, endUses, noteUse, variableOf } from './variables';

export function writeFunction(fn: Node): void {
  beginUses(fn);
  const result = typeId(typeOf(fn));
  const signature = start(Spv.TypeFunction, result);
  for (let param = next(fn); opOf(param) === Op.Param; param = next(param)) signature.add(parameterTypeId(param));
  setId(fn, start(Spv.Function, NO_CONTROL, signature.interned()).appendTo(prologue, result, newId()));
  nameAfter(idOf(fn), fn);
  for (let param = next(fn); opOf(param) === Op.Param; param = next(param)) writeParameter(param);

  writeBody(fn, start(Spv.Label).appendTo(prologue, NO_ID, newId()));

  for (let use = firstUse(fn); use !== NONE; use = nextUse(use)) {
    if (opOf(userOf(use)) === Op.EntryPoint && !isSet(Setting.DropUnusedBindings)) mentionBindings(userOf(use));
  }
  endUses();
  code.append(prologue, 0, prologue.length);
  prologue.clear();
  finishFunction(0);
}

/** A handle is passed as a pointer to it. */
function parameterTypeId(param: Node): Id {
  if (isAddress(param)) return addressTypeId(typeOf(param));
  const type = typeId(typeOf(param));
  return isHandleType(typeOf(param)) ? pointerTypeId(StorageClass.UniformConstant, type) : type;
}

function writeParameter(param: Node): void {
  const type = typeOf(param);
  const id = start(Spv.FunctionParameter).appendTo(prologue, parameterTypeId(param), newId());
  nameAfter(id, param);
  setId(param, id);
  if (isAddress(param)) {
    decorate(id, Decoration.Aliased);
    declareAddress(param, id);
  } else if (isPointer(param) || isHandleType(type)) declarePointerValue(param, id);
}

function isAddress(param: Node): bool {
  return isPointer(param) && spaceOf(typeOf(param)) === Space.Address;
}

/** Keeps an entry point's bindings statically used where its code no longer does, each by a chain of no steps. */
function mentionBindings(entryPoint: Node): void {
  for (let i: i32 = EntryOperand.FirstGlobal; i < operandCount(entryPoint); i++) {
    const global = operand(entryPoint, i);
    const variable = variableOf(global);
    if (declares(global, Attribute.Binding) && noteUse(variable))
      start(Spv.AccessChain, variable.id).appendTo(prologue, variable.pointerType, newId());
  }
}
