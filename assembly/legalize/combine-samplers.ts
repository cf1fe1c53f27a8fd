// Makes one combined sampler of each texture and each sampler that it is used with, and gives its lookups GLSL's
// operands. A pair that a function gets wholly or partly from its callers becomes one of its first parameters. It
// expects arrays of the handles to have been split.

import { declares } from '../ir/attributes';
import { before, declaration, imitate, useFlags } from '../ir/builder';
import { nextAtModuleLevel } from '../ir/control-flow';
import { remove } from '../ir/edit';
import { refuse } from '../ir/findings';
import {
  appendOperand,
  is,
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  setName,
  setOperand,
  truncateOperands,
  typeOf,
} from '../ir/nodes';
import { accessOf, dimensionOf, elementOf, formatOf, textureFlagsOf, textureOf } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { Placed } from '../shared/placements';
import { ResourceProblem } from '../shared/problems/resources';
import { Flag, FORMAT_SHIFT } from '../shared/stream';
import { Dimension, TextureFlag, Type } from '../shared/types';
import { List } from '../support/list';
import { draft, Name, NO_NAME } from '../support/names';
import { SideTable } from '../support/side-table';
import { TupleTable } from '../support/tuple-table';
import { beginGlslNames, claimGlslName, claimUniformName } from './claim-glsl-names';
import { fitLookupToGlsl } from './glsl-lookups';
import { listInstead, tidyLists } from './listed-globals';
import { demandRoom, isHandle, isSeparateHandle, isTextureWith, noteBinding } from './resources';

let keepsNames: bool = false;
/** The textures and samplers that go, and the globals that come. */
const replaced = new List();
const newGlobals = new List();
/** By texture, sampler and whether it compares, the combined sampler. A texture on its own has `NONE` for a sampler. */
const pairs = new TupleTable();
/** By combined sampler, its halves. */
const textures = new SideTable();
const samplers = new SideTable();
/** By global texture, its first combined sampler that does not compare. */
const plainPairs = new SideTable();
/** By parameter that goes, its operand in a call. */
const operandIndices = new SideTable();
const passed = new List();
let currentFunction: Node = NONE;
/** The new parameters go before it. */
let firstOldParam: Node = NONE;

/** Every texture is replaced, by uniforms with the stage in their names. */
export function combineSamplers(): bool {
  return combine(false);
}

/** For a shader whose hosts go by its names. What is combined already stays as it is. */
export function combineNamedSamplers(): bool {
  return combine(true);
}

function combine(byName: bool): bool {
  keepsNames = byName;
  if (!declaresAnyToReplace()) return false;
  beginGlslNames();
  replaced.clear();
  newGlobals.clear();
  pairs.clear();
  textures.clear();
  samplers.clear();
  plainPairs.clear();
  for (let node = next(NONE), index = 0; node !== NONE; node = next(node), index++) {
    if (opOf(node) === Op.Function) {
      currentFunction = node;
      firstOldParam = next(node);
      index = 0;
    } else if (opOf(node) === Op.Call) passPairs(node);
    else if (is(node, Trait.Texture) && isReplaced(operand(node, 0))) rewriteLookup(node);
    else if (isReplaced(node)) {
      if (!is(node, Trait.Declaration)) refuse(ResourceProblem.SeparateInStruct, node);
      operandIndices[node] = index;
      replaced.push(node);
    }
  }
  if (byName) nameAfterTextures();
  else for (let i = 0; i < newGlobals.length; i++) publish(newGlobals[i], claimUniformName(textures[newGlobals[i]]));
  for (let i = 0; i < replaced.length; i++) remove(replaced[i]);
  tidyLists();
  return true;
}

function isReplaced(node: Node): bool {
  return keepsNames ? isSeparateHandle(typeOf(node)) : isHandle(node);
}

function declaresAnyToReplace(): bool {
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) if (isReplaced(node)) return true;
  return false;
}

function isShadow(combined: Node): bool {
  return isTextureWith(typeOf(combined), TextureFlag.Depth);
}

function combinedFor(texture: Node, sampler: Node, compares: bool): Node {
  const row = pairs.rowOf(texture, sampler, i32(compares));
  if (pairs[row] !== NONE) return pairs[row];
  const isPassed = opOf(texture) === Op.Param || opOf(sampler) === Op.Param;
  // A texture on its own needs no texture unit of its own, if it has one with a sampler anyway.
  const mayShare = !isPassed && !compares;
  let combined = mayShare ? plainPairs[texture] : NONE;
  if (combined === NONE || (sampler !== NONE && samplers[combined] !== NONE))
    combined = declareCombined(texture, compares, isPassed);
  if (mayShare && plainPairs[texture] === NONE) plainPairs[texture] = combined;
  if (sampler !== NONE) samplers[combined] = sampler;
  pairs[row] = combined;
  return combined;
}

function declareCombined(texture: Node, compares: bool, isPassed: bool): Node {
  demandRoom(texture);
  before(isPassed ? firstOldParam : currentFunction);
  imitate(texture);
  // A lookup in GLSL has the precision of its sampler. Only GLSL's own textures promise that of their lookups.
  if (!keepsNames) useFlags(Flag.None);
  const combined = declaration(isPassed ? Op.Param : Op.Global, combinedTypeOf(texture, compares), nameOf(texture));
  textures[combined] = texture;
  if (!isPassed) {
    newGlobals.push(combined);
    listInstead(combined, texture);
  }
  return combined;
}

/** GLSL ES 3.00, 4.1, has 2D, 3D and cube samplers, and arrays of 2D layers. */
function combinedTypeOf(texture: Node, compares: bool): Type {
  const type = typeOf(texture);
  const dimension = dimensionOf(type);
  const flags = textureFlagsOf(type);
  const hasShape = flags & TextureFlag.Arrayed ? dimension === Dimension.D2 : dimension !== Dimension.D1;
  if (!hasShape || flags & (TextureFlag.Multisampled | TextureFlag.Storage)) {
    const detail = (flags & ~TextureFlag.Combined) | (formatOf(type) << FORMAT_SHIFT);
    refuse(ResourceProblem.MissingTexture, texture, elementOf(type), dimension, detail, accessOf(type));
  }
  const kept = TextureFlag.Combined | (flags & TextureFlag.Arrayed);
  return textureOf(elementOf(type), dimension, compares ? kept | TextureFlag.Depth : kept);
}

/** What a handle of the callee is to the caller. */
function seenFrom(call: Node, handle: Node): Node {
  return opOf(handle) === Op.Param ? operand(call, operandIndices[handle]) : handle;
}

function passPairs(call: Node): void {
  passed.clear();
  for (let param = next(operand(call, 0)); textures[param] !== NONE; param = next(param))
    passed.push(combinedFor(seenFrom(call, textures[param]), seenFrom(call, samplers[param]), isShadow(param)));
  for (let i = 1; i < operandCount(call); i++) if (!isReplaced(operand(call, i))) passed.push(operand(call, i));
  truncateOperands(call, 1);
  for (let i = 0; i < passed.length; i++) appendOperand(call, passed[i]);
}

function rewriteLookup(lookup: Node): void {
  const op = opOf(lookup);
  if (op === Op.TextureGather || op === Op.TextureGatherCompare || op === Op.TextureNumLevels)
    refuse(ResourceProblem.MissingLookup, lookup, op);
  const texture = operand(lookup, 0);
  const samples = is(lookup, Trait.Samples);
  const combined = combinedFor(texture, samples ? operand(lookup, 1) : NONE, is(lookup, Trait.Compares));
  setOperand(lookup, 0, combined);
  if (samples) setOperand(lookup, 1, combined);
  fitLookupToGlsl(lookup, typeOf(texture));
}

/** By texture's name, the combined sampler that keeps it. */
const heirs = new SideTable();
/** By the names of the halves and whether it compares. Linked stages have to agree on these. */
const pairNames = new TupleTable();

/** The first pair of a texture keeps its name, and each other gets the sampler's after it. */
function nameAfterTextures(): void {
  heirs.clear();
  pairNames.clear();
  for (let i = 0; i < newGlobals.length; i++) if (samplers[newGlobals[i]] !== NONE) nameAfterTexture(newGlobals[i]);
  for (let i = 0; i < newGlobals.length; i++) if (samplers[newGlobals[i]] === NONE) nameAfterTexture(newGlobals[i]);
}

function nameAfterTexture(combined: Node): void {
  const texture = nameOf(textures[combined]);
  const sampler = nameOf(samplers[combined]);
  const heir = heirs[texture];
  const row = pairNames.rowOf(texture, sampler, i32(isShadow(combined)));
  // The other stage's pair serves a texture on its own too.
  if (sampler === NO_NAME && heir !== NONE && !isShadow(heir)) pairNames[row] = nameOf(heir);
  setName(combined, pairNames[row]);
  if (pairNames[row] !== NO_NAME) return;
  let name = texture;
  if (heir !== NONE) name = claimGlslName(draft().name(texture).text('_').name(sampler).intern());
  else if (declares(textures[combined], Attribute.Element)) name = claimGlslName(texture);
  if (heir === NONE) heirs[texture] = combined;
  pairNames[row] = name;
  publish(combined, name);
}

function publish(combined: Node, name: Name): void {
  setName(combined, name);
  noteBinding(Placed.Texture, name, textures[combined]);
  if (samplers[combined] !== NONE) noteBinding(Placed.PairedSampler, name, samplers[combined]);
}
