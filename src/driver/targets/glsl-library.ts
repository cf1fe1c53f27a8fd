// A GLSL library as WGSL. Other code will call its functions, so the host has to be told their names.
import { Op } from '../../../assembly/shared/ops';
import type { Core } from '../../core/binding';
import { stripWgsl } from '../../wgsl/strip';
import type { CompileOptions } from '../options';
import type { Unit } from '../unit';
import type { Written } from '.';
import { writeText } from './text';

export function writeGlslLibrary(
  core: Core,
  unit: Unit,
  signatures: Map<string, string>,
  options: CompileOptions,
): Written {
  // Compact text would rename things, and put aliases in signatures.
  const { code, map } = writeText(core, 'writeWgslFunctions', unit, { ...options, minify: false });
  // The writer puts the last function first, and may have had to change a name.
  const names = code.match(/(?<=^fn )\w+/gm) ?? [];
  const written = core.declared(Op.Function).map(({ name }) => [signatures.get(name), names.pop()]);
  // One that stands in for a builtin, such as `inverse`, is not the library's.
  const functions = Object.fromEntries(written.filter(([signature]) => signature));
  return map ? { code, map, functions } : { code: options.minify ? stripWgsl(code) : code, functions };
}
