// Matches the vertex stage's outputs with the fragment stage's inputs: by location where the source gives one, and
// otherwise by name.
import { Space } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import type { NodeId } from '../ir/node';
import { Inexpressible, useCounts } from './rewriter';
import { globalsIn, leavesOf } from './stage-variables';

export interface Varying {
  output: NodeId;
  input: NodeId;
}

/** The varyings that the fragment stage's code reads. A refusal points into the fragment stage. */
export function matchVaryings(vertex: Module, fragment: Module): Varying[] {
  const uses = useCounts(fragment);
  const outputs = globalsIn(vertex, Space.Output);
  const inputs = globalsIn(fragment, Space.Input).filter(
    (input) => uses[input] > 0 && fragment.attributes(input).builtin === undefined,
  );
  return inputs.map((input) => {
    const name = fragment.name(input);
    const { location } = fragment.attributes(input);
    const output = outputs.find((node) =>
      location === undefined ? vertex.name(node) === name : vertex.attributes(node).location === location,
    );
    const refuse = (problem: string): never => {
      throw new Inexpressible(
        fragment.span(input),
        `the fragment stage reads '${name}', which the vertex stage ${problem}`,
      );
    };
    if (output === undefined) return refuse('does not declare');
    if (shapeOf(vertex, output) !== shapeOf(fragment, input)) refuse('declares with another type or interpolation');
    return { output, input };
  });
}

const shapeOf = (module: Module, global: NodeId): string =>
  leavesOf(module, global)
    .map(({ type, attributes }) => `${type} ${attributes.interpolation || 0}`)
    .join();
