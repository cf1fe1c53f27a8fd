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

export function corpusPath(path) {
  if (!process.env.SINTER_CORPUS) throw new Error('set SINTER_CORPUS to the folder of the shader corpus');
  return join(process.env.SINTER_CORPUS, path);
}

/** The shaders at a path from the corpus folder. */
export const corpusShaders = (path, pattern) => shadersIn(corpusPath(path), pattern);

/** Every n-th shader, or all of them if SINTER_ALL is set. */
export const sampleOf = (shaders, n) => shaders.filter((_, i) => process.env.SINTER_ALL || i % n === 0);

const ARRAYS = { i32: Int32Array, u32: Uint32Array, f32: Float32Array, vec4: Float32Array };

/** The values that a comment of a shader gives after a label, such as `Right result`. */
export function stated(source, label) {
  const [, type, values] = new RegExp(`^// ${label} \\((\\w+)\\): (.*)$`, 'm').exec(source) ?? [];
  return type && ARRAYS[type].from(values.split(','), Number);
}
