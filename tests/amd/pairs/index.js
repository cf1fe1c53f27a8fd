// Kernels, and edits that an author would try on them for the sake of occupancy.
import { GLSL } from './glsl.js';
import { WGSL } from './wgsl.js';

export const GPUS = ['navi21', 'gfx1100', 'gfx1200'];
export const WAVE_SIZE = 64;
/** What scripts/record-pairs.js writes. */
export const RECORD = new URL('radv.jsonl', import.meta.url);

function replaced(source, [text, replacement]) {
  if (!source.includes(text)) throw new Error(`the kernel has no "${text}" to replace`);
  return source.replaceAll(text, replacement);
}

/** Each kernel and each edit of it. An edit names the kernel as its `original`. */
export const SHADERS = Object.entries({ glsl: GLSL, wgsl: WGSL }).flatMap(([from, kernels]) =>
  Object.entries(kernels).flatMap(([original, { source, stage, edits }]) => [
    { name: original, from, stage, source },
    ...Object.entries(edits).map(([edit, replacements]) => ({
      name: `${original}: ${edit}`,
      original,
      from,
      stage,
      source: replacements.reduce(replaced, source),
    })),
  ]),
);

/** The module that both the driver and the model get. */
export const moduleOf = (compile, { source, from, stage }) =>
  compile(source, { from, stage, to: 'spirv', optimize: 'none' }).code;
