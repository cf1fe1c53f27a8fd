import { describe, expect, it } from 'vitest';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import { compile, reflect } from '../../src/index';
import { errorOf, nullDevice } from '../support/dawn.js';
import { createPipeline, entryPointsOf } from '../support/pipelines.js';
import { corpusShaders } from '../support/shaders.js';

/** The layout facts that both tools give. wgsl_reflect counts an array of unknown length as empty. */
function layoutOf(type) {
  if (type.members)
    return type.members.map((member) => [member.name, member.offset, sizeOf(member), layoutOf(member.type)]);
  return type.count === undefined
    ? type.size
    : { count: type.count, stride: type.stride, element: layoutOf(type.format) };
}

const isOpenEnded = ({ count, members }) => count === 0 || (members !== undefined && isOpenEnded(members.at(-1).type));
const sizeOf = ({ type, size }) => (isOpenEnded(type) ? 'open' : size);

function factsOf({ uniforms, storage, textures, samplers, entry }) {
  const byName = (items, describe) => Object.fromEntries(items.map((item) => [item.name, describe(item)]));
  const slots = (variables) => variables.map(({ location }) => `${location}`);
  const buffers = [...uniforms, ...storage].filter(({ type }) => !type.name.startsWith('texture'));
  return {
    bindings: byName([...uniforms, ...storage, ...textures, ...samplers], ({ group, binding }) => [group, binding]),
    layouts: byName(buffers, (buffer) => [sizeOf(buffer), layoutOf(buffer.type)]),
    stages: byName(entryPointsOf({ entry }), ({ stage, inputs, outputs }) => [stage, slots(inputs), slots(outputs)]),
  };
}

describe.each(corpusShaders('real/wgsl'))('$name', ({ source }) => {
  it('agrees with wgsl_reflect', () => {
    expect(factsOf(reflect(source))).toEqual(factsOf(new WgslReflect(source)));
  });

  it('makes pipelines from the reflected layouts, before and after minifying', async () => {
    const device = await nullDevice();
    for (const code of [source, compile(source, { minify: true }).code]) {
      const module = device.createShaderModule({ code });
      for (const entry of entryPointsOf(reflect(source))) {
        expect(await errorOf(device, () => createPipeline(device, module, entry)), entry.name).toBeNull();
      }
    }
  });
});
