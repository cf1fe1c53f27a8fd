// The IR stores `v.xyz = x` a component at a time. As one store of a new vector, the writer can spell it that way.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { isVector, lanesOf, scalarOf, vectorOf } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import { NO_NODE, type NodeId, packSwizzle } from '../../ir/node';
import { Rewriter } from '../rewriter';

/** A store of one vector's component to a fixed component of a variable. */
interface LaneStore {
  store: NodeId;
  target: NodeId;
  lane: number;
  source: NodeId;
  component: number;
}

function laneStoreAt(module: Module, store: NodeId): LaneStore | undefined {
  if (module.op(store) !== Op.Store) return undefined;
  const [pointer, value] = module.operands(store);
  if (module.op(pointer) !== Op.Element || module.op(value) !== Op.Extract) return undefined;
  const [target, index] = module.operands(pointer);
  const source = module.operand(value, 0);
  const whole = module.types.elementOf(module.type(target));
  if (!isVector(whole) || !isVector(module.type(source)) || module.op(index) !== Op.Const) return undefined;
  const lane = module.immediate(index);
  return lane >>> 0 < lanesOf(whole) ? { store, target, lane, source, component: module.immediate(value) } : undefined;
}

/** By store: the run of stores to neighbouring components that it is part of. */
function findRuns(module: Module): LaneStore[][] {
  const runs: LaneStore[][] = [];
  let run: LaneStore[] = [];
  for (let node = 1; node <= module.nodeCount; node++) {
    if (has(module.op(node), Trait.Pure | Trait.Constant)) continue;
    const next = laneStoreAt(module, node);
    const last = run.at(-1);
    if (last && !(next?.target === last.target && next.source === last.source && next.lane === last.lane + 1)) run = [];
    if (next && run.push(next) > 1) for (const { store } of run) runs[store] = run;
  }
  return runs;
}

export function joinSwizzleStores(module: Module): Module {
  const runs = findRuns(module);
  if (runs.length === 0) return module;
  const rewriter = new Rewriter(module);
  const { out } = rewriter;
  const pick = (vector: NodeId, components: number[]): NodeId => {
    if (components.length === 1) return out.extract(vector, components[0]);
    const type = vectorOf(scalarOf(out.type(vector)), components.length);
    const isWhole = type === out.type(vector) && components.every((component, lane) => component === lane);
    return isWhole ? vector : out.unary(Op.Swizzle, type, vector, packSwizzle(components));
  };
  return rewriter.run((node) => {
    const run = runs[node];
    if (!run) return undefined;
    if (node !== run[run.length - 1].store) return NO_NODE;
    const target = rewriter.copyOf(run[0].target);
    const type = out.pointee(target);
    const part = pick(
      rewriter.copyOf(run[0].source),
      run.map(({ component }) => component),
    );
    if (out.type(part) === type) return out.store(target, part);
    const kept = (from: number, to?: number): NodeId[] =>
      [0, 1, 2, 3].slice(from, to).map((lane) => out.extract(out.load(target), lane));
    const parts = [...kept(0, run[0].lane), part, ...kept(run[0].lane + run.length, lanesOf(type))];
    return out.store(target, out.emit(Op.Construct, type, parts));
  });
}
