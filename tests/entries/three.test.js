// What `sinter/three` hands to three.js. tests/oracles/toys-and-libraries.test.js draws with it.
import { check, compile } from 'sinter';
import { wgslFns } from 'sinter/three';
import WGSLNodeFunction from 'three/src/renderers/webgpu/nodes/WGSLNodeFunction.js';
import { describe, expect, it } from 'vitest';

/** The text that three.js makes of these nodes, with each once. */
function shaderOf(...nodes) {
  const all = new Set(nodes);
  for (const { includes } of all) for (const included of includes) all.add(included);
  const shader = [...all].map(({ code }) => code).join('\n');
  expect(check(shader).filter(({ severity }) => severity === 'error')).toEqual([]);
  return shader;
}

describe.each([false, true])('with minify: %s', (minify) => {
  const tsl = {
    wgsl: (code, includes) => ({ code, includes }),
    wgslFn(text, includes) {
      const parsed = new WGSLNodeFunction(text);
      return { code: parsed.getCode(), inputs: parsed.inputs.map(({ name }) => name), includes };
    },
  };
  const load = (glsl) => wgslFns(compile(glsl, { from: 'glsl', to: 'wgsl', minify }).code, tsl);

  it('shares only what is the same all the way down', () => {
    const library = (k) => `float same(float x) { return sin(x); } float scale(float x) { return x * ${k}; }
      float f(float x) { return scale(same(x)); }`;
    const [a, b] = [load(library('3.0')), load(library('5.0'))];
    expect(a.same).toBe(b.same);
    expect(shaderOf(a.f, b.f).match(/fn /g)).toHaveLength(5);
  });

  it('gives each library its own variables', () => {
    const source = 'float seed; float next() { return seed++; } void reset() { seed = 0.0; }';
    const [a, b] = [load(source), load(source)];
    expect(shaderOf(a.next, a.reset, b.next).match(/var<private>/g)).toHaveLength(2);
  });

  it('keeps the names of parameters and members that are also those of declarations', () => {
    const { g, h } = load(`float size; struct Box { float size, f; };
      float f(float x) { return size + x; }
      float g(float size, Box f) { return size + f.size + f.f; }
      float h(Box box) { return f(g(size, box)); }`);
    expect(g.inputs).toEqual(['size', 'f']);
    expect(shaderOf(g)).not.toContain('private');
    shaderOf(h);
  });

  it.each(['private', 'function'])('takes pointers to %s variables', (pointers) => {
    const { code } = compile('int f(inout float x, int n, out vec2[2] y) { x++; return n; }', {
      from: 'glsl',
      to: 'wgsl',
      minify,
    });
    const { f } = wgslFns(code, tsl, { pointers });
    expect(f.inputs).toEqual(['x', 'n', 'y']);
    expect(shaderOf(f)).toMatch(new RegExp(`^fn \\w+ \\( x: ?ptr<${pointers}`));
  });

  it('leaves directives to three.js', () => {
    const { f } = load('float f(float x) { if (dFdx(x) > 0.0) x = dFdx(x * x); return x; }');
    expect(f.code).toMatch(/^fn /);
  });

  it('refuses by name only the functions that need a uniform', () => {
    const functions = load('uniform float time; float f() { return time; } float g() { return f(); } void h() {}');
    expect(() => functions.g).toThrow("'f' uses 'time', which three.js cannot bind");
    shaderOf(functions.h);
  });
});
