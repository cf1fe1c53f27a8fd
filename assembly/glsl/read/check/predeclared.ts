// The `gl_` variables and constants. Each is declared when the source first names it.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { LIMITS, Word } from '../../../../build/generated/glsl-words';
import { int } from '../../../ir/builder';
import { composite, elements } from '../../../ir/constants';
import { Member } from '../../../ir/type-table';
import { Attribute, Builtin, FIRST_CARRIED_BUILTIN } from '../../../shared/attributes';
import { GlslQuery } from '../../../shared/glsl-reading';
import { Edition, Role, VariableDetail } from '../../../shared/glsl-words';
import { ReportKind, Takes } from '../../../shared/reading';
import { BuiltIn } from '../../../shared/spirv-grammar';
import { isVector, lanesOf, Space, Type, vectorOf } from '../../../shared/types';
import { Name } from '../../../support/names';
import { addArgument } from '../../../support/reporter';
import { askHost, edition, isEnabled, isEs, isWebGl, knowsVulkan, mayLackHighp, stage, takes } from '../dialect';
import { literalBits, parseLiteral } from '../literals';
import { kindAt, nameAt, Token, tokenAt, tokenCount } from '../tokens';
import { codeOfWord, detailOfWord, roleOf, typeOfWord } from '../words';
import { complain, focusFirst, focusOn, needExtension, reject, rejectToken, tell } from './cursor';
import { defineInterface, Entity, Meaning, Variable, WRITABLE } from './entities';
import { entityNamed, isGlName, predeclare } from './scopes';
import { addConstant, Precision } from './tape';
import { arrayType, structType } from './types';

const MOST_DRAW_BUFFERS = 8;
/** What WEBGL_draw_buffers promises. */
const LEAST_DRAW_BUFFERS = 4;
const MOST_DISTANCES = 8;
/** A shader that is wrong at the least limits is checked again at this many times as much. */
const HEADROOM = 16;

/** What a name means, builtins included. */
export function entityAt(token: Token): Entity | null {
  const name = nameAt(token);
  const entity = entityNamed(name);
  if (entity || !isGlName(name)) return entity;
  focusOn(token);
  let variable: Variable;
  if (roleOf(name) === Role.Limit) variable = limit(name);
  else if (roleOf(name) === Role.Variable) variable = stageVariable(token, name);
  else if (roleOf(name) === Role.Constant) variable = constant(name);
  else if (name >= Word.GlSubgroupEqMask && name <= Word.GlSubgroupLtMask && !isWebGl() && knowsVulkan())
    variable = subgroupMask(name);
  else if (!isWebGl()) return changetype<Entity>(reject(Message.UnsupportedName, name));
  else if (name === Word.GlDepthRange) variable = depthRange();
  else return null;
  predeclare(variable);
  return variable;
}

/** The variable that a redeclaration is about. */
export function redeclared(token: Token): Variable {
  const entity = entityAt(token);
  if (!entity || entity.meaning !== Meaning.Variable) rejectToken(token, Message.NoVariable, nameAt(token));
  return changetype<Variable>(entity);
}

function askAtFocus(query: GlslQuery, name: Name): i32 {
  return askHost(query, name, tokenAt(focusFirst).start, tokenAt(focusFirst).end);
}

function limit(name: Word): Variable {
  const type = typeOfWord(name);
  const values = LIMITS + 4 * detailOfWord(name);
  const isMore = askAtFocus(GlslQuery.IsAboveLeast, name) !== 0;
  let least = load<i32>(values + 4 * edition);
  if (name === Word.GlMaxDrawBuffers && isEnabled(Word.GlExtDrawBuffers)) least = LEAST_DRAW_BUFFERS;
  if (isMore) least = (least || 1) * HEADROOM;
  tell(ReportKind.Warning, Message.FixedLimit, name, 0, lanesOf(type));
  for (let lane = 0; lane < lanesOf(type); lane++) {
    const value = isVector(type) ? load<i32>(values + 4 * lane) : least;
    addArgument(value);
    elements.push(int(value));
  }
  const variable = new Variable(name, type, isVector(type) ? Precision.High : Precision.Medium, Space.Function);
  variable.step = addConstant(isVector(type) ? composite(type) : elements.pop());
  return variable;
}

function constant(name: Word): Variable {
  const variable = new Variable(name, Type.I32, Precision.High, Space.Function);
  variable.step = addConstant(int(detailOfWord(name)));
  return variable;
}

function subgroupMask(name: Word): Variable {
  if (!takes(Takes.Everything)) reject(Message.OnlyForSpirv, Message.Quoted, name);
  const builtin = FIRST_CARRIED_BUILTIN + BuiltIn.SubgroupEqMask + name - Word.GlSubgroupEqMask;
  return defineBuiltin(new Variable(name, vectorOf(Type.U32, 4), Precision.High, Space.Input), builtin);
}

function depthRange(): Variable {
  if (mayLackHighp) askAtFocus(GlslQuery.DepthRange, Word.GlDepthRange);
  const members: Member[] = [];
  for (let name = Word.Near; name <= Word.Diff; name++) members.push(new Member(name, Type.F32));
  const type = structType(Word.GlDepthRangeParameters, members);
  return defineBuiltin(new Variable(Word.GlDepthRange, type, Precision.None, Space.Uniform), Builtin.DepthRange);
}

function stageVariable(token: Token, name: Word): Variable {
  const detail = detailOfWord(name);
  const isInput = (detail & (1 << stage)) !== 0;
  if (!isInput && !((detail >> VariableDetail.OutputsShift) & (1 << stage))) reject(Message.NotInStage, name);
  const extension = detail >> VariableDetail.ExtensionShift;
  if (extension && isWebGl()) needExtension(extension, Message.Quoted, name);
  const builtin: Builtin = codeOfWord(name);
  const length = lengthOfBuiltin(builtin, token);
  const type = length > 0 ? arrayType(typeOfWord(name), length) : typeOfWord(name);
  const isColour = builtin === Builtin.FragColor || builtin === Builtin.FragData;
  const isMedium =
    isColour ||
    (builtin === Builtin.PointCoord && isEs) ||
    (edition === Edition.Es100 && (name === Word.GlFragCoord || name === Word.GlPointSize));
  const rival = name === Word.GlFragColor ? Word.GlFragData : Word.GlFragColor;
  if (isColour && entityNamed(rival)) complain(Message.BothColours, name, rival);
  const precision = type === Type.Bool ? Precision.None : isMedium ? Precision.Medium : Precision.High;
  return defineBuiltin(new Variable(name, type, precision, isInput ? Space.Input : Space.Output), builtin);
}

/** 0 for what is no array. An array of distances is as long as its indices need, if they are all plain numbers. */
function lengthOfBuiltin(builtin: Builtin, token: Token): i32 {
  if (builtin === Builtin.FragData) return isEnabled(Word.GlExtDrawBuffers) ? MOST_DRAW_BUFFERS : 1;
  if (builtin !== Builtin.ClipDistances && builtin !== Builtin.CullDistances)
    return i32(builtin === Builtin.SampleMask);
  let highest: u32 = 0;
  for (let at = token; at < tokenCount - 3; at++) {
    if (nameAt(at) !== nameAt(token) || kindAt(at + 2) === Word.RightBracket) continue;
    const isPlain =
      kindAt(at + 2) === Word.Number &&
      kindAt(at + 3) === Word.RightBracket &&
      parseLiteral(nameAt(at + 2)) === Type.I32;
    highest = max<u32>(highest, isPlain ? <i32>literalBits : MOST_DISTANCES);
  }
  return min<u32>(highest, MOST_DISTANCES - 1) + 1;
}

function defineBuiltin(variable: Variable, builtin: Builtin): Variable {
  variable.give(Attribute.Builtin, builtin);
  return defineInterface(variable, variable.space === Space.Output ? WRITABLE : Message.AnInput);
}
