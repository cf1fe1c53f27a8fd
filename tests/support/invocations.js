// Runs a shader's IR as the reader made it, one invocation after another. So it gives the right result only where
// no invocation depends on another.
import { has, Op, Trait } from '../../assembly/shared/ops';
import { isVector, Kind, lanesOf, Space } from '../../assembly/shared/types';
import { OP_NAMES } from '../../src/ir/enum-names';
import { apply, readScalar, writeScalar } from './interpret.js';
import { readWgsl } from './read.js';

const copied = (value) => (Array.isArray(value) ? value.map(copied) : value);
const pointerTo = (value) => ({ holder: [value], index: 0 });
const target = ({ holder, index }) => holder[index];

/** In place, since pointers into it may be held. */
function assign(holder, index, value) {
  if (!Array.isArray(value)) holder[index] = value;
  else for (const [i, element] of value.entries()) assign(holder[index], i, element);
}

/** A value of a type, made of what `leaf(type, offset, path)` gives. An array of unknown length fills `bytes`. */
function build(types, type, leaf, bytes = 0, offset = 0, path = []) {
  const info = types.get(type);
  if (info.kind === Kind.Atomic) return leaf(info.element, offset, path);
  const count = types.countOf(type) || (info.kind === Kind.Array ? Math.floor((bytes - offset) / info.stride) : 0);
  if (count === 0) return leaf(type, offset, path);
  return Array.from({ length: count }, (_, i) => {
    const element = types.elementOf(type, i);
    const start = info.members?.[i].offset ?? i * (info.stride ?? types.strideOf(element));
    return build(types, element, leaf, bytes, offset + start, [...path, i]);
  });
}

/** For each jump, the marker that it goes to. */
function findTargets(module) {
  const targets = [];
  const open = [];
  const innermost = (...ops) => open.findLast((opener) => ops.includes(module.op(opener)));
  for (let node = 1; node <= module.nodeCount; node++) {
    const op = module.op(node);
    if (has(op, Trait.Opens)) open.push(node);
    if (op === Op.End) open.pop();
    else if (op === Op.Exit) targets[node] = module.endOf(open.at(-1));
    else if (op === Op.Break) targets[node] = module.endOf(innermost(Op.Loop, Op.Switch));
    else if (op === Op.Continue) targets[node] = module.nextMarker(innermost(Op.Loop));
    else if (op === Op.Loop || op === Op.Repeat) targets[node] = innermost(Op.Loop);
  }
  return targets;
}

const ATOMICS = {
  atomicExchange: (_, value) => value,
  atomicCompareExchange: (old, a, b) => (old === a ? b : old),
  atomicCompareExchangeWeak: (old, a, b) => (old === a ? b : old),
};

class Invocation {
  /** No function calls itself, so a node has one value at a time. */
  values = [];
  isDiscarded = false;

  /** `shared` has the pointers that outlast an invocation, by node. */
  constructor(module, targets, shared) {
    Object.assign(this, { module, targets, shared });
  }

  valueOf = (node) => {
    this.values[node] ??= this.evaluate(node);
    return this.values[node];
  };

  zero(type) {
    return build(this.module.types, type, () => 0);
  }

  evaluate(node) {
    const { module } = this;
    const [op, type, immediate] = [module.op(node), module.type(node), module.immediate(node)];
    const operands = module.operands(node).map(op === Op.Call ? (each, i) => i && this.valueOf(each) : this.valueOf);
    const [a, b] = operands;
    switch (op) {
      case Op.Const:
        return module.scalarValue(node);
      case Op.Zero:
      case Op.Undef:
      case Op.Dpdx:
        return this.zero(type);
      case Op.Override:
        return a;
      case Op.Global:
      case Op.Local: {
        const pointer = this.shared[node] ?? pointerTo(copied(a) ?? this.zero(module.types.elementOf(type)));
        if (module.types.get(type).space === Space.Workgroup) this.shared[node] = pointer;
        return pointer;
      }
      case Op.Composite:
      case Op.Construct:
        return isVector(type) ? operands.flat() : operands;
      case Op.Extract:
      case Op.Index:
        return a[b ?? immediate];
      case Op.Swizzle:
        return Array.from({ length: lanesOf(type) }, (_, i) => a[(immediate >> (2 * i)) & 3]);
      case Op.Member:
      case Op.Element:
        return { holder: target(a), index: b ?? immediate };
      case Op.Load:
      case Op.AtomicLoad:
      case Op.WorkgroupUniformLoad:
        return copied(target(a));
      case Op.Store:
      case Op.AtomicStore:
        return assign(a.holder, a.index, b);
      case Op.ArrayLength:
        return target(a).length;
      case Op.AtomicExchanged:
        return Number(a === this.valueOf(module.operand(module.operand(node, 0), 1)));
      case Op.Barrier:
        return undefined;
      case Op.Call:
        return this.call(module.operand(node, 0), operands.slice(1));
    }
    const name = OP_NAMES[op];
    if (!name.startsWith('atomic')) return apply(name, type, operands, module.type(module.operand(node, 0)));
    const old = target(a);
    a.holder[a.index] = ATOMICS[name]?.(old, b, operands[2]) ?? apply(name.slice(6).toLowerCase(), type, [old, b]);
    return old;
  }

  /** Gives values to the phis or parameters after a marker, and returns the last of those nodes. */
  arrive(marker, values) {
    for (const [i, value] of values.entries()) this.values[marker + 1 + i] = value;
    return marker + values.length;
  }

  chooseCase(node) {
    const { module } = this;
    const selector = this.valueOf(module.operand(node, 0));
    const arms = [];
    for (let arm = module.nextMarker(node); module.op(arm) !== Op.End; arm = module.nextMarker(arm)) arms.push(arm);
    const chosen = arms.find((arm) => module.operands(arm).map(this.valueOf).includes(selector));
    return chosen ?? arms.find((arm) => module.op(arm) === Op.Default);
  }

  call(fn, args) {
    const { module } = this;
    for (let node = this.arrive(fn, args) + 1; !this.isDiscarded; node++) {
      const op = module.op(node);
      if (op === Op.Return) return module.operands(node).map(this.valueOf)[0];
      if (has(op, Trait.Jump)) node = this.arrive(this.targets[node], module.operands(node).map(this.valueOf));
      else if (op === Op.If) node = this.valueOf(module.operand(node, 0)) ? node : module.nextMarker(node);
      else if (op === Op.Switch) node = this.chooseCase(node);
      else if (op === Op.Discard || op === Op.Terminate) this.isDiscarded = true;
      else this.values[node] = this.evaluate(node);
    }
  }
}

/**
 * Runs the entry point once for each of `inputs`, which is its one argument, and gives the buffers of group 0, which
 * it changes in place. A derivative is 0.
 */
export function runInvocations(source, inputs, buffers) {
  const { module } = readWgsl(source, {});
  const shared = [];
  const bound = module.nodesOf(Op.Global).filter((node) => buffers[module.attributes(node).binding]);
  const visit = (node, leaf) => {
    const view = new DataView(buffers[module.attributes(node).binding].buffer);
    return build(module.types, module.types.elementOf(module.type(node)), leaf(view), view.byteLength);
  };
  for (const node of bound) shared[node] = pointerTo(visit(node, (view) => (type, at) => readScalar(view, at, type)));
  const targets = findTargets(module);
  const fn = module.operand(module.nodesOf(Op.EntryPoint)[0], 0);
  for (const input of inputs) new Invocation(module, targets, shared).call(fn, [input]);
  for (const node of bound) {
    const part = (path) => path.reduce((value, i) => value[i], target(shared[node]));
    visit(node, (view) => (type, at, path) => writeScalar(view, at, type, part(path)));
  }
  return buffers;
}
