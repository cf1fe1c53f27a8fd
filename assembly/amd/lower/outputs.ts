// Keeps outputs in variables, and exports them at the end of the shader.

import { pointeeOf } from '../../analysis/memory';
import { attributeOf, attributeOr, hasAttribute } from '../../ir/attributes';
import { converted, gathered, loaded, part } from '../../ir/builder';
import { undefOf } from '../../ir/constants';
import { bodyOf, nextAtModuleLevel, nextMarker, terminatorOf } from '../../ir/control-flow';
import { remove } from '../../ir/edit';
import { immediateOf, is, NONE, Node, next, operand, opOf, setImmediate, typeOf } from '../../ir/nodes';
import { countOf, kindOf, memberAttributes } from '../../ir/type-table';
import { Attribute, Builtin, FIRST_CARRIED_BUILTIN, Stage } from '../../shared/attributes';
import { Op, Trait } from '../../shared/ops';
import { BuiltIn } from '../../shared/spirv-grammar';
import { isScalarOrVector, Kind, lanesOf, Space, scalarBytes, scalarOf, Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { make } from '../machine/arena';
import { roundUp } from '../machine/occupancy';
import { program } from '../machine/program';
import { ExportTarget } from '../shared/opcodes';
import { Limit, Refusal } from '../shared/refusals';
import { at, intrinsic, intrinsicFrom } from './build';
import { isUsedIn, makeLocal } from './globals';
import { detailOf, Intrinsic, intrinsicOf, LAST_EXPORT } from './intrinsics';
import { mayTakeApart, refuse } from './request';
import { wordOf } from './words';

const CLIP_TARGET: i32 = ExportTarget.Position0 + 2;

export function lowerOutputs(fn: Node): bool {
  const writer = make<OutputWriter>();
  // A function that never ends exports nothing.
  const ends = opOf(terminatorOf(fn)) === Op.Return;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (!isUsedIn(node, Space.Output) || !mayTakeApart(pointeeOf(node), node)) continue;
    at(bodyOf(fn));
    const local = makeLocal(node, undefOf(pointeeOf(node)));
    writer.output = node;
    at(terminatorOf(fn));
    if (ends) writer.write(loaded(local), immediateOf(node), false);
  }
  return true;
}

@unmanaged
class OutputWriter {
  output!: Node;
  /** Where the next scalar goes: four times the target, plus the channel. */
  private slot!: i32;
  private distances!: i32;

  write(value: Node, attributes: i32, isPacked: bool): void {
    const type = typeOf(value);
    if (hasAttribute(attributes, Attribute.Builtin)) {
      this.slot = this.builtinSlot(attributeOf(attributes, Attribute.Builtin), countOf(type));
      isPacked = true;
    } else if (hasAttribute(attributes, Attribute.Location)) this.slot = locationSlot(attributes);
    if (!isScalarOrVector(type)) {
      const isStruct = kindOf(type) === Kind.Struct;
      const component = this.slot & 3;
      for (let i = 0; i < countOf(type); i++) {
        // Each element of an array starts at the same component.
        if (!isPacked) this.slot |= component;
        this.write(part(value, i), isStruct ? memberAttributes(type, i) : 0, isPacked);
      }
      return;
    }
    const limit = program.stage === Stage.Vertex ? ExportTarget.Parameter0 + Limit.Locations : Limit.ColourTargets;
    if (!isPacked && this.slot >> 2 >= limit) refuse(Refusal.LocationTooHigh, this.output);
    for (let lane = 0; lane < lanesOf(type); lane++) {
      const scalar = part(value, lane);
      const size = scalarBytes(type);
      const first = size === 4 ? scalar : scalarOf(type) === Type.F16 ? converted(scalar, Type.F32) : wordOf(scalar);
      intrinsic(Intrinsic.Output, this.slot++, Type.Void, first);
      if (size === 8) intrinsic(Intrinsic.Output, this.slot++, Type.Void, wordOf(scalar, 1));
    }
    if (!isPacked) this.slot = roundUp(this.slot, 4);
  }

  private builtinSlot(builtin: Builtin, count: i32): i32 {
    const others = 4 * (ExportTarget.Position0 + 1);
    if (builtin === Builtin.Position) return 4 * ExportTarget.Position0;
    if (builtin === Builtin.PointSize) return others;
    if (builtin === Builtin.FragDepth) return 4 * ExportTarget.Depth;
    if (builtin === Builtin.SampleMask) return 4 * ExportTarget.Depth + 2;
    const carried: BuiltIn = builtin - FIRST_CARRIED_BUILTIN;
    if (carried === BuiltIn.FragStencilRefEXT) return 4 * ExportTarget.Depth + 1;
    if (carried >= 0) return others + (carried === BuiltIn.Layer ? 2 : carried === BuiltIn.ViewportIndex ? 3 : 1);
    // Clip and cull distances share two exports.
    this.distances += count;
    if (this.distances > 8) refuse(Refusal.LocationTooHigh, this.output);
    return 4 * CLIP_TARGET + this.distances - count;
  }
}

function locationSlot(attributes: i32): i32 {
  const first = program.stage === Stage.Vertex ? ExportTarget.Parameter0 : ExportTarget.Colour0;
  const location = min<u32>(attributeOf(attributes, Attribute.Location), Limit.Locations);
  const target = first + <i32>location + attributeOr(attributes, Attribute.BlendSource, 0);
  return 4 * target + attributeOr(attributes, Attribute.Component, 0);
}

const values = new SideTable();
const isExported = new SideTable();

/** Gathers the scalars into exports. The driver's linker packs varyings, and drops the constant and repeated ones. */
export function packOutputs(fn: Node): bool {
  values.clear();
  isExported.clear();
  let varyings = 0;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (intrinsicOf(node) !== Intrinsic.Output) continue;
    const value = operand(node, 0);
    if (detailOf(node) >> 2 < ExportTarget.Parameter0) values[detailOf(node)] = opOf(value) === Op.Undef ? NONE : value;
    else if (!is(value, Trait.Constant) && !isExported[value]) {
      isExported[value] = 1;
      values[4 * ExportTarget.Parameter0 + varyings++] = value;
    }
    remove(node);
  }
  if (program.stage === Stage.Compute || opOf(terminatorOf(fn)) !== Op.Return) return true;
  at(terminatorOf(fn));
  if (program.stage === Stage.Fragment) exportColours();
  else exportVertex(varyings);
  return true;
}

function exportColours(): void {
  let last = exportIfAny(ExportTarget.Depth, ExportTarget.Depth, NONE);
  for (let target = 0; target < Limit.ColourTargets; target++) last = exportIfAny(target, target, last);
  markLast(last !== NONE ? last : exportTo(ExportTarget.Null, ExportTarget.Null));
}

function exportVertex(varyings: i32): void {
  let last = exportTo(ExportTarget.Position0, ExportTarget.Position0);
  // The hardware wants the positions in a row.
  for (let source = ExportTarget.Position0 + 1; source < ExportTarget.Position0 + 4; source++)
    last = exportIfAny(source, detailOf(last) + 1, last);
  markLast(last);
  for (let i = 0; 4 * i < varyings; i++) exportTo(ExportTarget.Parameter0 + i, ExportTarget.Parameter0 + i);
}

function exportIfAny(source: i32, target: i32, fallback: Node): Node {
  for (let channel = 0; channel < 4; channel++)
    if (values[4 * source + channel] !== NONE) return exportTo(source, target);
  return fallback;
}

function exportTo(source: i32, target: i32): Node {
  for (let channel = 0; channel < 4; channel++) {
    const value = values[4 * source + channel];
    gathered.push(value !== NONE ? value : undefOf(Type.F32));
  }
  return intrinsicFrom(Op.IntrinsicEffect, Intrinsic.Export, target, Type.Void, 4);
}

function markLast(node: Node): void {
  setImmediate(node, immediateOf(node) | (LAST_EXPORT << 8));
}
