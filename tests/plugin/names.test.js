// The names that a host looks up, in a production build.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { check } from '../../src/entries';
import { makeShaderDataDefinitions } from '../support/hosts.js';
import { BUNDLERS, bundle, exporting } from './bundlers.js';

const fault = (name) => ({ [name]: readFileSync(`tests/faults/${name}`) });

describe.each(Object.keys(BUNDLERS))('%s', (bundler) => {
  const exportsOf = async (name, query = '') =>
    (await bundle(bundler, { ...fault(name), 'main.js': exporting(`./${name}${query}`) })).exports;

  it('keeps the names that webgpu-utils looks up', async () => {
    const { uniforms } = makeShaderDataDefinitions((await exportsOf('names.wgsl')).code);
    expect(uniforms.params.typeDefinition.fields).toMatchObject({ tint: { offset: 0 }, gain: { offset: 12 } });
  });

  it('renames them with ?mangle, in the reflection too', async () => {
    const { code, reflection } = await exportsOf('names.wgsl', '?mangle');
    const [{ name, type }] = reflection.uniforms;
    const { fields } = makeShaderDataDefinitions(code).uniforms[name].typeDefinition;
    expect(code).not.toMatch(/params|tint/);
    expect(Object.keys(fields)).toEqual(type.members.map((member) => member.name));
  });

  it('keeps all that a library declares', async () => {
    const user = '\nfn user(light: Light) -> Color { return Color(luminance(light.dir) * light.power * PI); }';
    expect(check((await exportsOf('library.wgsl')).code + user)).toEqual([]);
  });
});
