// Reads an instruction that the IR has no operation for, so that the writer can put it back: see ir/carried.ts.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { gathered, uint } from '../../ir/builder';
import { carriedUnary, emitCarried, isHeldJointly, MAX_MARKED } from '../../ir/carried';
import { Shape, shapeOf } from '../../ir/carried-shapes';
import { undefOf } from '../../ir/constants';
import { NONE, Node, typeOf } from '../../ir/nodes';
import { dimensionOf, elementOf, isHandleType, kindOf, textureFlagsOf, textureOf } from '../../ir/type-table';
import { Op } from '../../shared/ops';
import { Spv, Std450 } from '../../shared/spirv-grammar';
import { Kind, TextureFlag, Type } from '../../shared/types';
import { at, demand, expect, length, opcode, rejectOpcode, word } from './binary';
import { Entity, entityAt, Reference, Routine, Sort, TypeEntry } from './entities';
import { isLiteral } from './literal-operands';
import { isAddress, referenceFor, resolve, useAll } from './references';
import { takesEverything } from './support';
import { hasCarriedTypes } from './types';
import {
  dataType,
  declaredTypeOf,
  define,
  defineReference,
  resultType,
  routineInHand,
  typeAt,
  valueFor,
} from './values';

const OPS: Op[] = [Op.None, Op.Carried, Op.CarriedCollective, Op.CarriedEffect];

/** The instruction in hand. `shape` is for one that the grammar's table leaves out. */
export function carry(shape: Shape = shapeOf(opcode)): void {
  if (shape === Shape.None || !takesEverything()) rejectOpcode(opcode);
  if (!(shape & Shape.HasResult)) emitAsItIs(opcode, shape, 1, Type.Void);
  else if (typeAt(1).sort === Sort.Pointer || typeAt(1).sort === Sort.Handle) defineReference(remadeReference());
  else define(emitAsItIs(opcode, shape, 3, resultType()));
}

/** A pointer or a handle never leaves its arm, so the instruction that gives one is read again at each use. */
function remadeReference(): Reference {
  // Any other might depend on where it stands.
  if (opcode !== Spv.ImageTexelPointer && opcode !== Spv.ConvertUToAccelerationStructureKHR) rejectOpcode(opcode);
  const reference = new Reference(NONE);
  reference.source = at;
  return reference;
}

/** With the words from `first` on as its operands, after any `earlier` ones that are gathered already. */
export function emitAsItIs(code: Spv, shape: Shape, first: i32, type: Type, earlier: i32 = 0, marks: i32 = 0): Node {
  let op = OPS[shape & Shape.TouchesMemory];
  for (let i = first; i < length; i++) {
    let isMarked = isLiteral(shape, first, i);
    if (isMarked) gathered.push(uint(word(i)));
    else isMarked = gatherOperand(entityAt(i));
    const place = earlier + i - first;
    demand(!isMarked || place < MAX_MARKED, Message.Opcode, code);
    marks |= i32(isMarked) << place;
    if (op === Op.Carried && routineInHand !== null && !isMarked && isHeldJointly(typeOf(gathered.top())))
      op = Op.CarriedCollective;
  }
  if (op === Op.Carried && routineInHand !== null && isHeldJointly(type)) op = Op.CarriedCollective;
  return emitCarried(op, code, type, earlier + length - first, marks);
}

/** Gives whether the operand has to be marked. */
function gatherOperand(entity: Entity): bool {
  if (entity.type !== null) {
    gathered.push(undefOf(dataType(entity.type as TypeEntry)));
    return true;
  }
  if (entity.routine !== null) {
    const callee = entity.routine as Routine;
    demand(callee.node !== NONE && callee !== routineInHand && callee.isCallback, Message.NotValue, entity.id);
    useAll(callee.globals);
    gathered.push(callee.node);
    return false;
  }
  if (entity.reference === null && !isAddress(entity)) {
    gathered.push(valueFor(entity));
    return false;
  }
  const node = resolve(referenceFor(entity));
  const declared = declaredTypeOf(entity);
  const isPointerToHandle = declared.sort === Sort.Pointer && isHandleType(typeOf(node));
  gathered.push(
    declared.sort === Sort.Handle && kindOf(typeOf(node)) === Kind.Texture
      ? imageAs(declared.type, node, entity)
      : node,
  );
  return isPointerToHandle;
}

/** The reader sees through the instructions that join a texture with a sampler and part them, so they are made again. */
function imageAs(wanted: Type, texture: Node, entity: Entity): Node {
  const sampler = entity.sampler;
  if (sampler !== null) {
    gathered.push(texture);
    gathered.push(resolve(sampler));
    return emitCarried(Op.Carried, Spv.SampledImage, withFlags(typeOf(texture), TextureFlag.Combined), 2);
  }
  const isParted = textureFlagsOf(typeOf(texture)) & ~textureFlagsOf(wanted) & TextureFlag.Combined;
  return isParted ? carriedUnary(Spv.Image, wanted, texture) : texture;
}

function withFlags(texture: Type, flags: TextureFlag): Type {
  expect(kindOf(texture) === Kind.Texture);
  return textureOf(elementOf(texture), dimensionOf(texture), textureFlagsOf(texture) | flags);
}

/** Whether the instruction in hand, which has a result, gives or takes a value that only carried instructions can. */
export function involvesCarriedType(): bool {
  if (!hasCarriedTypes) return false;
  const shape = shapeOf(opcode);
  let isInvolved = typeAt(1).isCarried;
  for (let i = opcode === Spv.ExtInst ? 5 : 3; i < length && !isInvolved; i++) {
    if (isLiteral(shape, 3, i)) continue;
    const entity = entityAt(i);
    isInvolved = entity.at !== 0 && entity.type === null && declaredTypeOf(entity).isCarried;
  }
  return isInvolved;
}

/** The `OpExtInst` in hand, which is one of `GLSL.std.450`. */
export function carryExtended(): void {
  if (!takesEverything()) rejectOpcode(opcode);
  const interpolates = word(4) >= Std450.InterpolateAtCentroid && word(4) <= Std450.InterpolateAtOffset;
  gathered.push(uint(word(4)));
  define(emitAsItIs(opcode, interpolates ? Shape.IsCollective : Shape.Computes, 5, resultType(), 1, 1));
}
