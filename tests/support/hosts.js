// What the libraries that hosts use make of WGSL text.
import { vi } from 'vitest';

// webgpu-utils names these as it loads. Node 20 has neither, and nothing here makes a view of halves.
vi.stubGlobal('Float16Array', globalThis.Float16Array ?? class {});
vi.stubGlobal('GPUShaderStage', { VERTEX: 1, FRAGMENT: 2, COMPUTE: 4 });

export const { makeShaderDataDefinitions, makeStructuredView } = await import(
  'webgpu-utils/dist/2.x/webgpu-utils.module.js'
);
export { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';

/** The definitions of webgpu-utils for each binding, with one spelling for `vec3<f32>` and `vec3f`. */
export function bindingDefinitions(code) {
  const { structs, entryPoints, ...bindings } = makeShaderDataDefinitions(code);
  return JSON.parse(JSON.stringify(bindings).replace(/(vec\d|mat\dx\d)<([fiu])32>/g, '$1$2'));
}

/** The names of the bindings that webgpu-utils would put in each entry point's layouts. */
export const bindingsInUse = (code) =>
  Object.entries(makeShaderDataDefinitions(code).entryPoints).flatMap(([entryPoint, { resources }]) =>
    resources.map(({ name }) => `${entryPoint} ${name}`),
  );
