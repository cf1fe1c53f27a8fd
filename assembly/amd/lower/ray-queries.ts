// Puts the functions of ray-queries.glsl, which the host has added to the module, in the place of ray queries.
// The global variables of that file become local ones, a set for each query, and its overrides become constants.

import { QuerySetting, Routine, routineFor } from '../../../build/generated/ray-query-names';
import { isPointer, pointeeOf } from '../../analysis/memory';
import { attributeOf } from '../../ir/attributes';
import {
  assemble,
  emitGathered,
  gathered,
  part,
  plus,
  pointerToElement,
  reinterpreted,
  uint,
  useFlags,
} from '../../ir/builder';
import { carriedOpcodeOf, isCarriedAs } from '../../ir/carried';
import { scalarConstant, undefOf } from '../../ir/constants';
import { bodyOf, nextAtModuleLevel, nextMarker } from '../../ir/control-flow';
import { insertUnary, remove, removeRange, replace, replaceUses } from '../../ir/edit';
import { isUsedByCode, unlist } from '../../ir/entry-points';
import { arrayOf } from '../../ir/layout';
import {
  immediateOf,
  is,
  isUsed,
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  setName,
  setOperand,
  setSpan,
  setType,
  spanOf,
  typeOf,
} from '../../ir/nodes';
import { countOf, innermostOf, localPointerTo, spaceOf, typeLimit } from '../../ir/type-table';
import { inlineCall } from '../../passes/inline';
import { Attribute, Builtin, Stage } from '../../shared/attributes';
import { Op, Trait } from '../../shared/ops';
import { Spv } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
import { isScalar, lanesOf, Space, Type } from '../../shared/types';
import { List } from '../../support/list';
import { draft, NO_NAME } from '../../support/names';
import { SideTable } from '../../support/side-table';
import { make, Vec } from '../machine/arena';
import { Feature } from '../machine/chips';
import { MAX_WORKGROUP_LDS, roundUp } from '../machine/occupancy';
import { chipHas, program } from '../machine/program';
import { Refusal } from '../shared/refusals';
import { at, intrinsicFrom } from './build';
import { builtinInput } from './builtin-inputs';
import { lowering } from './context';
import { narrowWavesForRays } from './entry-point';
import { Intrinsic, isCarried, Memory } from './intrinsics';
import { scalarCount } from './layout';
import { flatIndex, placeWorkgroupVariables } from './memory';
import { nameValues } from './name-values';
import { Place } from './place';
import { findQueries, isQueryOperation, isQueryType, Query, queryOf, variableOf } from './queries';
import { mayTakeApart, refuse, refuseUnmodelled, request } from './request';
import { cast, pairOf } from './words';

/** A stack in LDS has this many entries, or half as many if the shader declares several queries. */
const LDS_ENTRIES: i32 = 16;
/** As in ray-queries.glsl. It is too many for registers. */
const SCRATCH_ENTRIES: i32 = 76;

/** By `Routine`. */
const routines = new List();
/** For each variable of ray-queries.glsl, its number from 1. */
const fieldNumbers = new SideTable();

/** The variables and the stack that queries use, one after another. */
@unmanaged
class State {
  user!: Query;
  /** By field number. For an array of queries, each is an array. */
  locals!: Vec<Node>;
  isInLds!: bool;
  ldsAddress!: i32;
}

/** Gives whether the host has to add the functions, and run the pass. */
export function startRayQueries(): bool {
  lowering.lastOwnNode = previous(NONE);
  for (let type: Type = Type.FirstInTable; type < typeLimit(); type++)
    if (isQueryType(type) || isCarriedAs(type, Spv.TypeAccelerationStructureKHR)) return true;
  return false;
}

export function lowerRayQueries(fn: Node): bool {
  const first = next(lowering.lastOwnNode);
  make<RayLowering>().run(fn, first);
  if (request.refusal !== Refusal.None) return true;
  removeRange(first, NONE);
  removeHandles();
  nameValues(fn);
  return true;
}

function isStructureType(type: Type): bool {
  return isCarriedAs(innermostOf(type), Spv.TypeAccelerationStructureKHR);
}

function isQueryOrStructure(node: Node): bool {
  return isPointer(node) ? isQueryType(innermostOf(pointeeOf(node))) : isStructureType(typeOf(node));
}

/** Backwards, so that each is unused by its turn. */
function removeHandles(): void {
  for (let node = previous(NONE), earlier = NONE; node !== NONE; node = earlier) {
    earlier = previous(node);
    if (!isQueryOrStructure(node) || isUsedByCode(node)) continue;
    unlist(node);
    remove(node);
  }
}

@unmanaged
class RayLowering {
  private fn!: Node;
  private fieldCount!: i32;
  private ldsEntries!: i32;
  private states!: Vec<State>;
  // Of the operation in hand.
  private operation!: Node;
  private state!: State;
  /** Into an array of queries, or `NONE`. */
  private index!: Node;

  run(fn: Node, declarations: Node): void {
    this.fn = fn;
    this.states = make<Vec<State>>();
    this.ldsEntries = findQueries(fn) === 1 ? LDS_ENTRIES : LDS_ENTRIES / 2;
    routines.clear();
    fieldNumbers.clear();
    for (let node = declarations; node !== NONE; node = nextAtModuleLevel(node)) {
      if (opOf(node) === Op.Function) routines.push(node);
      else if (opOf(node) === Op.Global) fieldNumbers[node] = ++this.fieldCount;
    }
    assert(routines.length === Routine.None);
    for (let node = fn, end = nextMarker(fn), following = NONE; node !== end; node = following) {
      following = next(node);
      if (!isQueryOperation(node)) continue;
      if (!chipHas(Feature.RayIntersections)) refuse(Refusal.NoRayTracing, node);
      if (!isQueryOrStructure(variableOf(node))) refuseUnmodelled(node, Spv.TypeRayQueryKHR);
      if (!mayTakeApart(pointeeOf(variableOf(node)), node)) return;
      const query = queryOf(node);
      if (query) this.lower(node, query);
      else remove(node);
    }
  }

  private lower(operation: Node, query: Query): void {
    this.operation = operation;
    this.state = this.stateFor(query);
    const earlier = previous(operation);
    at(operation);
    useFlags(Flag.Unguarded);
    this.index = operand(operation, 0) === query.variable ? NONE : flatIndex(operand(operation, 0));
    const routine = routines[routineFor(carriedOpcodeOf(operation))];
    gathered.push(routine);
    for (let i = 1, param = next(routine); i < operandCount(operation); i++, param = next(param)) {
      const value = operand(operation, i);
      gathered.push(isStructureType(typeOf(value)) ? addressOfStructure(value) : fitted(value, typeOf(param)));
    }
    const result = emitGathered(Op.Call, typeOf(routine), operandCount(operation));
    if (isUsed(operation)) replaceUses(operation, fitted(result, typeOf(operation)));
    this.inlineCallsAfter(earlier);
    remove(operation);
  }

  /** The first that no other query is using by then. */
  private stateFor(query: Query): State {
    let free: State | null = null;
    for (let i = this.states.length - 1; i >= 0; i--) {
      if (this.states[i].user === query) return this.states[i];
      if (this.states[i].user.end < query.start) free = this.states[i];
    }
    const state = free ? free : this.addState(query);
    state.user = query;
    return state;
  }

  /** Only a workgroup has LDS. A stack goes there if it fits after the shader's own variables. */
  private addState(query: Query): State {
    const state = make<State>();
    state.locals = Vec.zeros<Node>(this.fieldCount + 1);
    if (this.states.length === 0) narrowWavesForRays(this.fn);
    this.states.push(state);
    if (program.stage !== Stage.Compute || scalarCount(pointeeOf(query.variable)) > 1) return state;
    placeWorkgroupVariables();
    state.ldsAddress = roundUp(program.ldsBytes, 4);
    const end = state.ldsAddress + 4 * this.ldsEntries * program.workgroupSize;
    state.isInLds = end <= MAX_WORKGROUP_LDS;
    if (state.isInLds) program.ldsBytes = end;
    return state;
  }

  /** All of the code counts as written where the operation is. */
  private inlineCallsAfter(earlier: Node): void {
    for (let node = next(earlier); node !== this.operation; node = next(node)) {
      setSpan(node, spanOf(this.operation));
      at(node);
      for (let i = 0; i < operandCount(node); i++) this.bind(node, i);
      if (opOf(node) === Op.Local && nameOf(node) !== NO_NAME) setName(node, this.nameInQuery(node));
      if (is(node, Trait.Access) && spaceOf(typeOf(node)) === Space.Private)
        setType(node, localPointerTo(pointeeOf(node)));
      if (opOf(node) !== Op.Call) continue;
      const before = previous(node);
      if (!this.replaceHook(node) && !inlineCall(node, true)) {
        refuse(Refusal.TooLarge, node);
        return;
      }
      node = before;
    }
  }

  private bind(node: Node, index: i32): void {
    const value = operand(node, index);
    if (fieldNumbers[value] !== 0) setOperand(node, index, this.pointerTo(value));
    else if (opOf(value) === Op.Override)
      setOperand(
        node,
        index,
        scalarConstant(typeOf(value), this.setting(attributeOf(immediateOf(value), Attribute.Id))),
      );
  }

  private setting(setting: QuerySetting): i32 {
    const isInLds = this.state.isInLds;
    switch (setting) {
      case QuerySetting.StackIsInLds:
        return i32(isInLds);
      case QuerySetting.StackEntries:
        return isInLds ? this.ldsEntries : SCRATCH_ENTRIES;
      case QuerySetting.StackStep:
        return isInLds ? 4 * program.workgroupSize : 1;
      case QuerySetting.SeesAllInstances:
        return i32(this.state.user.seesAll);
    }
    return i32(chipHas(Feature.BoxOrders));
  }

  private pointerTo(field: Node): Node {
    const locals = this.state.locals;
    const number = fieldNumbers[field];
    if (locals[number] === NONE) {
      const holder = this.state.user.variable;
      const type = this.index === NONE ? pointeeOf(field) : arrayOf(pointeeOf(field), scalarCount(pointeeOf(holder)));
      locals[number] = insertUnary(bodyOf(this.fn), Op.Local, localPointerTo(type), undefOf(type));
      setSpan(locals[number], spanOf(this.operation));
      setName(locals[number], this.nameInQuery(field));
    }
    if (this.index === NONE) return locals[number];
    useFlags(Flag.Unguarded);
    return pointerToElement(locals[number], this.index);
  }

  /** So that it is not taken for a variable of the shader's. */
  private nameInQuery(variable: Node): i32 {
    const holder = nameOf(this.state.user.variable);
    const prefix = holder !== NO_NAME ? draft().name(holder) : draft().text('query');
    return prefix.text('.').name(nameOf(variable)).intern();
  }

  /** Gives whether the call was of a function that GLSL has no words for. */
  private replaceHook(call: Node): bool {
    const callee = operand(call, 0);
    let value = NONE;
    if (callee === routines[Routine.InvocationIndex]) value = builtinInput(Builtin.LocalInvocationIndex, Type.U32);
    else if (callee === routines[Routine.ReadConstant]) value = readConstant(operand(call, 1), Type.U32);
    else if (callee === routines[Routine.ReadLds]) value = this.inLds(operand(call, 1)).read(Type.U32);
    else if (callee === routines[Routine.WriteLds]) this.inLds(operand(call, 1)).write(operand(call, 2));
    else if (callee === routines[Routine.DescriptorFrom]) value = onScalars(call, Intrinsic.BuiltDescriptor);
    else if (callee === routines[Routine.Intersect]) value = onScalars(call, Intrinsic.IntersectRay);
    else return false;
    if (value === NONE) remove(call);
    else replace(call, value);
    return true;
  }

  private inLds(address: Node): Place {
    const place = make<Place>();
    place.memory = Memory.Lds;
    place.descriptor = undefOf(Type.U32);
    place.address = address;
    return place.advance(this.state.ldsAddress);
  }
}

/** An intrinsic that takes each component of the call's arguments. */
function onScalars(call: Node, kind: Intrinsic): Node {
  const base = gathered.length;
  for (let i = 1; i < operandCount(call); i++)
    for (let lane = 0; lane < lanesOf(typeOf(operand(call, i))); lane++) gathered.push(part(operand(call, i), lane));
  return intrinsicFrom(Op.Intrinsic, kind, 0, typeOf(call), gathered.length - base);
}

/** SPIR-V lets an integer have either sign, and an array any stride. */
function fitted(value: Node, type: Type): Node {
  if (typeOf(value) === type) return value;
  if (isScalar(type)) return reinterpreted(value, type);
  for (let i = 0; i < countOf(type); i++) gathered.push(part(value, i));
  return assemble(type);
}

/** A structure's descriptor is just its address. Each lane loads its own, so none needs a waterfall. */
function addressOfStructure(handle: Node): Node {
  if (isCarried(handle)) return cast(operand(handle, 0), Type.U64);
  const descriptor = lowering.resources.handleDescriptor(handle, false);
  const table = operand(descriptor, 0);
  const low = plus(operand(table, 0), plus(operand(descriptor, 1), operand(descriptor, 2)));
  return readConstant(cast(pairOf(low, operand(table, 1)), Type.U64), Type.U64);
}

/** From global memory that nothing writes. */
function readConstant(address: Node, type: Type): Node {
  const place = make<Place>();
  place.memory = Memory.Global;
  place.isReadOnly = true;
  place.descriptor = address;
  place.address = uint(0);
  return place.read(type);
}
