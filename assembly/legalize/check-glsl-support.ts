// Refuses the stages, variables, types and operations that GLSL ES lacks, and that no other legaliser has replaced.
// A variable that the source never uses is dropped instead.

import {
  attributesOfLooseMember,
  builtinVariableName,
  countsAsZero,
  declaredTypeOf,
  endOfCoordinates,
  hasLooseMembers,
  isEs100,
  isInputOrOutput,
  isUniformBlock,
  isVertexShader,
  levelOfLookup,
  Need,
  needOf,
  Qualifiers,
  qualifiersOfVarying,
  soleEntryPoint,
  spaceOfGlobal,
} from '../analysis/glsl-interface';
import { findLiveNodes, isLive } from '../analysis/liveness';
import { Attributes, attributeOf, attributesOf, declared, declares } from '../ir/attributes';
import { remove } from '../ir/edit';
import { refuse } from '../ir/findings';
import { is, isUsed, NONE, Node, nameOf, next, operand, operandCount, opOf, typeOf } from '../ir/nodes';
import { targetHasOperation } from '../ir/signatures';
import {
  countOf,
  dimensionOf,
  elementOf,
  innermostOf,
  isAggregate,
  kindOf,
  textureFlagsOf,
  typeLimit,
} from '../ir/type-table';
import { Attribute, Stage } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { GlslProblem, Lack } from '../shared/problems/glsl';
import { Dimension, Kind, Space, scalarOf, TextureFlag, Type } from '../shared/types';
import { SideTable } from '../support/side-table';
import { forgetStd140, isStd140, MatrixOrder } from './std140';

/** By type, what it holds that GLSL ES lacks. */
const lacks = new SideTable();
/** By type, whether it is a sampler, holds one or points to one. */
const holdsSampler = new SideTable();

let isVertex: bool = false;

export function checkGlslSupport(): bool {
  const entryPoint = soleEntryPoint();
  if (declared(entryPoint, Attribute.Stage) === Stage.Compute) refuse(GlslProblem.ComputeShader, entryPoint);
  isVertex = isVertexShader();
  findLiveNodes();
  findLacksOfTypes();
  forgetStd140();
  let progress: bool = false;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (opOf(node) === Op.Global) progress = checkGlobal(node) || progress;
    else if (opOf(node) === Op.Override && isUsed(node)) refuse(GlslProblem.Override, node, nameOf(node));
    else if (isLive(node) || opOf(node) === Op.Param) checkInstruction(node);
  }
  return progress;
}

function forbid(lack: Lack, node: Node): void {
  if (lack !== Lack.None) refuse(GlslProblem.Lacks, node, lack);
}

// Types.

function lackIn(type: Type): Lack {
  return scalarOf(type) === Type.F16 ? Lack.Halves : lacks[type];
}

/** A type's parts have lower IDs than it does. */
function findLacksOfTypes(): void {
  for (let type: Type = Type.FirstInTable; type < typeLimit(); type++) {
    const kind = kindOf(type);
    let lack = Lack.None;
    if (kind === Kind.Texture) lack = lackOfTexture(type);
    else if (kind === Kind.Sampler) lack = Lack.SeparateSamplers;
    else if (kind === Kind.Atomic) lack = Lack.Atomics;
    else if (kind === Kind.Array && countOf(type) === 0) lack = Lack.OpenArrays;
    const parts = kind === Kind.Struct ? countOf(type) : 1;
    for (let i = 0; i < parts && lack === Lack.None; i++) lack = lackIn(elementOf(type, i));
    lacks[type] = lack;
    holdsSampler[type] = i32(kind === Kind.Texture);
    for (let i = 0; i < parts; i++) holdsSampler[type] |= holdsSampler[elementOf(type, i)];
  }
}

function lackOfTexture(texture: Type): Lack {
  const flags = textureFlagsOf(texture);
  if (flags & TextureFlag.Storage) return Lack.StorageTextures;
  if (flags & TextureFlag.Multisampled) return Lack.MultisampledTextures;
  if (!(flags & TextureFlag.Combined)) return Lack.SeparateTextures;
  if (dimensionOf(texture) === Dimension.D1) return Lack.OneDimensionalTextures;
  return flags & TextureFlag.Arrayed && dimensionOf(texture) !== Dimension.D2 ? Lack.CubeArrays : Lack.None;
}

// Globals.

/** Returns whether it has dropped the global. */
function checkGlobal(global: Node): bool {
  const need = needOf(global, isLive(global));
  if (need === Need.No) return false;
  const space = spaceOfGlobal(global);
  if (declares(global, Attribute.Builtin)) {
    const builtin = declared(global, Attribute.Builtin);
    if (builtinVariableName(builtin, false).length === 0)
      refuse(GlslProblem.LacksBuiltin, global, builtin, nameOf(global));
    return false;
  }
  const hasSpace = space === Space.Private || space === Space.Uniform || isInputOrOutput(global);
  const lack = lackOfGlobal(global);
  if (hasSpace && lack === Lack.None) return false;
  // Code that is never written may still name it.
  if (need === Need.IfReadable && !isUsed(global)) remove(global);
  else if (hasSpace) forbid(lack, global);
  else refuse(GlslProblem.LacksSpace, global, space);
  return true;
}

function lackOfGlobal(global: Node): Lack {
  const type = declaredTypeOf(global);
  if (lackIn(type) !== Lack.None) return lackIn(type);
  if (isUniformBlock(global)) return isStd140(innermostOf(type), MatrixOrder.Any) ? Lack.None : Lack.OtherLayouts;
  if (!isInputOrOutput(global)) return Lack.None;
  const isOutput = spaceOfGlobal(global) === Space.Output;
  if (!hasLooseMembers(global)) return lackOfPort(type, attributesOf(global), isOutput);
  let lack = Lack.None;
  for (let i = 0; i < countOf(type) && lack === Lack.None; i++)
    lack = lackOfPort(elementOf(type, i), attributesOfLooseMember(global, i), isOutput);
  return lack;
}

/** GLSL ES 3.00, sections 4.3.4 and 4.3.6: a varying may be an array or a struct of plain types, and a colour an array. */
function lackOfPort(type: Type, attributes: Attributes, isOutput: bool): Lack {
  const isVarying = isOutput === isVertex;
  const isArray = kindOf(type) === Kind.Array;
  if (isAggregate(type)) {
    if (!isVarying && !(isOutput && isArray)) return Lack.InterfaceType;
    for (let i = isArray ? 0 : countOf(type) - 1; i >= 0; i--)
      if (isAggregate(elementOf(type, i))) return Lack.InterfaceType;
  }
  if (attributeOf(attributes, Attribute.BlendSource) !== 0) return Lack.SecondBlendSource;
  const qualifiers = isVarying ? qualifiersOfVarying(type, attributes) : Qualifiers.None;
  if (qualifiers & Qualifiers.Missing) return Lack.Interpolation;
  return qualifiers & Qualifiers.Mixed ? Lack.MixedInterpolation : Lack.None;
}

// Instructions.

function checkInstruction(node: Node): void {
  const op = opOf(node);
  forbid(lackIn(typeOf(node)), node);
  for (let i = 0; i < operandCount(node); i++) forbid(lackIn(typeOf(operand(node, i))), node);
  if (is(node, Trait.Synchronizes)) forbid(is(node, Trait.Atomic) ? Lack.Atomics : Lack.Barriers, node);
  const first = operandCount(node) > 0 ? operand(node, 0) : NONE;
  if (is(node, Trait.Calculates | Trait.Texture) && !targetHasOperation(op, typeOf(first)))
    refuse(GlslProblem.LacksOperation, node, op);
  if (is(node, Trait.Compares) && !hasComparison(node)) forbid(Lack.Comparison, node);
  if ((op === Op.Element || op === Op.Index) && opOf(operand(node, 1)) !== Op.Const && !isEs100())
    forbid(lackOfIndexInto(first), node);
}

/** GLSL ES 3.00, sections 4.1.7, 4.3.6 and 4.3.7, allows these only constant indices. */
function lackOfIndexInto(array: Node): Lack {
  if (holdsSampler[typeOf(array)]) return Lack.IndexedSamplers;
  if (opOf(array) !== Op.Global) return Lack.None;
  if (isUniformBlock(array)) return Lack.IndexedBlocks;
  return spaceOfGlobal(array) === Space.Output && !isVertex ? Lack.IndexedOutput : Lack.None;
}

/** Section 8.8 gives cube and array shadow samplers no `textureLod`, and arrays no bias and no `textureOffset`. */
function hasComparison(lookup: Node): bool {
  const texture = typeOf(operand(lookup, 0));
  const isArrayed = (textureFlagsOf(texture) & TextureFlag.Arrayed) !== 0;
  const level = levelOfLookup(lookup);
  // The writer has other ways to ask for level 0.
  if (level !== NONE) return countsAsZero(level) || !(isArrayed || dimensionOf(texture) === Dimension.Cube);
  return !(isArrayed && is(lookup, Trait.Derivative) && operandCount(lookup) > endOfCoordinates(lookup));
}
