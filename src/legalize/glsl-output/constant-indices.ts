// WebGL 1 demands that a loop's header, and nearly every index, be spelled with nothing but constants and the
// counters of loops. So the values in them can never have a name.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { isScalar, Kind, Space } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import { NO_NODE, type NodeId } from '../../ir/node';
import { Inexpressible } from '../rewriter';

/** The variable that the first branch of a loop compares with a constant. */
export function counterOf(module: Module, loop: NodeId): NodeId {
  const test = testOf(module, loop);
  if (!has(module.op(test), Trait.Comparison) || module.op(module.operand(test, 1)) !== Op.Const) return NO_NODE;
  const load = module.operand(test, 0);
  const counter = module.operand(load, 0);
  const isCounter = module.op(load) === Op.Load && load > loop && module.op(counter) === Op.Local && counter < loop;
  return isCounter && isScalar(module.type(load)) && module.op(module.operand(counter, 0)) === Op.Const
    ? counter
    : NO_NODE;
}

/** The condition of the `If` that a loop starts with, or else the node that is in the way. */
function testOf(module: Module, loop: NodeId): NodeId {
  let node = loop + 1;
  while (!has(module.op(node), Trait.Marker | Trait.Effect)) node++;
  return module.op(node) === Op.If ? module.operand(node, 0) : node;
}

/** Marks the values in headers and indices. A vertex shader may index its uniforms, other than samplers, freely. */
export function findConstantIndices(module: Module, isVertex: boolean): Uint8Array {
  const marks = new Uint8Array(module.nodeCount + 1);
  const loopOf = new Int32Array(module.nodeCount + 1);
  const mark = (value: NodeId): void => {
    const op = module.op(value);
    if (marks[value] || has(op, Trait.Constant)) return;
    marks[value] = 1;
    const loop = op === Op.Load ? loopOf[module.operand(value, 0)] : NO_NODE;
    if (loop && value > loop && value < module.endOf(loop)) return;
    if (!has(op, Trait.Pure) || has(op, Trait.Access | Trait.Texture)) {
      throw new Inexpressible(module.span(value), 'GLSL ES 1.00 takes only constants and loop counters in an index');
    }
    module.operands(value).forEach(mark);
  };

  for (let node = 1; node <= module.nodeCount; node++) {
    const op = module.op(node);
    if (op === Op.Loop) {
      const counter = counterOf(module, node);
      if (!counter) continue;
      loopOf[counter] = node;
      mark(testOf(module, node));
    } else if (op === Op.Store && loopOf[module.operand(node, 0)]) {
      mark(module.operand(node, 1));
    } else if (op === Op.Index || (op === Op.Element && !(isVertex && isUniform(module, node)))) {
      mark(module.operand(node, 1));
    }
  }
  return marks;
}

function isUniform(module: Module, pointer: NodeId): boolean {
  const type = module.types.get(module.type(pointer));
  return type.kind === Kind.Pointer && type.space === Space.Uniform;
}
