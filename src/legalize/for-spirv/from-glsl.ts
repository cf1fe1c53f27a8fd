// Gives a GLSL shader what Vulkan demands and WebGL leaves unsaid: a location or binding for everything.
import { Builtin, Interpolation, Stage } from '../../../assembly/shared/attributes';
import { Op } from '../../../assembly/shared/ops';
import { isInteger, Kind, Space, Type } from '../../../assembly/shared/types';
import type { Attributes } from '../../ir/attributes';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import { Coordinates } from '../coordinates';
import type { Locations } from '../locations';
import type { TranslationOptions } from '../options';
import type { ResourcePlan } from '../resources';
import { Rewriter } from '../rewriter';

export function placeVariables(
  module: Module,
  locations: Locations,
  plan: ResourcePlan,
  options: TranslationOptions,
): Module {
  const rewriter = new Rewriter(module);
  const { out } = rewriter;
  const [entryPoint] = module.nodesOf(Op.EntryPoint);
  const { stage } = module.attributes(entryPoint);
  const position = module.nodesOf(Op.Global).find((global) => module.attributes(global).builtin === Builtin.Position);

  const placeOf = (global: NodeId): Attributes | undefined => {
    const info = module.types.get(module.type(global));
    const { builtin } = module.attributes(global);
    if (info.kind !== Kind.Pointer || info.space < Space.Input) return plan.slotOf(module, global);
    if (builtin === Builtin.FragColor || builtin === Builtin.FragData) return { builtin: undefined, location: 0 };
    const isFlat = stage === Stage.Fragment && info.space === Space.Input && isInteger(info.element);
    return {
      location: locations[info.space === Space.Input ? 'inputs' : 'outputs'][global],
      ...(isFlat && { interpolation: Interpolation.Flat }),
    };
  };

  return rewriter.run((node) => {
    if (module.op(node) === Op.Global) {
      return out.declare(
        Op.Global,
        module.type(node),
        module.name(node),
        { ...module.attributes(node), ...placeOf(node) },
        rewriter.operands(node),
      );
    }
    if (node !== entryPoint || stage !== Stage.Vertex || !position || !(options.remapDepth || options.flipY))
      return undefined;
    const [main, ...rest] = rewriter.operands(node);
    const wrapper = out.declare(Op.Function, Type.Void, 'main');
    out.unary(Op.Call, Type.Void, main);
    out.store(
      rewriter.copyOf(position),
      new Coordinates(out, options, 'wgsl').position(out.load(rewriter.copyOf(position))),
    );
    out.endFunction();
    return rewriter.copy(node, Type.Void, [wrapper, ...rest]);
  });
}
