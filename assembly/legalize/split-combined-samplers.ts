// Splits each combined sampler into a texture and a sampler, through parameters too. Those that were given one binding
// for their sampler share it. Every texture and sampler also gets an identifier in the place of its path.

import { attributesOf, clearAttribute, declared, setAttributes, withAttribute } from '../ir/attributes';
import { after, declaration } from '../ir/builder';
import { sourceCount } from '../ir/load';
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
  setType,
  truncateOperands,
  typeOf,
} from '../ir/nodes';
import { dimensionOf, elementOf, samplerOf, textureFlagsOf, textureOf } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { Setting } from '../shared/settings';
import { TextureFlag, Type } from '../shared/types';
import { List } from '../support/list';
import { draft, nameFrom } from '../support/names';
import { isSet, setting } from '../support/settings';
import { SideTable } from '../support/side-table';
import { TupleTable } from '../support/tuple-table';
import { listInstead, tidyLists } from './listed-globals';
import { identifierOf, isHandleDeclaration, isTextureWith } from './resources';

/** By texture. */
const samplerHalves = new SideTable();
/** By group, binding and type. */
const sharedSamplers = new TupleTable();
const passed = new List();

export function splitCombinedSamplers(): bool {
  samplerHalves.clear();
  sharedSamplers.clear();
  let progress: bool = false;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (isHandleDeclaration(node)) progress = splitDeclaration(node) || progress;
    else if (opOf(node) === Op.Call) passHalves(node);
    else if (is(node, Trait.Samples) && samplerHalves[operand(node, 1)] !== NONE)
      setOperand(node, 1, samplerHalves[operand(node, 1)]);
    // Linked stages share no node.
    else if (opOf(node) === Op.EntryPoint && sourceCount() > 1) sharedSamplers.clear();
  }
  if (progress) tidyLists();
  return progress;
}

function splitDeclaration(handle: Node): bool {
  const type = typeOf(handle);
  const path = nameOf(handle);
  setName(handle, identifierOf(path));
  if (!isTextureWith(type, TextureFlag.Combined)) return nameOf(handle) !== path;
  setType(handle, textureOf(elementOf(type), dimensionOf(type), textureFlagsOf(type) & ~TextureFlag.Combined));
  const samplerType = samplerOf(isTextureWith(type, TextureFlag.Depth));
  if (opOf(handle) === Op.Param) {
    samplerHalves[handle] = declareSampler(handle, samplerType);
    return true;
  }
  const binding = declared(handle, Attribute.SamplerBinding);
  clearAttribute(handle, Attribute.SamplerBinding);
  const row = sharedSamplers.rowOf(declared(handle, Attribute.Group), binding, samplerType);
  if (sharedSamplers[row] === NONE) {
    sharedSamplers[row] = declareSampler(handle, samplerType);
    setAttributes(sharedSamplers[row], withAttribute(attributesOf(handle), Attribute.Binding, binding));
  }
  samplerHalves[handle] = sharedSamplers[row];
  listInstead(sharedSamplers[row], handle);
  return true;
}

function declareSampler(texture: Node, type: Type): Node {
  const suffix = isSet(Setting.SamplerSuffix) ? setting(Setting.SamplerSuffix) : nameFrom('_sampler');
  after(texture);
  return declaration(opOf(texture), type, draft().name(nameOf(texture)).name(suffix).intern());
}

function passHalves(call: Node): void {
  passed.clear();
  for (let i = 1; i < operandCount(call); i++) {
    const argument = operand(call, i);
    passed.push(argument);
    if (samplerHalves[argument] !== NONE) passed.push(samplerHalves[argument]);
  }
  if (passed.length < operandCount(call)) return;
  truncateOperands(call, 1);
  for (let i = 0; i < passed.length; i++) appendOperand(call, passed[i]);
}
