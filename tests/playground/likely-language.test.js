import { expect, it } from 'vitest';
import { likelyLanguage, likelyLanguageOfFile } from '../../src/playground/likely-language';

const MAIN = 'void main() {}';

it.each([
  ['a.frag', '', 'fragment'],
  ['a.vs.glsl', MAIN, 'vertex'],
  ['vertex.glsl', MAIN, 'vertex'],
  ['vertex-colours.glsl', 'void main() { gl_FragColor = c; }', 'fragment'],
  ['a.glsl', `#pragma shader_stage(compute)\n${MAIN}`, 'compute'],
  ['a.glsl', `// #pragma shader_stage(compute)\n${MAIN}`, 'fragment'],
  ['a.txt', `layout(local_size_x_id = 0) in;\n${MAIN}`, 'compute'],
  ['a.glsl', 'float half(float x);', 'fragment'],
  ['vertex.wgsl', '@vertex fn main() {}', 'wgsl'],
  ['vertex.wgsl', '', 'wgsl'],
])('takes %s with %j for %s', (name, text, language) => {
  expect(likelyLanguageOfFile(name, text)).toBe(language);
});

it('gets through a million lines of comments', () => {
  expect(likelyLanguage(`${'// fn f()\n'.repeat(1e6)}${MAIN}`, 'wgsl')).toBe('fragment');
});
