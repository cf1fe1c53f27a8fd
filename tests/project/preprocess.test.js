import { dirname } from 'node:path';
import glslify from 'glslify';
import MagicString from 'magic-string';
import { expect, it } from 'vitest';
import { open, saidOf } from './open.js';

it('follows the source map of an async hook, and watches its dependencies', async () => {
  const preprocess = async (source, { file }) => {
    const text = new MagicString(source).prepend('const a = 1;\nconst b = 2;\n').replace('$LONG_PLACEHOLDER', 'a');
    return {
      code: text.toString(),
      map: text.generateMap({ source: file, hires: true }),
      dependencies: ['values.json'],
    };
  };
  const { said, files, root } = await open(
    { 'a.wgsl': '\nconst c = $LONG_PLACEHOLDER + typo;', 'values.json': '{}' },
    { preprocess },
  );
  expect(said).toEqual(['a.wgsl:2:31 error unknown-name']);
  expect(files.read).toContain(`${root}/values.json`);
});

it('follows a map into another file', async () => {
  const preprocess = () => ({
    code: 'const a = typo;',
    map: { version: 3, sources: ['b.txt'], names: [], mappings: 'AACA' },
  });
  expect(await saidOf({ 'a.wgsl': '', 'b.txt': '\nconst a = typo;' }, { preprocess })).toEqual([
    'b.txt:2:11 error unknown-name',
  ]);
});

it('finds the lines again after glslify, which gives no map', async () => {
  const preprocess = (source, { file }) => glslify.compile(source, { basedir: dirname(file) });
  const files = (value, wave = 'sin(x)') => ({
    'a.vert': `#pragma glslify: bend = require(./wave.glsl)\nattribute vec4 p;\nvoid main() {\n  gl_Position = p * bend(${value});\n}`,
    'wave.glsl': `float wave(float x) {\n  return ${wave};\n}\n#pragma glslify: export(wave)`,
  });
  expect(await saidOf(files('p.x'), { preprocess })).toEqual([]);
  expect(await saidOf(files('typo'), { preprocess })).toEqual(['a.vert:4:26 error unknown-name']);
  expect(await saidOf(files('p.x', 'sin(y)'), { preprocess })).toEqual([
    expect.stringContaining('a.vert (preprocessed):'),
  ]);
});

it.each([
  [() => 5, 'preprocess must give a string'],
  [() => Promise.reject(new Error('no such module')), 'preprocess failed: no such module'],
])('explains a hook that fails', async (preprocess, message) => {
  await expect(open({ 'a.wgsl': '' }, { preprocess })).rejects.toThrow(message);
});
