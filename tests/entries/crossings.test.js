// A module is made in the core, and is changed there in place.
import { afterEach, expect, test, vi } from 'vitest';
import { Core } from '../../src/core/binding';
import { compile } from '../../src/entries';

const GLSL = `#version 300 es
precision highp float;
uniform sampler2D map;
uniform vec4 tint;
in vec2 uv;
out vec4 colour;
void main() { colour = mod(texture(map, uv), tint); }`;

const options = { stage: 'fragment', flipY: 'none', verify: true };
const translated = (to) => compile(GLSL, { ...options, from: 'glsl', to }).code;
const SOURCES = { glsl: GLSL, wgsl: translated('wgsl'), spirv: translated('spirv') };
const LANGUAGES = Object.keys(SOURCES);

afterEach(() => vi.restoreAllMocks());

test.each(LANGUAGES.flatMap((from) => LANGUAGES.map((to) => [from, to])))(
  '%s to %s never loads or copies the module',
  (from, to) => {
    const [load, save] = ['load', 'save'].map((method) => vi.spyOn(Core.prototype, method));
    compile(SOURCES[from], { ...options, from, to });
    expect([load.mock.calls.length, save.mock.calls.length]).toEqual([0, 0]);
  },
);
