// What two GLSL stages must agree on, and the removal of varyings that carry nothing.
import { has, Op, Trait } from '../../assembly/shared/ops';
import { Kind, Space } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import type { NodeId } from '../ir/node';
import type { PointerType } from '../ir/types';
import { layOut, placementOf } from './placement';
import { blockNameOf, handlesOf, isLooseUniform } from './resources';
import { Inexpressible, Rewriter, useCounts } from './rewriter';
import { copyAsPrivate, globalsIn, leavesOf, locationOf } from './stage-variables';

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

/** A block without an instance name goes by its own. */
const linkNameOf = (module: Module, global: NodeId): string => module.name(global) || blockNameOf(module, global);

/** Pairs each input that the fragment stage uses with its output: by location, or else by its name or its block's. */
export function matchVaryings(vertex: Module, fragment: Module): Varying[] {
  const uses = useCounts(fragment);
  const outputs = varyingsIn(vertex, Space.Output);
  return varyingsIn(fragment, Space.Input)
    .filter((input) => uses[input] > 0)
    .map((input) => {
      const name = linkNameOf(fragment, input);
      const location = locationOf(fragment, input);
      const byName = (nameOf: typeof linkNameOf) =>
        outputs.find((node) => nameOf(vertex, node) === nameOf(fragment, input));
      const output =
        location === undefined
          ? (byName(linkNameOf) ?? byName(blockNameOf))
          : outputs.find((node) => locationOf(vertex, node) === location);
      // Only Vulkan gives varyings locations, and there the fragment stage alone decides the interpolation.
      const shapeOf = (module: Module, global: NodeId): string =>
        leavesOf(module, global)
          .map(({ type, attributes }) => `${type} ${(location === undefined && attributes.interpolation) || 0}`)
          .join();
      if (output !== undefined && shapeOf(vertex, output) === shapeOf(fragment, input)) return { output, input };
      const problem = output === undefined ? 'does not declare' : 'declares with another type or interpolation';
      throw new Mismatch(fragment.span(input), `the fragment stage reads '${name}', which the vertex stage ${problem}`);
    });
}

export function matchUniforms(vertex: Module, fragment: Module): void {
  const shapes = new Map(sharedIn(vertex).map(({ name, shape }) => [name, shape]));
  for (const { global, name, shape } of sharedIn(fragment)) {
    if ((shapes.get(name) ?? shape) !== shape)
      throw new Mismatch(fragment.span(global), `the uniform '${name}' has another type in the vertex stage`);
  }
}

/** The loose uniforms, samplers and blocks that stages share by name, each with a spelling of its type. */
function sharedIn(module: Module): { global: NodeId; name: string; shape: string }[] {
  const { types } = module;
  return module.nodesOf(Op.Global).flatMap((global) => {
    const { layout, binding } = module.attributes(global);
    const type = module.type(global);
    const shared = (name: string, shape: unknown) => ({ global, name, shape: JSON.stringify(shape) });
    if (isLooseUniform(module, global)) return shared(module.name(global), layOut(types, types.elementOf(type), true));
    if (binding !== undefined) return [];
    const info = types.get(type);
    if (layout !== undefined && info.kind === Kind.Pointer && info.space !== Space.Immediate)
      return shared(blockNameOf(module, global), placementOf(types, info.element));
    const handles = handlesOf(types, type, '').map((handle) => types.get(handle.type));
    return handles.length > 0 ? shared(module.name(global), handles) : [];
  });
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

/**
 * GLSL ES has no locations on varyings: they meet by name, and must agree in interpolation. The vertex stage gives the
 * name, which transform feedback knows. A colour of that name gives way, since hosts go by its location.
 */
export function joinByName(vertex: Module, fragment: Module): void {
  const varyings = matchVaryings(vertex, fragment);
  const spellingOf = (module: Module, global: NodeId): string => {
    const members = membersOf(module, global);
    if (members.length === 0) return '';
    const places = leavesOf(module, global).map(({ attributes }, i) => [
      i && attributes.location,
      attributes.interpolation,
    ]);
    return `${members} ${places} ${module.name(global) && blockNameOf(module, global)}`;
  };
  for (const { output, input } of varyings) {
    if (spellingOf(vertex, output) !== spellingOf(fragment, input)) {
      const message = `GLSL ES joins varyings by name, and the vertex stage declares '${linkNameOf(fragment, input)}' otherwise`;
      throw new Mismatch(fragment.span(input), message, 'give its members the same names and qualifiers in both');
    }
    fragment.setName(input, vertex.name(output));
    const { interpolation } = fragment.attributes(input);
    vertex.setAttributes(output, { ...vertex.attributes(output), interpolation });
  }

  const globals = fragment.nodesOf(Op.Global).filter((global) => spaceOf(fragment, global) !== Space.Private);
  const namesOf = (global: NodeId): string[] => [fragment.name(global) || membersOf(fragment, global)].flat();
  const isTaken = (name: string, by: NodeId[]): boolean => by.some((global) => namesOf(global).includes(name));
  const inputs = varyings.map(({ input }) => input);
  for (const other of globals.filter((global) => !inputs.includes(global))) {
    let name = namesOf(other).find((each) => isTaken(each, inputs));
    if (!name) continue;
    if (spaceOf(fragment, other) !== Space.Output)
      throw new Mismatch(fragment.span(other), `GLSL ES needs the name '${name}' for a varying`, 'rename one of them');
    while (isTaken(name, globals)) name += '1';
    fragment.setName(other, name);
  }
}

const spaceOf = (module: Module, global: NodeId): Space | undefined =>
  (module.types.get(module.type(global)) as Partial<PointerType>).space;

/** None unless it is a struct or a block. */
export function membersOf(module: Module, global: NodeId): string[] {
  const info = module.types.get(module.types.elementOf(module.type(global)));
  return info.kind === Kind.Struct ? info.members.map(({ name }) => name) : [];
}
