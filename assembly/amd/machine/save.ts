// Describes the program to the host, for listings, graphs and tests. src/amd/program.ts reads these words.
import { List } from '../../support/list';
import { Vec } from './arena';
import { Instruction } from './instructions';
import { Block, program } from './program';
import { Value } from './values';

export function saveProgram(out: List): void {
  out.clear();
  out.push(program.stage);
  out.push(program.waveSize);
  out.push(program.workgroupSizeX);
  out.push(program.workgroupSizeY);
  out.push(program.workgroupSizeZ);
  out.push(program.ldsBytes);
  out.push(program.scratchBytes);
  out.push(program.wholeWaveVgprs);
  out.push(program.arguments.length);
  for (let i = 0; i < program.arguments.length; i++) {
    out.push(program.arguments[i].kind);
    out.push(program.arguments[i].index);
  }
  out.push(program.resources.length);
  for (let i = 0; i < program.resources.length; i++) {
    const resource = program.resources[i];
    out.push(resource.kind);
    out.push(resource.group);
    out.push(resource.binding);
    out.push(resource.table);
    out.push(resource.offset);
  }
  out.push(program.constantData.length);
  for (let i = 0; i < program.constantData.length; i++) out.push(program.constantData[i]);
  out.push(program.blocks.length);
  for (let i = 0; i < program.blocks.length; i++) saveBlock(out, program.blocks[i]);
}

function saveBlock(out: List, block: Block): void {
  out.push(block.kind);
  out.push(block.loopDepth);
  out.push(block.vgprs);
  out.push(block.sgprs);
  saveEdges(out, block.logicalPredecessors);
  saveEdges(out, block.logicalSuccessors);
  saveEdges(out, block.linearPredecessors);
  saveEdges(out, block.linearSuccessors);
  out.push(block.instructions.length);
  for (let i = 0; i < block.instructions.length; i++) saveInstruction(out, block.instructions[i]);
}

function saveEdges(out: List, blocks: Vec<Block>): void {
  out.push(blocks.length);
  for (let i = 0; i < blocks.length; i++) out.push(blocks[i].id);
}

function saveInstruction(out: List, instruction: Instruction): void {
  out.push(instruction.opcode);
  out.push(instruction.immediate);
  out.push(instruction.modifiers);
  out.push(instruction.parts);
  out.push(instruction.span);
  out.push(instruction.vgprs);
  out.push(instruction.sgprs);
  out.push(instruction.definitionCount);
  for (let i = 0; i < instruction.definitionCount; i++) saveValue(out, instruction.definition(i));
  out.push(instruction.operandCount);
  for (let i = 0; i < instruction.operandCount; i++) saveValue(out, instruction.operand(i));
}

function saveValue(out: List, value: Value): void {
  out.push(value.kind);
  out.push(value.bank);
  out.push(value.size);
  out.push(value.id);
  out.push(value.bits);
  out.push(value.register);
}
