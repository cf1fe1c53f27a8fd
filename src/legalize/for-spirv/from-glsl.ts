// Gives a GLSL shader what Vulkan demands and WebGL leaves unsaid: a location for each input and output.
import { Builtin, Interpolation, Stage } from '../../../assembly/shared/attributes';
import { Op } from '../../../assembly/shared/ops';
import { EntryOperand } from '../../../assembly/shared/stream';
import { columnsOf, isInteger, Kind, Space, Type } from '../../../assembly/shared/types';
import type { Attributes } from '../../ir/attributes';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import type { TypeTable } from '../../ir/types';
import type { Locations } from '../locations';
import type { TranslationOptions } from '../options';
import { Rewriter } from '../rewriter';
import { globalsIn } from '../stage-variables';

const CLEARED = [undefined, Builtin.Position, Builtin.FragColor];

export function placeVariables(module: Module, locations: Locations, options: TranslationOptions): Module {
  const rewriter = new Rewriter(module);
  const { out } = rewriter;
  const [entryPoint] = module.nodesOf(Op.EntryPoint);
  const { stage } = module.attributes(entryPoint);
  // WebGL's outputs start at zero, and Vulkan's are undefined.
  const listed = module.operands(entryPoint).slice(EntryOperand.FirstGlobal);
  const cleared = globalsIn(module, Space.Output).filter(
    (global) => options.robust && listed.includes(global) && CLEARED.includes(module.attributes(global).builtin),
  );
  // An attribute that only unreachable code names has no location, so it leaves the interface.
  const unplaced = globalsIn(module, Space.Input).filter(
    (global) => module.attributes(global).builtin === undefined && !(global in locations.inputs),
  );

  const placeOf = (global: NodeId): Attributes | undefined => {
    const info = module.types.get(module.type(global));
    const { builtin } = module.attributes(global);
    if (info.kind !== Kind.Pointer || info.space < Space.Input) return undefined;
    if (builtin === Builtin.FragColor || builtin === Builtin.FragData) return { builtin: undefined, location: 0 };
    const isFlat = stage === Stage.Fragment && info.space === Space.Input && isInteger(info.element);
    const location = locations[info.space === Space.Input ? 'inputs' : 'outputs'][global];
    if (placeMembers(out.types, info.element, location)) return { location: undefined };
    return {
      location,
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
    if (node !== entryPoint) return undefined;
    const [main, ...rest] = module
      .operands(node)
      .filter((operand) => !unplaced.includes(operand))
      .map((operand) => rewriter.copyOf(operand));
    if (cleared.length === 0) return rewriter.copy(node, Type.Void, [main, ...rest]);
    const wrapper = out.declare(Op.Function, Type.Void, 'main');
    for (const output of cleared.map((global) => rewriter.copyOf(global)))
      out.store(output, out.zero(out.pointee(output)));
    out.unary(Op.Call, Type.Void, main);
    out.endFunction();
    return rewriter.copy(node, Type.Void, [wrapper, ...rest]);
  });
}

/** In SPIR-V, either a block has a location or each of its members has. Says whether it is the members. */
function placeMembers(types: TypeTable, block: Type, first: number): boolean {
  const info = types.get(block);
  if (info.kind !== Kind.Struct || info.members.every(({ attributes }) => attributes.location === undefined))
    return false;
  let next = first;
  info.members = info.members.map((member) => {
    const { location = next } = member.attributes;
    next = location + locationCount(types, member.type);
    return { ...member, attributes: { ...member.attributes, location } };
  });
  return true;
}

function locationCount(types: TypeTable, type: Type): number {
  const info = types.get(type);
  if (info.kind === Kind.Struct)
    return info.members.reduce((sum, member) => sum + locationCount(types, member.type), 0);
  return info.kind === Kind.Array ? info.length * locationCount(types, info.element) : columnsOf(type);
}
