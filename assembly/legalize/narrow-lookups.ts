// Narrows lookups to those that WGSL has ("Texture Built-in Functions"). Its layers are whole numbers, and it filters no
// integers. Its depth textures give one number, have whole levels, and take no bias or gradient, nor a level when they
// are compared. It expects the types of the textures to say which are depth textures.

import { isLibrary } from '../analysis/callers';
import { after, apply, before, emit, folded, int, like, numberIn, plus, useFlags } from '../ir/builder';
import { isZero, zeroOf } from '../ir/constants';
import { nextAtModuleLevel } from '../ir/control-flow';
import { replace, replaceUses } from '../ir/edit';
import { refuse } from '../ir/findings';
import {
  appendOperand,
  flagsOf,
  immediateOf,
  is,
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  setFlags,
  setOp,
  setOperand,
  setType,
  truncateOperands,
  typeOf,
} from '../ir/nodes';
import { elementOf } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { ResourceProblem } from '../shared/problems/resources';
import { Given, Setting } from '../shared/settings';
import { Flag } from '../shared/stream';
import { isFloat, TextureFlag, Type } from '../shared/types';
import { addressOfName, byteOfName, internName, lengthOfName, Name } from '../support/names';
import { givenFor, isSet } from '../support/settings';
import { SideTable } from '../support/side-table';
import { isHandleDeclaration, isTextureWith } from './resources';
import { operandOrNone } from './rewrite-instructions';

/** The operands of a sample: the texture, the sampler, the coordinates, and then any layer. */
const LAYER: i32 = 3;
/** The component that a gather asks for. */
const ALPHA: i32 = 3;

/** The textures, and the parameters that may be handed one, that the option `singleLevel` does not cover. */
const mayHaveLevels = new SideTable();
let progress = false;

export function narrowLookups(): bool {
  progress = false;
  findTexturesWithLevels();
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (!is(node, Trait.Texture)) continue;
    const texture = typeOf(operand(node, 0));
    if (filters(node) && !isFloat(elementOf(texture))) refuse(ResourceProblem.FilteredIntegers, node);
    before(node);
    // A lookup's precision is that of its texel, and not of the steps that lead up to it.
    useFlags(flagsOf(node) & ~Flag.Precision);
    if (is(node, Trait.Samples) && isTextureWith(texture, TextureFlag.Arrayed)) roundLayer(node);
    if (isTextureWith(texture, TextureFlag.Depth)) narrowDepthLookup(node);
  }
  return progress;
}

function findTexturesWithLevels(): void {
  mayHaveLevels.clear();
  if (isSet(Setting.SingleLevel)) return;
  // A library's functions may be handed any texture, so there the host names parameters too.
  const namesParameters = isLibrary();
  for (let node = next(NONE); node !== NONE; node = namesParameters ? next(node) : nextAtModuleLevel(node))
    if (isHandleDeclaration(node) && !isSingleLevel(nameOf(node))) mayHaveLevels[node] = 1;
  // Backwards, since callers follow what they call.
  for (let node = previous(NONE); node !== NONE; node = previous(node)) {
    if (opOf(node) !== Op.Call) continue;
    for (let i = 1, param = next(operand(node, 0)); i < operandCount(node); i++, param = next(param))
      mayHaveLevels[param] |= mayHaveLevels[operand(node, i)];
  }
}

/** The host names an array, and not its elements. */
function isSingleLevel(path: Name): bool {
  let length = lengthOfName(path);
  while (length > 0 && byteOfName(path, length - 1) === ']'.charCodeAt(0)) {
    do length--;
    while (length > 0 && byteOfName(path, length) !== '['.charCodeAt(0));
  }
  return givenFor(Given.SingleLevel, internName(addressOfName(path), length)) > 0;
}

function filters(lookup: Node): bool {
  return is(lookup, Trait.Samples) && opOf(lookup) !== Op.TextureGather && opOf(lookup) !== Op.TextureGatherCompare;
}

function setWholeOperand(lookup: Node, index: i32, rounded: Node): void {
  // Not `converted`, which is for a number that is known to be in range.
  setOperand(lookup, index, folded(emit(Op.Convert, Type.I32, rounded)));
  progress = true;
}

/** GLSL ES 3.00, 8.8: the layer is `floor(layer + 0.5)`. */
function roundLayer(sample: Node): void {
  const layer = operand(sample, LAYER);
  if (isFloat(typeOf(layer))) setWholeOperand(sample, LAYER, apply(Op.Floor, plus(layer, like(layer, 0.5))));
}

function narrowDepthLookup(lookup: Node): void {
  const type = typeOf(lookup);
  // The green, blue and alpha of a depth texture are 0, 0 and 1: Vulkan, "Conversion to RGBA".
  if (opOf(lookup) === Op.TextureGather && immediateOf(lookup) > 0) {
    replace(lookup, numberIn(type, immediateOf(lookup) === ALPHA ? 1 : 0));
    progress = true;
    return;
  }
  const isArrayed = isTextureWith(typeOf(operand(lookup, 0)), TextureFlag.Arrayed);
  const level = LAYER + i32(isArrayed) + i32(is(lookup, Trait.Compares));
  dropChoiceOfLevel(lookup, level);
  if (opOf(lookup) === Op.TextureSampleLevel && isFloat(typeOf(operand(lookup, level))))
    setWholeOperand(lookup, level, apply(Op.Round, operand(lookup, level)));
  if (type === Type.F32 || !(filters(lookup) || opOf(lookup) === Op.TextureLoad)) return;

  setType(lookup, Type.F32);
  after(lookup);
  const zero = zeroOf(Type.F32);
  const texel = emit(Op.Construct, type, zero, zero, zero, numberIn(Type.F32, 1));
  replaceUses(lookup, texel);
  setOperand(texel, 0, lookup);
  progress = true;
}

/** The lookup that is the same in a texture of one level, or `Op.None` if WGSL has this one. */
function plainerThan(op: Op): Op {
  switch (op) {
    case Op.TextureSampleBias:
      return Op.TextureSample;
    case Op.TextureSampleGrad:
      return Op.TextureSampleLevel;
    case Op.TextureSampleCompareBias:
      return Op.TextureSampleCompare;
    case Op.TextureSampleCompareLod:
    case Op.TextureSampleCompareGrad:
      return Op.TextureSampleCompareLevel;
    default:
      return Op.None;
  }
}

/** `first` is the operand that has the level, the bias or the first gradient. */
function dropChoiceOfLevel(lookup: Node, first: i32): void {
  const op = opOf(lookup);
  const plainer = plainerThan(op);
  if (plainer === Op.None) return;
  const end = first + (op === Op.TextureSampleGrad || op === Op.TextureSampleCompareGrad ? 2 : 1);
  for (let i = first; i < end; i++)
    if (mayHaveLevels[operand(lookup, 0)] && !isZero(operand(lookup, i))) refuse(ResourceProblem.DepthLevel, lookup);
  const offset = operandOrNone(lookup, end);
  truncateOperands(lookup, first);
  if (plainer === Op.TextureSampleLevel) appendOperand(lookup, int(0));
  if (offset !== NONE) appendOperand(lookup, offset);
  if (plainer === Op.TextureSampleCompareLevel) setFlags(lookup, flagsOf(lookup) & ~Flag.Filter);
  setOp(lookup, plainer);
  progress = true;
}
