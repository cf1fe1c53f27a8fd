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
])('mends %j', (both) => {
  const [broken, mended] = ['$1', '$2'].map((side) => both.replace(/«([^|]*)\|([^»]*)»/, side));
  const [{ edit }] = fixesFor(at(broken).service.diagnostics()[0], broken);
  expect(broken.slice(0, edit.start) + edit.text + broken.slice(edit.end)).toBe(mended);
  expect(at(mended).service.diagnostics()).toEqual([]);
});

it('offers nothing where the diagnostic suggests nothing', () => {
  const { service, text } = at('const a: u32 = 1.5;');
  expect(fixesFor(service.diagnostics()[0], text)).toEqual([]);
});
