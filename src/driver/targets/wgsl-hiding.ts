// What a host looks up keeps its name, and WGSL has no other way to a builtin of that name. So the passes that could
// need such a builtin are left out. assembly/wgsl/write/host-names.ts keeps the names.

import { Stage } from '../../../assembly/shared/attributes';
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { EntryOperand } from '../../../assembly/shared/stream';
import { Kind, Space } from '../../../assembly/shared/types';
import { OP_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import type { PassName } from '../../pipeline/passes';

/** The builtins that each pass may call where the source does not. */
const INTRODUCED: [PassName, RegExp][] = [
  ['if-to-select', /^select$/],
  ['algebraic', /^(min|max|saturate|sqrt|inverseSqrt|exp2|normalize|distance)$/],
];

/** The passes whose results could not be written. */
export function passesBarredBy(module: Module, { minify, mangle }: { minify?: unknown; mangle?: boolean }): PassName[] {
  const namesOf = (nodes: NodeId[]): string[] => nodes.map((node) => module.name(node));
  const isMangled = minify === true && mangle;
  const bindings = isMangled ? [] : module.nodesOf(Op.Global).filter((global) => isBinding(module, global));
  const inputs = isMangled ? [] : vertexInputsOf(module);
  const outer = [
    ...namesOf([...module.nodesOf(Op.Override), ...bindings]),
    ...structNames(module, [...bindings, ...inputs]),
  ];
  const inner = namesOf(inputs.filter((input) => structNames(module, [input]).length === 0));
  const kept = [...namesOf(module.nodesOf(Op.EntryPoint)), ...outer, ...inner];
  const barred = INTRODUCED.filter(([, builtins]) => kept.some((name) => builtins.test(name))).map(([pass]) => pass);
  // An input hides its name from all that is inlined into its entry point.
  const isBuiltinInUse = (name: string): boolean => OP_NAMES.includes(name) && module.hasAny(OP_NAMES.indexOf(name));
  return inner.some((name) => outer.includes(name) || isBuiltinInUse(name)) ? [...barred, 'inline'] : barred;
}

/** A texture or sampler counts as a uniform. */
function spaceOf(module: Module, global: NodeId): Space {
  const type = module.types.get(module.type(global));
  return type.kind === Kind.Pointer ? type.space : Space.Uniform;
}

const isBinding = (module: Module, global: NodeId): boolean =>
  [Space.Uniform, Space.Storage, Space.Immediate].includes(spaceOf(module, global));

/** Those that are no builtins, whether they are globals or parameters. */
function vertexInputsOf(module: Module): NodeId[] {
  const inputs: NodeId[] = [];
  for (const entryPoint of module.nodesOf(Op.EntryPoint)) {
    if (module.attributes(entryPoint).stage !== Stage.Vertex) continue;
    for (const global of module.operands(entryPoint).slice(EntryOperand.FirstGlobal))
      if (spaceOf(module, global) === Space.Input) inputs.push(global);
    const fn = module.operand(entryPoint, EntryOperand.Function);
    for (let node = fn + 1; has(module.op(node), Trait.Constant | Trait.Declaration); node++)
      if (module.op(node) === Op.Param) inputs.push(node);
  }
  return inputs.filter((input) => module.attributes(input).builtin === undefined);
}

/** Of the structs anywhere in the variables' types. */
function structNames(module: Module, variables: NodeId[]): string[] {
  const types = new Set(variables.map((variable) => module.type(variable)));
  const names: string[] = [];
  // The loop also comes to the types that it adds.
  for (const type of types) {
    const info = module.types.get(type);
    if (info.kind === Kind.Pointer || info.kind === Kind.Array) types.add(info.element);
    if (info.kind !== Kind.Struct) continue;
    names.push(info.name);
    for (const member of info.members) types.add(member.type);
  }
  return names;
}
