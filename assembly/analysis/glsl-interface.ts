// What the global variables of a shader come to in GLSL ES. The checks and the writer both ask.

import { Attributes, attributeOf, attributesOf, declared, declares, withAttributesOf } from '../ir/attributes';
import { isZero } from '../ir/constants';
import { isListedBy } from '../ir/entry-points';
import { NONE, Node, nameOf, operand, operandCount, opOf, previous, typeOf } from '../ir/nodes';
import { countOf, elementOf, innermostOf, kindOf, memberAttributes, spaceOf, textureFlagsOf } from '../ir/type-table';
import { Attribute, Builtin, Interpolation, Sampling, Stage } from '../shared/attributes';
import { Op } from '../shared/ops';
import { OperationSet, Setting } from '../shared/settings';
import { isInteger, Kind, Space, TextureFlag, Type } from '../shared/types';
import { NO_NAME } from '../support/names';
import { isSet, setting } from '../support/settings';
import { isPointer, pointeeOf } from './memory';

export function isEs100(): bool {
  return setting(Setting.Operations) === OperationSet.GlslEs100;
}

/** A GLSL shader has one, and it comes after all that it uses. */
export function soleEntryPoint(): Node {
  let node = previous(NONE);
  while (node !== NONE && opOf(node) !== Op.EntryPoint) node = previous(node);
  return node;
}

export function isVertexShader(): bool {
  return declared(soleEntryPoint(), Attribute.Stage) === Stage.Vertex;
}

/** A sampler is a uniform. */
export function spaceOfGlobal(global: Node): Space {
  return isPointer(global) ? spaceOf(typeOf(global)) : Space.Uniform;
}

/** The type with which a variable or a parameter is declared. */
export function declaredTypeOf(variable: Node): Type {
  return isPointer(variable) ? pointeeOf(variable) : typeOf(variable);
}

export function isUniformBlock(global: Node): bool {
  return declares(global, Attribute.Layout) && spaceOfGlobal(global) === Space.Uniform;
}

export function isInputOrOutput(global: Node): bool {
  return spaceOfGlobal(global) === Space.Input || spaceOfGlobal(global) === Space.Output;
}

/** GLSL ES has no blocks of inputs or outputs, but the members of one without a name are variables already. */
export function hasLooseMembers(global: Node): bool {
  return isInputOrOutput(global) && nameOf(global) === NO_NAME && kindOf(pointeeOf(global)) === Kind.Struct;
}

export function attributesOfLooseMember(global: Node, member: i32): Attributes {
  return withAttributesOf(attributesOf(global), memberAttributes(pointeeOf(global), member));
}

export function isInvariant(attributes: Attributes): bool {
  return attributeOf(attributes, Attribute.Invariant) !== 0;
}

/** Whether the text has to declare a global. */
export const enum Need {
  No,
  /** Only a reader of the text would miss it. */
  IfReadable,
  Yes,
}

/** `isUsed`: whether the text mentions it. */
export function needOf(global: Node, isUsed: bool): Need {
  if (isUsed || isInvariant(attributesOf(global))) return Need.Yes;
  const space = spaceOfGlobal(global);
  if (space === Space.Private || space === Space.Workgroup || declares(global, Attribute.Builtin)) return Need.No;
  if (space === Space.Output) return Need.Yes;
  if (isSet(Setting.DropUnusedBindings) && space !== Space.Input) return Need.No;
  // WebGL reports a block whether or not it is used, but no other variable.
  return isUniformBlock(global) || isListedBy(NONE, global) ? Need.Yes : Need.IfReadable;
}

/** Empty if GLSL ES has no such variable. */
export function builtinVariableName(builtin: Builtin, isOutput: bool): string {
  switch (builtin) {
    case Builtin.Position:
      return isOutput ? 'gl_Position' : 'gl_FragCoord';
    case Builtin.VertexIndex:
      return 'gl_VertexID';
    case Builtin.InstanceIndex:
      return 'gl_InstanceID';
    case Builtin.FrontFacing:
      return 'gl_FrontFacing';
    case Builtin.FragDepth:
      return isEs100() ? 'gl_FragDepthEXT' : 'gl_FragDepth';
    case Builtin.PointSize:
      return 'gl_PointSize';
    case Builtin.PointCoord:
      return 'gl_PointCoord';
    case Builtin.FragColor:
      return 'gl_FragColor';
    case Builtin.FragData:
      return 'gl_FragData';
    case Builtin.DepthRange:
      return 'gl_DepthRange';
    case Builtin.DrawIndex:
      return 'gl_DrawID';
    case Builtin.ViewIndex:
      return 'gl_ViewID_OVR';
    case Builtin.ClipDistances:
      return 'gl_ClipDistance';
    case Builtin.CullDistances:
      return 'gl_CullDistance';
  }
  return '';
}

/** The qualifiers of a varying. */
export const enum Qualifiers {
  None = 0,
  Flat = 1 << 0,
  Centroid = 1 << 1,
  /** It needs one that GLSL ES lacks. */
  Missing = 1 << 2,
  /** Its members need different ones. */
  Mixed = 1 << 3,
}

export function qualifiersOfVarying(type: Type, attributes: Attributes): Qualifiers {
  if (kindOf(type) === Kind.Struct) {
    let all = Qualifiers.None;
    for (let i = 0; i < countOf(type); i++) {
      const own = qualifiersOfVarying(elementOf(type, i), withAttributesOf(attributes, memberAttributes(type, i)));
      all |= i > 0 && own !== all ? own | Qualifiers.Mixed : own;
    }
    return all;
  }
  const interpolation = attributeOf(attributes, Attribute.Interpolation);
  const sampling = attributeOf(attributes, Attribute.Sampling);
  if (interpolation === Interpolation.Linear || sampling === Sampling.Sample) return Qualifiers.Missing;
  const flat = interpolation === Interpolation.Flat || isInteger(innermostOf(type)) ? Qualifiers.Flat : Qualifiers.None;
  return sampling === Sampling.Centroid ? flat | Qualifiers.Centroid : flat;
}

/** The level of a lookup that names one, and `NONE` for any other. */
export function levelOfLookup(lookup: Node): Node {
  const op = opOf(lookup);
  const hasLevel = op === Op.TextureSampleLevel || op === Op.TextureSampleCompareLod;
  return hasLevel ? operand(lookup, endOfCoordinates(lookup)) : NONE;
}

/** The operand after the texture, the sampler, the coordinates, and any layer and reference. */
export function endOfCoordinates(lookup: Node): i32 {
  return 3 + popcnt(textureFlagsOf(typeOf(operand(lookup, 0))) & (TextureFlag.Arrayed | TextureFlag.Depth));
}

/** An undefined value may as well be zero. */
export function countsAsZero(value: Node): bool {
  if (opOf(value) !== Op.Composite) return opOf(value) === Op.Undef || isZero(value);
  for (let i = 0; i < operandCount(value); i++) if (!countsAsZero(operand(value, i))) return false;
  return true;
}
