// What the writer knows of each variable, and which of the global ones each function uses. An entry point has to list
// those, and a binding that nothing uses drops out of a layout that is derived from the shader.

import { isPointer } from '../../analysis/memory';
import { NONE, Node, typeOf } from '../../ir/nodes';
import { spaceOf } from '../../ir/type-table';
import { Spv, StorageClass } from '../../shared/spirv-grammar';
import { storageClassOf } from '../../shared/spirv-tables';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { declarations, Id, NO_ID, newId, OMITTED, prologue, start } from './sections';
import { Form, formIn, pointerTypeId } from './types';

/** A variable, or a parameter that points to one. A texture or sampler is held in a variable too. */
export class Variable {
  id: Id = NO_ID;
  pointerType: Id = NO_ID;
  /** If it is a block or an array of them, the block's type, which is not the one that `typeId` gives. */
  blockType: Id = NO_ID;
  isArrayOfBlocks: bool = false;
  /** Its block is a struct that the IR does not have, with the IR's variable as its one member. */
  isWrapped: bool = false;
  /** It is an element of an array that has no type, and its first index counts such elements. */
  isElement: bool = false;
  /** The last function that used it, or entry point that listed it. */
  lastUser: Node = NONE;
  readonly form: Form;

  constructor(readonly storage: StorageClass) {
    this.form = formIn(storage);
  }
}

/** By node, the address of its `Variable`. A constant has one if it is indexed at run time. */
const variables = new SideTable();
/** The global variables of one function after those of another, each ended by a 0. */
const used = new List();
/** By function, where its variables start in `used`. */
const firstUsed = new SideTable();
/** By function, the last one that called it. */
const lastCaller = new SideTable();
export let functionInHand: Node = NONE;

export function resetVariables(): void {
  variables.clear();
  used.clear();
  firstUsed.clear();
  lastCaller.clear();
}

export function hasVariable(node: Node): bool {
  return variables[node] !== 0;
}

export function variableOf(node: Node): Variable {
  return changetype<Variable>(variables[node]);
}

export function setVariable(node: Node, variable: Variable): void {
  variables[node] = changetype<i32>(variable);
}

/** A global variable goes among the declarations, and a local one in the prologue of the function in hand. */
export function declareVariable(variable: Variable, pointee: Id, initial: Id = OMITTED): Variable {
  const storage = variable.storage;
  variable.pointerType = pointerTypeId(storage, pointee);
  const section = storage === StorageClass.Function ? prologue : declarations;
  variable.id = start(Spv.Variable, storage, initial).appendTo(section, variable.pointerType, newId());
  return variable;
}

/** For a pointer that an instruction or a parameter gives. */
export function declarePointerValue(pointer: Node, id: Id): Variable {
  const variable = new Variable(
    isPointer(pointer) ? storageClassOf(spaceOf(typeOf(pointer))) : StorageClass.UniformConstant,
  );
  variable.id = id;
  setVariable(pointer, variable);
  return variable;
}

export function beginUses(fn: Node): void {
  functionInHand = fn;
  firstUsed[fn] = used.length;
}

export function endUses(): void {
  used.push(0);
}

/** Notes that the function in hand uses a global variable, and returns whether that is news. */
export function noteUse(variable: Variable): bool {
  if (variable.lastUser === functionInHand) return false;
  variable.lastUser = functionInHand;
  used.push(changetype<i32>(variable));
  return true;
}

/** A function uses what those that it calls do. */
export function noteCall(callee: Node): void {
  if (lastCaller[callee] === functionInHand) return;
  lastCaller[callee] = functionInHand;
  for (let i = 0; usesMoreThan(callee, i); i++) noteUse(usedVariable(callee, i));
}

/** For counting up from 0 through the variables of a function that is finished. */
export function usesMoreThan(fn: Node, count: i32): bool {
  return used[firstUsed[fn] + count] !== 0;
}

export function usedVariable(fn: Node, index: i32): Variable {
  return changetype<Variable>(used[firstUsed[fn] + index]);
}
