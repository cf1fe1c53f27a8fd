import { expect, it } from 'vitest';
import { fixesFor } from '../../src/language';
import { at, ES_300 } from './marked.js';

const MAIN = 'void main() {}';

it.each([
  ['const count = 1; const b = «cuont|count»;'],
  ['struct S { colour: f32 } fn f(s: S) { _ = s.«color|colour»; }'],
  ['var<private> a: «float|f32»;'],
  ['@«fragmnet|fragment» fn f() {}'],
  ['@compute @«workgroup_sise|workgroup_size»(1) fn f() {}'],
  ['@fragment fn f(@builtin(«positon|position») p: vec4f) {}'],
  ['«|enable f16;\n»const a = 1h;'],
  ['\ufeff«|enable f16;\r\n»const a = 1h;\r\n'],
  ['fn f() { «|_ = »sin(1.0); }'],
  ['«let|const» a = 1;'],
  ['fn f() { let a = 1«|;» // One.\n  let b = a; }'],
  ['@fragment fn f(@location(0) «|@interpolate(flat) »a: u32) {}'],
  [`${ES_300}uniform float time; void main() { «tmie|time»; }`],
  [`${ES_300}void main() { «normalise|normalize»(1.0); }`],
  [`${ES_300}void main() { int a = 1«|;»\n}`],
  [`#version 300 es\n«|precision highp float;\n»out vec4 c; ${MAIN}`],
  ['#version 100\n«|#extension GL_OES_standard_derivatives : enable\n»void main() { dFdx(1.0); }'],
  ['#version 300 es\r\n«|precision highp float;\r\n»out vec4 c;\r\nvoid main() {}'],
  ['#version 100\r\n«|#extension GL_OES_standard_derivatives : enable\r\n»void main() { dFdx(1.0); }'],
  [
    `#version 100\n#ifdef GL_ES\n#extension GL_EXT_frag_depth : enable\n#endif\n«|precision highp float;\n»float a; ${MAIN}`,
  ],
  [`${ES_300}void main() { int a = 1«|;»\n#define END\n}`],
  [`${ES_300}void main() { max(1.0«|,» 2.0); }`],
  [`${ES_300}void main() { max(1.0, 2.0«|)»; }`],
  [`${ES_300}void main() { «flaot|float» a; }`],
  [`${ES_300}void main() { «float3|vec3» a; }`],
  [`${ES_300}uniform sampler2D s; void main() { «texture2DLodEXT|textureLod»(s, vec2(0), 0.0); }`],
  [`${ES_300}void main() { float a = -«1|1.0»; }`],
  [`${ES_300}void main() { vec2(1) / «3|3.0»; }`],
  [`${ES_300}void main() { float a; «2|2.0» * a; }`],
  [`${ES_300}«|flat »in highp int a; ${MAIN}`],
  ['fn f() { «let|var» v = vec2f(); v.x = 1; }'],
  ['struct S { a: f32«;|,» b: f32 }'],
  ['struct S { a: f32«|,»\n @size(8) b: f32 }'],
  ['const a = max(1, 2«|)»;'],
  ['@fragment fn f(@builtin(position«|)» p: vec4f) {}'],
  ['struct Scene { a: f32 } var<private> scene: Scene; fn f() { _ = «secne|scene»; }'],
])('mends %j', (both) => {
  const [broken, mended] = ['$1', '$2'].map((side) => both.replace(/«([^|]*)\|([^»]*)»/, side));
  const [{ edit }] = fixesFor(at(broken).service.diagnostics()[0], broken);
  expect(broken.slice(0, edit.start) + edit.text + broken.slice(edit.end)).toBe(mended);
  expect(at(mended).service.diagnostics()).toEqual([]);
});

it.each([
  'const a: u32 = 1.5;',
  'fn f(a: f32) { a = 1; }',
  'const a = (1 2);',
  'fn f() { let a = 1); }',
  `${ES_300}void main() { float a = 010; }`,
  `${ES_300}void main() { int i; 1.0 * (i + 2); }`,
  `${ES_300}#define A tmie\nuniform float time; void main() { A; }`,
])('offers nothing for %j', (broken) => {
  expect(fixesFor(at(broken).service.diagnostics()[0], broken)).toEqual([]);
});
