import { describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import {
  attempt,
  errorIn,
  isFault,
  languageOf,
  SETTLED,
  sampleOf,
  vulkanShaders,
  webGlShaders,
  wgslConformance,
  wgslShaders,
} from '../support/corpus.js';
import { spirvError } from '../support/vulkan/index.js';

const hasEntryPoint = ([, source]) =>
  /@(vertex|fragment|compute)/.test(source) && !/: buffer<\d+>|@subgroup_size/.test(source);

/** A specialisation constant that SPIR-V cannot keep is given its default, as the refusal asks. */
function compileSettled(source, options) {
  const result = attempt(() => compile(source, options));
  const [, name] = /^'(\w+)' .*cannot stay a specialisation constant/.exec(result.refusal?.message) ?? [];
  if (!name || name in (options.overrides ?? {})) return result;
  const value = Number(new RegExp(`\\b${name} = (-?\\d+)`).exec(source)?.[1] ?? 1);
  return compileSettled(source, { ...options, overrides: { ...options.overrides, [name]: value } });
}

function expectValid(fileName, source, options, environment) {
  const settings = { from: languageOf(fileName), fileName, to: 'spirv', verify: true, ...SETTLED, ...options };
  const { code, refusal } = compileSettled(source, settings);
  if (refusal) expect(isFault(fileName), `${fileName}: ${refusal.message}`).toBe(true);
  else expect(spirvError(code, environment), `${fileName} with ${JSON.stringify(options)}`).toBeNull();
}

describe('spirv-val accepts the output', () => {
  const shaders = [
    ...sampleOf([...wgslShaders().filter(hasEntryPoint), ...webGlShaders()], 5),
    ...sampleOf(
      [...wgslConformance().filter(hasEntryPoint), ...vulkanShaders().filter((shader) => !errorIn(shader))],
      2,
    ),
  ];

  it.each(shaders)('%s', (name, source) => {
    for (const optimize of ['none', 'speed']) expectValid(name, source, { optimize });
  });

  it.each(['1.0', '1.1', '1.2', '1.4', '1.5', '1.6'])('in version %s, with names and lines', (spirvVersion) => {
    for (const [name, source] of shaders.filter(
      ([, source], i) => i % 12 === 0 && !/subgroup|quad[A-Z]/.test(source),
    )) {
      expectValid(name, source, { spirvVersion, debug: true }, spirvVersion === '1.6' ? 'vulkan1.3' : 'vulkan1.2');
    }
  });
});
