// What two GLSL stages must agree on, and the removal of varyings that carry nothing.
import { has, Op, Trait } from '../../assembly/shared/ops';
import { Space } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import type { NodeId } from '../ir/node';
import { layOut } from './placement';
import { isLooseUniform } from './resources';
import { Inexpressible, Rewriter, useCounts } from './rewriter';
import { copyAsPrivate, globalsIn, leavesOf } from './stage-variables';

/** Points into the fragment stage. */
class Mismatch extends Inexpressible {
  override readonly code = 'link';
}

export interface Varying {
  output: NodeId;
  input: NodeId;
}

export const varyingsIn = (module: Module, space: Space): NodeId[] =>
  globalsIn(module, space).filter((global) => module.attributes(global).builtin === undefined);

/** Pairs each input that the fragment stage uses with its output: by location if it has one, and otherwise by name. */
export function matchVaryings(vertex: Module, fragment: Module): Varying[] {
  const uses = useCounts(fragment);
  const outputs = varyingsIn(vertex, Space.Output);
  const shapeOf = (module: Module, global: NodeId): string =>
    leavesOf(module, global)
      .map(({ type, attributes }) => `${type} ${attributes.interpolation || 0}`)
      .join();
  return varyingsIn(fragment, Space.Input)
    .filter((input) => uses[input] > 0)
    .map((input) => {
      const name = fragment.name(input);
      const { location } = fragment.attributes(input);
      const output = outputs.find((node) =>
        location === undefined ? vertex.name(node) === name : vertex.attributes(node).location === location,
      );
      if (output !== undefined && shapeOf(vertex, output) === shapeOf(fragment, input)) return { output, input };
      const problem = output === undefined ? 'does not declare' : 'declares with another type or interpolation';
      throw new Mismatch(fragment.span(input), `the fragment stage reads '${name}', which the vertex stage ${problem}`);
    });
}

export function matchUniforms(vertex: Module, fragment: Module): void {
  const looseIn = (module: Module): NodeId[] =>
    module.nodesOf(Op.Global).filter((global) => isLooseUniform(module, global));
  const shapeOf = (module: Module, global: NodeId): string =>
    JSON.stringify(layOut(module.types, module.types.elementOf(module.type(global)), true));
  const shapes = new Map(looseIn(vertex).map((global) => [vertex.name(global), shapeOf(vertex, global)]));
  for (const global of looseIn(fragment)) {
    const name = fragment.name(global);
    if (shapes.has(name) && shapes.get(name) !== shapeOf(fragment, global)) {
      throw new Mismatch(fragment.span(global), `the uniform '${name}' has another type in the vertex stage`);
    }
  }
}

/** Makes these inputs or outputs private variables, which the optimiser then removes with the code behind them. */
export function dropVaryings(module: Module, globals: NodeId[]): Module {
  const rewriter = new Rewriter(module);
  const isDropped = new Uint8Array(module.nodeCount + 1);
  for (const global of globals) isDropped[global] = 1;
  return rewriter.run((node) => {
    if (has(module.op(node), Trait.Access)) isDropped[node] = isDropped[module.operand(node, 0)];
    return isDropped[node] ? copyAsPrivate(rewriter, node) : undefined;
  });
}
