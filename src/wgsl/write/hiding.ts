// An entry point or override keeps its name, and WGSL has no other way to a builtin of that name.
import { Op } from '../../../assembly/shared/ops';
import type { Module } from '../../ir/module';
import type { PassName } from '../../pipeline/passes';

/** The builtins that each pass may call where the source does not. */
const INTRODUCED: [PassName, RegExp][] = [
  ['if-to-select', /^select$/],
  ['algebraic', /^(min|max|saturate|sqrt|inverseSqrt|exp2|normalize|distance)$/],
];

export function interfaceNames(module: Module): string[] {
  return [Op.EntryPoint, Op.Override].flatMap((op) => module.nodesOf(op)).map((node) => module.name(node));
}

/** The passes whose results could not be written. */
export function passesBarredBy(module: Module): PassName[] {
  const names = interfaceNames(module);
  return INTRODUCED.filter(([, builtins]) => names.some((name) => builtins.test(name))).map(([pass]) => pass);
}
