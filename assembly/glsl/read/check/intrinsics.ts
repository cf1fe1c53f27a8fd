// GL_EXT_spirv_intrinsics, as far as a function that is one core instruction, whose operands are all values.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { Op } from '../../../../build/generated/ops';
import { MAX_MARKED } from '../../../ir/carried';
import { Shape, shapeOf, takesOperands } from '../../../ir/carried-shapes';
import { Fact } from '../../../shared/glsl-reading';
import { Spv } from '../../../shared/spirv-grammar';
import { Access, Type } from '../../../shared/types';
import { Name } from '../../../support/names';
import { noteFact } from '../dialect';
import { nameAt, Token } from '../tokens';
import { beginCarried, demandArgument, endCarried, holdArguments, needCapability } from './carried-steps';
import { accept, advance, complain, expect, focusOn, focusSince, reject, rejectToken } from './cursor';
import { Intrinsic, Subroutine } from './entities';
import { parseInteger } from './qualifiers';
import { args, Step, stepOp } from './tape';

/** `spirv_instruction(extensions = ["SPV_..."], capabilities = [1], id = 2)` */
export function parseIntrinsic(): Intrinsic {
  const intrinsic = new Intrinsic();
  const start = advance();
  expect(Word.LeftParen);
  do {
    const token = expect(Word.Name);
    const key = nameAt(token);
    if (key !== Word.Id && key !== Word.Capabilities && key !== Word.Extensions)
      rejectToken(token, Message.UnsupportedName, key);
    expect(Word.Assign);
    if (key === Word.Id) intrinsic.opcode = parseInteger(Message.Quoted, key);
    else {
      expect(Word.LeftBracket);
      do {
        if (key === Word.Capabilities) intrinsic.capabilities.push(parseInteger(Message.Quoted, key));
        else intrinsic.extensions.push(parseQuotedName());
      } while (accept(Word.Comma));
      expect(Word.RightBracket);
    }
  } while (accept(Word.Comma));
  expect(Word.RightParen);
  focusSince(start);
  const shape = shapeOf(intrinsic.opcode);
  if (shape === Shape.None || intrinsic.capabilities.length + intrinsic.extensions.length > MAX_MARKED)
    reject(Message.UnsupportedName, Word.SpirvInstruction);
  return intrinsic;
}

/** Against Khronos's grammar, which says nothing of types. `token` is the function's name. */
export function checkIntrinsic(token: Token, callee: Subroutine, opcode: Spv): void {
  const shape = shapeOf(opcode);
  const count = callee.parameters.length;
  const hasResult = (shape & Shape.HasResult) !== 0;
  const firstLiteral = shape >> Shape.FirstLiteralShift;
  focusOn(token);
  if (hasResult !== (callee.type !== Type.Void)) complain(Message.InstructionResult, opcode, i32(hasResult));
  else if (!takesOperands(opcode, count)) complain(Message.InstructionOperands, opcode, count);
  else if (takesPointer(opcode) || (firstLiteral > 0 && count >= firstLiteral))
    complain(Message.InstructionOperand, opcode);
}

function takesPointer(opcode: Spv): bool {
  const isAtomic = opcode >= Spv.AtomicLoad && opcode <= Spv.AtomicXor;
  const isFloatAtomic = opcode === Spv.AtomicFAddEXT || opcode === Spv.AtomicFMinEXT || opcode === Spv.AtomicFMaxEXT;
  return isAtomic || isFloatAtomic || (opcode >= Spv.ImageTexelPointer && opcode <= Spv.PtrAccessChain);
}

/** GLSL has no strings, so each quote is a stray character. */
function parseQuotedName(): Name {
  expect(Word.Invalid);
  const name = nameAt(expect(Word.Name));
  expect(Word.Invalid);
  return name;
}

/** The arguments are in `args`. */
export function callIntrinsic(callee: Subroutine, intrinsic: Intrinsic): Step {
  for (let i = 0; i < intrinsic.capabilities.length; i++) needCapability(intrinsic.capabilities[i]);
  for (let i = 0; i < intrinsic.extensions.length; i++) noteFact(Fact.SpirvExtension, intrinsic.extensions[i]);
  for (let i = 0; i < args.length; i++)
    demandArgument(callee.name, i, callee.parameters[i].access === Access.Read && stepOp(args[i]) !== Op.None);
  const does = shapeOf(intrinsic.opcode) & Shape.TouchesMemory;
  beginCarried();
  holdArguments(0);
  return endCarried(
    does === Shape.Computes ? Op.Carried : does === Shape.IsCollective ? Op.CarriedCollective : Op.CarriedEffect,
    intrinsic.opcode,
    callee.type,
  );
}
