// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These strings are scripts.
import { describe, expect, it } from 'vitest';
import { review } from './open.js';

const BAD = '@compute @workgroup_size(1) fn main() { let x = typo; }';
const GOOD =
  '\n  // Why\n  fn twice(value: f32) -> f32 { let doubled = value * 2; return doubled; }\n  @fragment fn main() -> @location(0) f32 { return twice(2); }\n';

/** The place of `typo`, counted without the model. */
function placeOfTypo(name, text) {
  const lines = text.slice(0, text.indexOf('typo')).split('\n');
  return `${name}:${lines.length}:${lines.at(-1).length + 1} error unknown-name`;
}

describe('an error has its place in', () => {
  it.each([
    ['a.js', `// é 😀\nconst code = wgsl\`\n${BAD}\`;`],
    ['a.js', `const code = /* wgsl */ \`\r\n${BAD}\r\n\`;`],
    ['a.mjs', `// wgsl\n\`${BAD}\`;`],
    ['a.ts', `const n: number = 1;\nexport const code = /* wgsl */ \`const n = \${n};\n${BAD}\` as string;`],
    ['a.tsx', `const C = () => <p>{wgsl\`${BAD}\`}</p>;`],
    ['a.js', `device.createShaderModule({ label: 'a', code: \`${BAD}\` });`],
    ['a.js', `function make() { return device.createShaderModule({ code }); }\nconst code = '\\n\\t\\u0020${BAD}';`],
    [
      'a.js',
      `let source = \`${BAD}\`;\nconst descriptor = { code: source.trim() };\ndevice.createShaderModule(descriptor);`,
    ],
    ['a.js', `const part = 'fn f() { _ = typo; }';\ndevice.createShaderModule({ code: part + \`fn g() { f(); }\` });`],
    [
      'a.js',
      'const size = 4 * 2, common = wgsl`\nconst a = typo;`;\nwgsl`${common} @compute @workgroup_size(${size}) fn f() {}`;',
    ],
    ['a.js', 'const fs = glsl`\n  #version 300 es\n  void main() { typo; }`;'],
    ['a.js', 'const vs = /* glsl */ `attribute vec4 p;\nvoid main() { gl_Position = p * typo; }`;'],
    [
      'a.js',
      "import { ShaderMaterial } from 'three';\nnew ShaderMaterial({ vertexShader: /* glsl */ `\n#include <common>\nvoid main() { gl_Position = vec4(position, typo); }` });",
    ],
    ['a.html', '<p>&amp;</p>\n<script type="x-shader/x-vertex">\n  void main() { gl_Position = typo; }\n</script>'],
    ['a.html', `<!-- <script type="wgsl">no</script> -->\n<script type="text/wgsl">\n${BAD}</script>`],
    ['a.html', `<script type="module">\n  device.createShaderModule({ code: \`${BAD}\` });\n</script>`],
    ['a.vue', `<template><p /></template>\n<script setup lang="ts">\nconst a: string = wgsl\`${BAD}\`;\n</script>`],
  ])('%s: %s', async (name, text) => {
    expect(await review({ [name]: text })).toMatchObject({ said: [placeOfTypo(name, text)], unchecked: 0 });
  });
});

describe('there is no error for', () => {
  it.each([
    ['a parameter', 1, 'const n = 1;\nconst make = (n) => wgsl`@compute @workgroup_size(${n}) fn f() { typo(); }`;'],
    ['a call', 1, 'device.createShaderModule({ code: `${header()} fn f() { typo(); }` });'],
    ['an import', 1, "import { common } from './common.js';\nwgsl`${common} @fragment fn f() { typo(); }`;"],
    ['a variable that changes', 1, `let code = wgsl\`${BAD}\`;\ncode += more;\ndevice.createShaderModule({ code });`],
    ...[
      'var n = 1; if (x) { var n = 2; }',
      'var n = 1; var { n } = x;',
      'let n = 1; [n = 2] = x;',
      'let n = 1; [...n] = x;',
    ].map((start) => [start, 1, `${start}\nwgsl\`@compute @workgroup_size(\${n}) fn f() { typo(); }\`;`]),
    ['a sum too deep to walk', 0, `device.createShaderModule({ code: ${Array(9000).fill('more').join('+')} });`],
    ['constants that name each other', 1, 'const a = `${b}`, b = `${a}`;\nwgsl`${a}`;'],
    ['a part that is joined to unknown text', 1, `const body = wgsl\`${BAD}\`;\nuse([header, body].join(''));`],
    [
      'a part that another completes',
      0,
      `const body = wgsl\`${BAD}\`;\ndevice.createShaderModule({ code: 'const typo = 1;' + body });`,
    ],
    ['text that is rewritten', 1, `const code = wgsl\`${BAD}\`;\nuse(code.replace('typo', '1'));`],
    ['statements', 1, 'export const step = /* wgsl */ `total += item;`;'],
    ['a function that calls a stranger', 1, 'export const f = /* wgsl */ `fn f() -> f32 { return elsewhere(); }`;'],
    ['a snippet of GLSL', 1, 'patch(/* glsl */ `transformed.y += wave;`);'],
    ["another engine's dialect", 1, 'const a = /* wgsl */ `uniform scale: f32;\n@vertex fn main() {}`;'],
    ['another tag', 1, `const a = /* wgsl */ dedent\`${BAD}\`;`],
    ['a string that is no shader', 0, `const a = \`${BAD}\`; // wgsl\`\nconst b = 'createShaderModule({ code: a })';`],
    ['an imported shader', 0, "import code from './a.wgsl';\ndevice.createShaderModule({ code });"],
    ['a script with a syntax error', 0, 'const = wgsl`'],
  ])('%s', async (_, unchecked, text) => {
    expect(await review({ 'a.js': text })).toMatchObject({ said: [], unchecked });
  });
});

it('warns where a literal seems to lack its preset, or to misspell its own name', async () => {
  const piece = await review({ 'a.js': 'export const vs = glsl`void main() { gl_Position = vec4(position, 1); }`;' });
  expect(piece.diagnostics).toMatchObject([{ severity: 'warning', help: expect.stringContaining("preset: 'three'") }]);
  const { said } = await review({ 'a.js': 'export const f = wgsl`fn f(value: f32) -> f32 { return valeu; }`;' });
  expect(said).toEqual(['a.js:1:56 warning unknown-name']);
});

it.each([
  "gpu.addVariable('a', glsl`void main() { gl_FragColor = texture2D(state, gl_FragCoord.xy); }`);",
  "import 'three';\nnew CustomShaderMaterial({ vertexShader: glsl`void main() { csm_Position = position; }` });",
])('only warns of a name that an unknown host may declare: %s', async (text) => {
  expect((await review({ 'a.js': text })).said).toEqual([expect.stringContaining('warning unknown-name')]);
});

it('takes the defines beside a material', async () => {
  const material = (defines) =>
    `new THREE.ShaderMaterial({ ${defines} fragmentShader: /* glsl */ \`void main() { gl_FragColor = TINT; }\` });`;
  expect((await review({ 'a.js': material("defines: { TINT: 'vec4(1)' },") })).said).toEqual([]);
  expect((await review({ 'a.js': material('defines: { TINT: 1 },') })).said).toEqual([
    expect.stringContaining('type-mismatch'),
  ]);
  expect((await review({ 'a.js': material('') })).said).toEqual([expect.stringContaining('info unchecked')]);
});

describe('minifying', () => {
  const minified = async (text, name = 'a.js') => (await review({ [name]: text })).minified;

  it('compiles a shader that only the device gets', async () => {
    expect(await minified(`const code = wgsl\`${GOOD}\`;\ndevice.createShaderModule({ code });`)).toBe(
      'const code = wgsl`@fragment fn main()->@location(0)f32{return 4;}`;\ndevice.createShaderModule({ code });',
    );
  });

  it('keeps the module-scope names of one that another file may join to', async () => {
    expect(await minified(`export const code = wgsl\`${GOOD}\`;`, 'a.ts')).toBe(
      'export const code = wgsl`\nfn twice(value:f32)->f32{let a=value*2;return a;}@fragment fn main()->@location(0)f32{return twice(2);}\n`;',
    );
  });

  it.each(['a.js', 'a.ts'])('keeps each ${} and the lines around it, in %s', async (name) => {
    const text = "(n) => wgsl`\n  // Why\n  const a = ${n} ${n}; // ${n}\n\n  ${n ? '' : '//'} const b = 1;\n`";
    expect(await minified(text, name)).toBe(
      "(n) => wgsl`\nconst a = ${n} ${n}; // ${n}\n${n ? '' : '//'} const b = 1;\n`",
    );
  });

  it('keeps the line break that trimStart leaves', async () => {
    const text = 'const head = `\n// Why\n`.trimStart();\nexport const code = wgsl`${head}const a = 1;`;';
    expect(await minified(text)).toContain('const a=1;`');
  });

  it('keeps a directive off the line of the text before it', async () => {
    expect(await minified('export const a = glsl`// Why\n#define A 1\n`;')).toContain('`\n#define A 1\n`');
  });

  it('does not follow a variable that TypeScript changes', async () => {
    expect(await minified('let n = 1; n!++;\nwgsl`  const a = ${n};`;', 'a.ts')).toContain('${n}');
  });

  it('leaves a piece a piece, without the defines beside it', async () => {
    const text =
      'new ShaderMaterial({ defines: { N: 2 }, fragmentShader: glsl`\n  #include <common>\n  void main() {\n    gl_FragColor.x = PI * float(N);\n  }` });';
    expect(await minified(text)).toContain('glsl`\n#include <common>\nvoid main(){gl_FragColor.x=PI*float(N);}`');
  });

  it.each([
    `device.createShaderModule({ code: \`${GOOD}\` });`,
    `const code = wgsl\`${GOOD}\`;\nuse(code.replace(/Why/, more));`,
    `const all = { code: wgsl\`${GOOD}\` };\nuse(all.code.replace('// Why', more));`,
    `const all = { code: wgsl\`${GOOD}\` };\nuse(all.code.replace(/let doubled/, more));`,
    '(n) => glsl`\n\n  int line = __LINE__ + ${n};`;',
    '(n) => glsl`\n  #include "https://example.com/a.glsl"\n  ${n}`;',
    'export const a = glsl`#pragma mapbox: define lowp float opacity\nvoid main() {}`;',
    'shader.replace(/* glsl */ `  vec3 a = vec3( 1.0 );`, other);',
    'const a = (n) => glsl`#define A \\\\\n  ${n}\n\n`;',
  ])('leaves alone %s', async (text) => {
    expect(await minified(text)).toBe(text);
  });
});
