// What a host looks up keeps its name, and WGSL has no other way to a builtin of that name.
import { Op } from '../../../assembly/shared/ops';
import { OP_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import type { PassName } from '../../pipeline/passes';
import { lookedUpIn } from './host-names';

/** The builtins that each pass may call where the source does not. */
const INTRODUCED: [PassName, RegExp][] = [
  ['if-to-select', /^select$/],
  ['algebraic', /^(min|max|saturate|sqrt|inverseSqrt|exp2|normalize|distance)$/],
];

/** The names that stay, less those of members, which hide nothing. */
export function interfaceNames(module: Module, isMangled = false): string[] {
  const names = [Op.EntryPoint, Op.Override].flatMap((op) => module.nodesOf(op)).map((node) => module.name(node));
  if (isMangled) return names;
  const { variables, structs } = lookedUpIn(module);
  return names.concat(
    variables.map((node) => module.name(node)),
    [...structs.values()].map(({ name }) => name),
  );
}

/** The passes whose results could not be written. */
export function passesBarredBy(module: Module, { minify, mangle }: { minify?: unknown; mangle?: boolean }): PassName[] {
  const isMangled = minify === true && mangle;
  const names = interfaceNames(module, isMangled);
  const barred = INTRODUCED.filter(([, builtins]) => names.some((name) => builtins.test(name))).map(([pass]) => pass);
  return !isMangled && hasHidingInput(module) ? [...barred, 'inline'] : barred;
}

/** Whether a vertex input has the name of something that another function may use. */
function hasHidingInput(module: Module): boolean {
  const { variables, structs } = lookedUpIn(module);
  const inputs = variables.filter((node) => module.op(node) === Op.Param).map((node) => module.name(node));
  const outer = [...variables, ...module.nodesOf(Op.Override)].filter((node) => module.op(node) !== Op.Param);
  return (
    outer.some((node) => inputs.includes(module.name(node))) ||
    [...structs.values()].some(({ name }) => inputs.includes(name)) ||
    inputs.some((name) => OP_NAMES.includes(name) && module.hasAny(OP_NAMES.indexOf(name)))
  );
}
