// A cloud of points in Chromium: as points in WebGL 2, and as Sinter's quads in WebGPU.
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { link } from '../../src/entries';
import { openPage } from '../support/browser.js';
import { Random } from '../support/random.js';

// No mirror image of a sprite is the same as the sprite.
const SOFT = 'float alpha = 0.95 - 2.0 * length(gl_PointCoord - vec2(0.48, 0.52)); if (alpha < 0.0) discard;';
const HARD = 'float alpha = 0.7; if (gl_PointCoord.x + 2.0 * gl_PointCoord.y < 0.777) discard;';
// SwiftShader rounds a quad's corners to a sixteenth of a pixel, and its rule for ties turns over with Y. So soft points
// are a few pixels wide, and hard edges are kept clear of both.
const OFF_CENTRES = `vec2 pixels = vec2(160, 96) / gl_Position.w;
  gl_Position.xy = (floor(gl_Position.xy * pixels) + 0.25) / pixels;
  gl_PointSize = floor(gl_PointSize);`;

const stagesOf = (shape) => ({
  vertex: `#version 300 es
    uniform mat4 camera;
    in vec4 at, shift;
    out vec3 tint;
    void main() {
      gl_Position = camera * vec4(at.xyz + shift.xyz, 1);
      gl_PointSize = at.w * shift.w / gl_Position.w;
      ${shape === HARD ? OFF_CENTRES : 'gl_PointSize += 5.0;'}
      tint = vec3(gl_VertexID % 7, gl_VertexID % 3 * 3, 6 - 2 * gl_InstanceID) / 6.0;
    }`,
  fragment: `#version 300 es
    precision highp float;
    in vec3 tint;
    out vec4 colour;
    void main() {
      ${shape}
      colour = vec4(mix(tint, vec3(gl_PointCoord, gl_FragCoord.y / 192.0), 0.5), gl_FrontFacing ? alpha : 0.0);
    }`,
});

const [WIDTH, HEIGHT] = [320, 192];
const random = new Random(1);
const within = (low, high) => low + ((high - low) * random.word()) / 2 ** 32;

/** Some points lie behind the eye or past the far plane, and some are smaller than a pixel. */
const CLOUD = {
  size: [WIDTH, HEIGHT],
  at: Array.from({ length: 300 }, (_, i) => [
    within(-2, 2),
    within(-1.2, 1.2),
    i % 20 ? within(-7, -2) : 3,
    within(2, 80),
  ]).flat(),
  camera: [0.9, 0, 0, 0, 0, 1.5, 0, 0, 0, 0, -1.4, -1, 0, 0, -2.4, 0],
  first: 10,
  count: 280,
};
const ONE = [0, 0, 0, 1];
const THREE = [...ONE, 0.2, -0.1, -0.5, 0.7, -0.3, 0.1, -1, 0.5];

let drawers;

beforeAll(async () => {
  const scripts = ['webgl', 'points'].map((name) => [`/${name}.js`, readFileSync(`tests/support/pixels/${name}.js`)]);
  const { page, close } = await openPage(Object.fromEntries(scripts));
  // A string, since Vitest rewrites `import()` in a function.
  drawers = await page.evaluateHandle("import('/points.js')");
  return close;
});

describe.each([
  ['soft', SOFT],
  ['hard', HARD],
])('%s points', (_, shape) => {
  const glsl = stagesOf(shape);

  it.each([
    ['canvas', 1, 'one instance', ONE],
    ['texture', -1, 'one instance', ONE],
    ['uniform', 1, 'one instance', ONE],
    ['uniform', -1, 'one instance', ONE],
    ['canvas', 1, 'three instances', THREE],
  ])('match as quads with flipY: %s, the sign %i and %s', async (flipY, flipSign, _, shift) => {
    const linked = link(glsl, { to: 'wgsl', flipY, points: 'quads' });
    const scene = { ...CLOUD, glsl, shift, linked, flipSign };
    const { drawn, differing } = await drawers.evaluate((page, scene) => page.comparePoints(scene), scene);
    expect(drawn).toBeGreaterThan((WIDTH * HEIGHT) / 5);
    expect(differing).toBeLessThanOrEqual((WIDTH * HEIGHT) / 1000);
  });
});
