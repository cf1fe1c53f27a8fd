import { describe, expect, test } from 'vitest';
import { compile } from '../../src/entries';

const HEAD = '#version 300 es\nprecision highp float;\nuniform vec4 u; uniform highp int n; out vec4 o;\n';
const minified = (source, options) =>
  compile(source, { from: 'glsl', stage: 'fragment', minify: true, verify: true, ...options }).code;

test.each([
  [
    'joins declarations',
    'uniform float a; uniform vec2 b; uniform float c; void main() { o = vec4(a, b, c); }',
    'uniform float a,c;',
  ],
  ['drops points in a constructor', 'void main() { o = vec4(u.x * 2.0, 0.5, 1.0, 1000.0); }', 'vec4(u.x*2.,.5,1,1e3)'],
  ['drops a conversion in a constructor', 'void main() { o = vec4(float(n), u.xyz); }', 'vec4(n,u.xyz)'],
  ['drops braces', 'void main() { if (n > 0) { discard; } o = u; }', 'if(n>0)discard;'],
  [
    'joins assignments',
    'void main() { if (n > 0) { o.x = u.y; gl_FragDepth = u.x; } }',
    'if(n>0)o.x=u.y,gl_FragDepth=u.x;',
  ],
  [
    'keeps the braces that an else needs',
    'void main() { if (n > 0) { if (u.x > 0.0) discard; } else { o = u; } }',
    'if(n>0){if(u.x>0.)discard;}else o=u;',
  ],
  [
    'keeps the braces between a loop and its if',
    'void main() { for (int i = 0; i < n; i++) if (u[i] > 0.0) discard; }',
    'a++){if(',
  ],
  [
    'keeps a sample out of &&',
    'uniform highp sampler2D t; void main() { bool lit = texture(t, u.xy).x > 0.5; if (gl_FragCoord.x > 1.0 && lit) discard; }',
    'a=texture(t,u.xy)',
  ],
  ['keeps two minus signs apart', 'void main() { o = vec4(-1.0 - u.x, u.y - -u.z * u.w, 0, 0); }', '- -'],
  [
    'assigns to a variable that is done with',
    'void main() { vec4 first = sin(u); vec4 second = first * first; o = second * second; }',
    'vec4 a=sin(u);a=a*a;o=a*a;',
  ],
])('%s', (_, source, text) => expect(minified(HEAD + source)).toContain(text));

test('gives a value no variable of another precision', () => {
  const code = minified(`${HEAD}uniform mediump vec4 m;
    void main() { mediump vec4 low = sin(m); o = low * low; vec4 high = cos(u); o += high * high; }`);
  expect(code).toMatch(/mediump vec4 a=sin\(m\);.*[;}]vec4 b=cos\(u\)/);
});

describe('declarations that nothing uses', () => {
  const source = `${HEAD}uniform float never, dead; in vec2 unread; uniform Block { float idle; };
    void main() { float x = dead; o = u; }`;
  const namesIn = (options) => minified(source, options).match(/never|dead|unread|idle/g) ?? [];

  test('go, unless the source uses them or they are blocks', () => expect(namesIn()).toEqual(['dead', 'idle']));
  test('all go with dropUnusedBindings', () => expect(namesIn({ dropUnusedBindings: true })).toEqual([]));
});

test('spares the names in keepNames', () => {
  const source = `${HEAD}void main() { vec4 wave = sin(u); o = wave * wave; }`;
  expect(minified(source, { keepNames: ['wave'] })).toContain('vec4 wave=');
});

test.each([
  ['float a = b - -c; // note\n/* more */ int  d ;', 'float a=b- -c;int d;'],
  ['#version 300 es\n  # if A > 1 \n float x;\n#endif\nint y;', '#version 300 es\n#if A>1\nfloat x;\n#endif\nint y;'],
  [
    '#define A (1 + 2)\n#define F(x, y) (x + \\\n y)\n#define B -1',
    '#define A (1+2)\n#define F(x,y)(x+y)\n#define B -1\n',
  ],
  ['  #pragma glslify: a = require(./a)\nint  b;', '#pragma glslify: a = require(./a)\nint b;'],
  ['int a; /* open', 'int a;/*open'],
  ['#define A 1 /* two\nlines */ + 2\nA', '#define A 1+2\nA'],
])('strips %j', (source, text) => expect(minified(source, { minify: 'whitespace' })).toBe(text));
