// The shaders that tests run over, and the ways in which they are compiled.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Every level, and minified. */
export const SETTINGS = Object.entries({
  none: { optimize: 'none' },
  quick: { optimize: 'quick' },
  speed: { optimize: 'speed' },
  size: { optimize: 'size' },
  minified: { minify: true },
  stripped: { minify: 'whitespace' },
});

/** The `[name, source]` of each shader under a folder, in order; WGSL by default. */
export function shadersIn(folder, pattern = /\.wgsl$/) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => pattern.test(name));
  if (names.length === 0) throw new Error(`${folder} holds no shaders`);
  return names.sort().map((name) => [name, readShader(join(folder, name))]);
}

/** Text, or the words of a `.spv` file. */
const readShader = (path) =>
  path.endsWith('.spv') ? new Uint32Array(Uint8Array.from(readFileSync(path)).buffer) : readFileSync(path, 'utf8');

const ARRAYS = { i32: Int32Array, u32: Uint32Array, f32: Float32Array, vec4: Float32Array };

/** The values that a comment of a shader gives after a label, such as `Right result`. */
export function stated(source, label) {
  const [, type, values] = new RegExp(`^// ${label} \\((\\w+)\\): (.*)$`, 'm').exec(source) ?? [];
  return type && ARRAYS[type].from(values.split(','), Number);
}
