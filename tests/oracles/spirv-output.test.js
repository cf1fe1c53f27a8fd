import { describe, expect, it } from 'vitest';
import { check, compile } from '../../src';
import { corpusShaders, sampleOf } from '../support/shaders.js';
import { spirvError } from '../support/vulkan/index.js';

const GLSL = /\.(vert|frag|comp)$/;
const hasEntryPoint = ([, source]) =>
  /@(vertex|fragment|compute)/.test(source) && !/: buffer<\d+>|@subgroup_size/.test(source);
const conformance = ['valid', 'valid-optional']
  .flatMap((folder) => corpusShaders(`conformance/wgsl/${folder}`))
  .filter(hasEntryPoint);
const vulkan = corpusShaders('conformance/vulkan-glsl/valid', GLSL).filter(([name, source]) =>
  check(source, { from: 'glsl', fileName: name }).every(({ severity }) => severity !== 'error'),
);

const spirvOf = (name, source, options) =>
  compile(source, { from: GLSL.test(name) ? 'glsl' : 'wgsl', fileName: name, to: 'spirv', verify: true, ...options })
    .code;

describe('spirv-val accepts the output', () => {
  const shaders = [
    ...sampleOf([...corpusShaders('real/wgsl'), ...corpusShaders('real/glsl', GLSL)], 5),
    ...sampleOf([...conformance, ...vulkan], 2),
  ];

  it.each(shaders)('%s', (name, source) => {
    for (const optimize of ['none', 'speed'])
      expect(spirvError(spirvOf(name, source, { optimize })), optimize).toBeNull();
  });

  it.each(['1.0', '1.1', '1.2', '1.4', '1.5', '1.6'])('in version %s, with names and lines', (spirvVersion) => {
    for (const [name, source] of shaders.filter(
      ([, source], i) => i % 12 === 0 && !/subgroup|quad[A-Z]/.test(source),
    )) {
      const words = spirvOf(name, source, { spirvVersion, debug: true });
      expect(spirvError(words, spirvVersion === '1.6' ? 'vulkan1.3' : 'vulkan1.2'), name).toBeNull();
    }
  });
});
