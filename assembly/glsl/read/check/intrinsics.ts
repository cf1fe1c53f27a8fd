// GL_EXT_spirv_intrinsics, as far as a function that is one core instruction, whose operands are all values.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { Op } from '../../../../build/generated/ops';
import { MAX_MARKED } from '../../../ir/carried';
import { Shape, shapeOf } from '../../../ir/carried-shapes';
import { Fact } from '../../../shared/glsl-reading';
import { Access } from '../../../shared/types';
import { Name } from '../../../support/names';
import { noteFact } from '../dialect';
import { nameAt } from '../tokens';
import { beginCarried, demandArgument, endCarried, holdArguments, needCapability } from './carried-steps';
import { accept, advance, expect, focusSince, reject, rejectToken } from './cursor';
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
