import { describe, expect, it } from 'vitest';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import { compile, reflect } from '../../src/entries';
import { wgslShaders } from '../support/corpus.js';
import { errorOf, nullDevice } from '../support/dawn.js';
import { createPipeline, entryPointsOf } from '../support/pipelines.js';

/** It needs more workgroup memory than Dawn's null device has, whatever the layout. */
const OVERSIZED = 'real/wgsl/playcanvas/radix-sort-2-cs.wgsl';

function withoutBodies(source) {
  let depth = 0;
  const kept = source.split(/(\bfn\b[^{]*\{|[{}])/).filter((piece) => {
    const wasInside = depth > 0;
    if (wasInside ? piece === '{' : /^fn\b/.test(piece)) depth++;
    if (wasInside && piece === '}') depth--;
    return !wasInside || depth === 0;
  });
  return kept.join('');
}

/** It cannot parse some valid statements, so it gets those shaders without their functions' bodies. */
function wgslReflect(source) {
  try {
    return new WgslReflect(source);
  } catch {
    return new WgslReflect(withoutBodies(source));
  }
}

/**
 * The layout facts that both tools give. wgsl_reflect counts an array of unknown length as empty, and writes a
 * member's `@size` into its type, so sizes are compared as those of members and buffers, and as strides.
 */
function layoutOf(type) {
  if (type.members)
    return type.members.map((member) => [member.name, member.offset, sizeOf(member), layoutOf(member.type)]);
  return type.count === undefined ? 'leaf' : { count: type.count, stride: type.stride, element: layoutOf(type.format) };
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

describe.each(wgslShaders())('%s', (name, source) => {
  it('agrees with wgsl_reflect', () => {
    expect(factsOf(reflect(source))).toEqual(factsOf(wgslReflect(source)));
  });

  it('makes pipelines from the reflected layouts, before and after minifying', async () => {
    const device = await nullDevice();
    for (const code of [source, compile(source, { minify: true }).code]) {
      const module = device.createShaderModule({ code });
      for (const entry of entryPointsOf(reflect(source))) {
        const error = await errorOf(device, () => createPipeline(device, module, entry));
        expect(error, entry.name).toEqual(name === OVERSIZED ? expect.stringContaining('workgroup storage') : null);
      }
    }
  });
});
