// A machine program as plain objects, for listings, graphs and tests. assembly/amd/machine/save.ts writes the words.
import type { Argument, Bank, BlockKind, Register, ResourceKind, ValueKind } from '../../assembly/amd/shared/machine';
import type { Modifier, Opcode } from '../../assembly/amd/shared/opcodes';
import type { Stage } from '../../assembly/shared/attributes';

export interface MachineValue {
  kind: ValueKind;
  bank: Bank;
  size: number;
  id: number;
  bits: number;
  register: Register;
}

export interface MachineInstruction {
  opcode: Opcode;
  immediate: number;
  modifiers: Modifier;
  /** A `Part` for each operand, in four bits each. */
  parts: number;
  span: number;
  vgprs: number;
  sgprs: number;
  definitions: MachineValue[];
  operands: MachineValue[];
}

export interface MachineBlock {
  kind: BlockKind;
  loopDepth: number;
  vgprs: number;
  sgprs: number;
  logicalPredecessors: number[];
  logicalSuccessors: number[];
  linearPredecessors: number[];
  linearSuccessors: number[];
  instructions: MachineInstruction[];
}

export interface MachineProgram {
  stage: Stage;
  waveSize: number;
  workgroupSize: [number, number, number];
  ldsBytes: number;
  scratchBytes: number;
  wholeWaveVgprs: number;
  arguments: { kind: Argument; index: number }[];
  resources: { kind: ResourceKind; group: number; binding: number; table: number; offset: number }[];
  constantData: number[];
  blocks: MachineBlock[];
}

/** Reads words one at a time, and lists that start with their length. `numbers` gives a view of such a list. */
export function wordReader(words: Int32Array) {
  let at = 0;
  const word = (): number => words[at++];
  function list<Item>(item: () => Item): Item[] {
    const items: Item[] = [];
    for (let count = word(); count > 0; count--) items.push(item());
    return items;
  }
  function numbers(): Int32Array {
    const start = at + 1;
    at = start + words[at];
    return words.subarray(start, at);
  }
  return { word, list, numbers };
}

export function decodeProgram(words: Int32Array): MachineProgram {
  const { word, list } = wordReader(words);
  const value = (): MachineValue => ({
    kind: word(),
    bank: word(),
    size: word(),
    id: word(),
    bits: word(),
    register: word(),
  });
  const instruction = (): MachineInstruction => ({
    opcode: word(),
    immediate: word(),
    modifiers: word(),
    parts: word(),
    span: word(),
    vgprs: word(),
    sgprs: word(),
    definitions: list(value),
    operands: list(value),
  });
  const block = (): MachineBlock => ({
    kind: word(),
    loopDepth: word(),
    vgprs: word(),
    sgprs: word(),
    logicalPredecessors: list(word),
    logicalSuccessors: list(word),
    linearPredecessors: list(word),
    linearSuccessors: list(word),
    instructions: list(instruction),
  });
  return {
    stage: word(),
    waveSize: word(),
    workgroupSize: [word(), word(), word()],
    ldsBytes: word(),
    scratchBytes: word(),
    wholeWaveVgprs: word(),
    arguments: list(() => ({ kind: word(), index: word() })),
    resources: list(() => ({ kind: word(), group: word(), binding: word(), table: word(), offset: word() })),
    constantData: list(word),
    blocks: list(block),
  };
}
