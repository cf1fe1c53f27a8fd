// Reads every input at the top of the shader, into a variable. Sinking later takes each read to where it is needed.

import { pointeeOf } from '../../analysis/memory';
import { attributeOf, attributeOr, hasAttribute } from '../../ir/attributes';
import {
  apply,
  assemble,
  converted,
  fma,
  gathered,
  loaded,
  minus,
  numberIn,
  part,
  pointerToElement,
  pointerToPart,
  uint,
  variable,
} from '../../ir/builder';
import { carriedOpcodeOf } from '../../ir/carried';
import { zeroOf } from '../../ir/constants';
import { bodyOf, nextAtModuleLevel } from '../../ir/control-flow';
import { replace } from '../../ir/edit';
import {
  firstUse,
  immediateOf,
  is,
  NONE,
  Node,
  nameOf,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  previous,
  setImmediate,
  setName,
  setSpan,
  spanOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { countOf, elementOf, kindOf, memberAttributes } from '../../ir/type-table';
import { Attribute, Interpolation, Sampling, Stage } from '../../shared/attributes';
import { Op, Trait } from '../../shared/ops';
import { Decoration, Spv, Std450 } from '../../shared/spirv-grammar';
import {
  isFloat,
  isScalar,
  isScalarOrVector,
  Kind,
  lanesOf,
  Space,
  scalarBytes,
  scalarOf,
  Type,
  vectorOf,
} from '../../shared/types';
import { bitOf } from '../../spirv/read/decorations';
import { make, Vec } from '../machine/arena';
import { program } from '../machine/program';
import { Argument } from '../shared/machine';
import { Limit, Refusal } from '../shared/refusals';
import { argument, at, intrinsic, lowerEach } from './build';
import { barycentric, builtinInput, vertexIndex } from './builtin-inputs';
import { isUsedIn, makeLocal } from './globals';
import { detailOf, Intrinsic, intrinsicOf, isCarried, Memory } from './intrinsics';
import { Place } from './place';
import { mayTakeApart, refuse } from './request';
import { BUFFER_WORDS, descriptorAt } from './resources';
import { cast, pairOf } from './words';

const VERTEX_ATTRIBUTE_BYTES: i32 = 16;
/** Where the driver's table of rings has the places of the samples in a pixel. */
const SAMPLE_POSITIONS_OFFSET: i32 = 208;

export function lowerInputs(fn: Node): bool {
  const top = bodyOf(fn);
  const reader = InputReader.create();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    at(top);
    if (isUsedIn(node, Space.Private))
      makeLocal(node, operandCount(node) > 0 ? operand(node, 0) : zeroOf(pointeeOf(node)));
    if (!isUsedIn(node, Space.Input) || !mayTakeApart(pointeeOf(node), node)) continue;
    reader.interpolateElsewhere(node, node);
    at(top);
    const before = previous(top);
    const name = nameInSource(node);
    makeLocal(node, reader.readWhole(node));
    for (let made = next(before); made !== top; made = next(made)) {
      setSpan(made, spanOf(node));
      setName(made, name);
    }
  }
  reader.placeBuiltinReads();
  return true;
}

/** A builtin's variable is named after the builtin, and what is loaded from it after WGSL's parameter. */
function nameInSource(global: Node): i32 {
  for (let use = firstUse(global); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (hasAttribute(immediateOf(global), Attribute.Builtin) && opOf(user) === Op.Load && nameOf(user) !== 0)
      return nameOf(user);
  }
  return nameOf(global);
}

@unmanaged
class InputReader {
  private input!: Node;
  /** Of the next vector of the input in hand. */
  private location!: i32;
  /** The call of an `interpolateAt` function that it is read for, or `NONE`. */
  private call!: Node;
  /** For an input that has the value at each vertex of a triangle, which one is read; or else -1. */
  private vertex!: i32;
  /** A bit for each location that is read. */
  private takenLocations!: i32;
  private builtinReads!: Vec<Node>;

  static create(): InputReader {
    const reader = make<InputReader>();
    reader.builtinReads = make<Vec<Node>>();
    return reader;
  }

  readWhole(input: Node, call: Node = NONE): Node {
    const type = pointeeOf(input);
    const isPerVertex = (attributeOf(immediateOf(input), Attribute.Decorations) & bitOf(Decoration.PerVertexKHR)) !== 0;
    this.input = input;
    this.call = call;
    const count = isPerVertex ? countOf(type) : 1;
    for (let i = 0; i < count; i++) {
      this.vertex = isPerVertex ? i : -1;
      this.location = 0;
      const own = isPerVertex ? elementOf(type) : type;
      gathered.push(this.read(own, immediateOf(input), Interpolation.Perspective, Sampling.Center, 0));
    }
    return isPerVertex ? assemble(type) : gathered.pop();
  }

  /** Each `interpolateAt` of a part of the input reads all of it afresh. What is not needed goes later. */
  interpolateElsewhere(input: Node, pointer: Node): void {
    for (let use = firstUse(pointer); use !== NONE; ) {
      const user = userOf(use);
      use = nextUse(use);
      if (is(user, Trait.Access)) this.interpolateElsewhere(input, user);
      if (!isCarried(user) || carriedOpcodeOf(user) !== Spv.ExtInst) continue;
      at(user);
      replace(user, loaded(samePathFrom(variable(this.readWhole(input, user)), pointer)));
    }
  }

  /** `own` is the attributes of this very part. It inherits each qualifier that it does not give. */
  private read(type: Type, own: i32, interpolation: Interpolation, sampling: Sampling, component: i32): Node {
    interpolation = attributeOr(own, Attribute.Interpolation, interpolation);
    sampling = attributeOr(own, Attribute.Sampling, sampling);
    component = attributeOr(own, Attribute.Component, component);
    if (hasAttribute(own, Attribute.Builtin)) {
      const value = builtinInput(attributeOf(own, Attribute.Builtin), type);
      return value !== NONE ? value : this.readBuiltinAttribute(type);
    }
    if (hasAttribute(own, Attribute.Location)) this.location = attributeOf(own, Attribute.Location);
    if (isScalarOrVector(type)) return this.readVector(type, interpolation, sampling, component);
    const isStruct = kindOf(type) === Kind.Struct;
    for (let i = 0; i < countOf(type); i++) {
      const attributes = isStruct ? memberAttributes(type, i) : 0;
      gathered.push(this.read(elementOf(type, i), attributes, interpolation, sampling, component));
    }
    return assemble(type);
  }

  /** A number of 64 bits takes two channels, and a narrower one than 32 still takes one. */
  private readVector(type: Type, interpolation: Interpolation, sampling: Sampling, first: i32): Node {
    const scalar = scalarOf(type);
    const isLong = scalarBytes(type) === 8;
    const word = isFloat(type) && !isLong ? Type.F32 : scalar === Type.I32 ? scalar : Type.U32;
    const stop = first + (lanesOf(type) << i32(isLong));
    let fetched = NONE;
    for (let channel = first; channel < stop; channel++) {
      const location = this.location + (channel >> 2);
      if (<u32>location >= <u32>Limit.Locations) refuse(Refusal.LocationTooHigh, this.input);
      this.takenLocations |= 1 << location;
      if (program.stage === Stage.Vertex && (channel === first || channel === 4))
        fetched = intrinsic(Intrinsic.VertexInput, location, vectorOf(word, 4));
      const slot = 4 * this.location + channel;
      const value =
        fetched !== NONE ? part(fetched, channel & 3) : this.interpolated(word, slot, interpolation, sampling);
      gathered.push(
        !isLong ? converted(value, scalar) : channel & 1 ? cast(pairOf(gathered.pop(), value), scalar) : value,
      );
    }
    this.location += (stop + 3) >> 2;
    return assemble(type);
  }

  /** A builtin with no register comes as an attribute does, in slots that are given out later. */
  private readBuiltinAttribute(type: Type): Node {
    for (let i = 0; i < countOf(type); i++) gathered.push(this.readBuiltinAttribute(elementOf(type, i)));
    if (!isScalar(type)) return assemble(type);
    if (program.stage !== Stage.Fragment || type === Type.Bool) refuse(Refusal.UnmodelledBuiltin, this.input);
    this.builtinReads.push(this.interpolated(type, 0, Interpolation.Perspective, Sampling.Center));
    return this.builtinReads.top();
  }

  /** They get the last locations that the shader's own inputs leave free. */
  placeBuiltinReads(): void {
    for (let i = 0; i < this.builtinReads.length; i++) {
      const node = this.builtinReads[i];
      if ((i & 3) === 0) {
        if (this.takenLocations === -1) refuse(Refusal.LocationTooHigh, node);
        this.location = (31 - clz(~this.takenLocations)) & 31;
        this.takenLocations |= 1 << this.location;
      }
      setImmediate(node, immediateOf(node) | ((4 * this.location + (i & 3)) << 8));
    }
  }

  private interpolated(scalar: Type, slot: i32, interpolation: Interpolation, sampling: Sampling): Node {
    if (this.vertex >= 0) return intrinsic(Intrinsic.FlatInput, slot, scalar, uint(this.vertex));
    if (interpolation === Interpolation.Flat || !isFloat(scalar)) return intrinsic(Intrinsic.FlatInput, slot, scalar);
    const i = this.weight(interpolation, sampling, 0);
    return intrinsic(Intrinsic.Interpolate, slot, scalar, i, this.weight(interpolation, sampling, 1));
  }

  private weight(interpolation: Interpolation, sampling: Sampling, axis: i32): Node {
    if (this.call === NONE) return barycentric(interpolation, sampling, axis);
    const code: Std450 = immediateOf(operand(this.call, 0));
    if (code === Std450.InterpolateAtCentroid) return barycentric(interpolation, Sampling.Centroid, axis);
    const given = operand(this.call, 2);
    const offset = code === Std450.InterpolateAtOffset ? converted(given, Type.F32) : offsetOfSample(given);
    const centre = barycentric(interpolation, Sampling.Center, axis);
    const across = fma(apply(Op.Dpdx, centre), part(offset, 0), centre);
    return fma(apply(Op.Dpdy, centre), part(offset, 1), across);
  }
}

function samePathFrom(root: Node, pointer: Node): Node {
  if (!is(pointer, Trait.Access)) return root;
  const outer = samePathFrom(root, operand(pointer, 0));
  return opOf(pointer) === Op.Member
    ? pointerToPart(outer, immediateOf(pointer))
    : pointerToElement(outer, operand(pointer, 1));
}

function offsetOfSample(sample: Node): Node {
  const place = make<Place>();
  place.memory = Memory.Constant;
  place.isReadOnly = true;
  place.descriptor = argument(Argument.ScratchBase);
  place.address = uint(SAMPLE_POSITIONS_OFFSET);
  return minus(place.stepBy(sample, 8).read(vectorOf(Type.F32, 2)), numberIn(Type.F32, 0.5));
}

/** Gives each vertex input, now that it is where it is needed, its descriptor and index. */
export function fetchVertices(fn: Node): bool {
  return lowerEach(fn, (node: Node): Node => {
    if (intrinsicOf(node) !== Intrinsic.VertexInput || operandCount(node) > 0) return NONE;
    const buffer = descriptorAt(argument(Argument.VertexBuffers), uint(0), 0, BUFFER_WORDS);
    return intrinsic(
      Intrinsic.VertexInput,
      detailOf(node) * VERTEX_ATTRIBUTE_BYTES,
      typeOf(node),
      buffer,
      vertexIndex(),
    );
  });
}
