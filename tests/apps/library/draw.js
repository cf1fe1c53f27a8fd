// Draws one picture with two GLSL libraries: in WebGL 2 as they are, and with three.js's WebGPU renderer through Sinter.
import { wgslFns } from './sinter-three.js';
import * as THREE from './three.webgpu.js';

const { TSL } = THREE;
const SIDE = 64;
const TEXELS = Uint8Array.from({ length: 4 * 4 * 4 }, (_, i) => (i * i * 7 + i * 31) % 251);

/** `libraries` is the text of both. The first row is the bottom one. */
export function inWebGl(libraries) {
  const gl = new OffscreenCanvas(SIDE, SIDE).getContext('webgl2', { antialias: false });
  const program = gl.createProgram();
  for (const [stage, text] of [
    [
      gl.VERTEX_SHADER,
      'void main() { gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0, 1); }',
    ],
    [
      gl.FRAGMENT_SHADER,
      `${libraries}
      uniform highp sampler2D map;
      out vec4 result;
      void main() {
        vec2 uv = gl_FragCoord.xy / ${SIDE}.0;
        vec3 colour = speckled(map, uv);
        float grey = 0.9;
        tint(colour, noise(uv * 4.0, 3), grey);
        result = vec4(colour.rg * sphere(camera(uv), 0.4), grey, noise(uv * 9.0));
      }`,
    ],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, `#version 300 es\nprecision highp float; precision highp int;\n${text}`);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 4, 4, 0, gl.RGBA, gl.UNSIGNED_BYTE, TEXELS);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixels = new Uint8Array(SIDE * SIDE * 4);
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [...pixels];
}

/** `alone` is the WGSL of one function and its helpers, which `wgslFn` takes as it is. */
export async function inThree({ noise, paint, alone }) {
  const renderer = await new THREE.WebGPURenderer().init();
  if (!renderer.backend.isWebGPUBackend) throw new Error('three.js fell back to WebGL');
  const map = Object.assign(new THREE.DataTexture(TEXELS, 4, 4), {
    minFilter: THREE.LinearFilter,
    magFilter: THREE.LinearFilter,
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    needsUpdate: true,
  });
  const { noise_vec2_int, camera } = wgslFns(noise, TSL);
  const { speckled, tint, sphere } = wgslFns(paint, TSL);
  const material = new THREE.NodeMaterial();
  material.fragmentNode = TSL.Fn(() => {
    const uv = TSL.screenCoordinate.xy.div(SIDE);
    const colour = speckled({ map: TSL.texture(map), map_sampler: TSL.sampler(map), uv }).toVar();
    const grey = TSL.float(0.9).toVar();
    tint({ colour, shape: noise_vec2_int(uv.mul(4), 3), grey });
    return TSL.vec4(colour.rg.mul(sphere(camera(uv), 0.4)), grey, TSL.wgslFn(alone)({ p: uv.mul(9) }));
  })();
  const target = new THREE.RenderTarget(SIDE, SIDE);
  const quad = new THREE.QuadMesh(material);
  renderer.setRenderTarget(target);
  quad.render(renderer);
  const pixels = [...(await renderer.readRenderTargetPixelsAsync(target, 0, 0, SIDE, SIDE))];
  const { fragmentShader } = await renderer.debug.getShaderAsync(new THREE.Scene(), quad.camera, quad);
  return { pixels, fragmentShader };
}
