// What the page does with either engine: it starts it, watches its compilers, and reads its pictures.
const canvas = document.querySelector('canvas');

const compiled = [];
const modules = [];
let compileTime = 0;
let started;
let render;

const { createShaderModule } = GPUDevice.prototype;
GPUDevice.prototype.createShaderModule = function (descriptor) {
  modules.push(descriptor.code);
  return createShaderModule.call(this, descriptor);
};

/** The same compilers, timed, and with a note of each shader that passes through them. */
export function watched({ glslang, twgsl }) {
  const sources = new Map();
  const timed = (action) => {
    const start = performance.now();
    try {
      return action();
    } finally {
      compileTime += performance.now() - start;
    }
  };
  return {
    glslang: {
      compileGLSL(glsl, stage) {
        const code = timed(() => glslang.compileGLSL(glsl, stage));
        sources.set(code, { glsl, stage });
        return code;
      },
    },
    twgsl: {
      convertSpirV2WGSL(code, ...more) {
        const wgsl = timed(() => twgsl.convertSpirV2WGSL(code, ...more));
        compiled.push({ ...sources.get(code), wgsl });
        return wgsl;
      },
    },
  };
}

export async function begin(start, route, options) {
  started = performance.now();
  render = await start(canvas, route, options);
}

export async function draw(build) {
  let seed = 1;
  Math.random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
  // A canvas keeps its picture only until the task ends.
  await render(build, () => context.drawImage(canvas, 0, 0));
  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  const sinceStart = performance.now() - started;
  const pixels = btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(''));
  return { pixels, shaders: compiled.splice(0), modules: modules.splice(0), compileTime, sinceStart };
}

/** RGBA bytes of a square picture, from a function of the place in it. */
export const texels = (side, colourAt) =>
  new Uint8Array(
    Array.from({ length: side * side }, (_, i) => colourAt((i % side) / side, Math.floor(i / side) / side))
      .flat()
      .map((channel) => 255 * channel),
  );

/** It has no symmetry, so it shows a texture that is turned over. */
export const plaid = (u, v) => [u, v * v, 0.5 + 0.5 * Math.sin(6 * Math.PI * u) * Math.sin(4 * Math.PI * v), 1];

export const ripples = (u, v) => [0.5 + 0.2 * Math.sin(4 * Math.PI * u), 0.5 + 0.2 * Math.sin(6 * Math.PI * v), 1, 1];

export const spot = (u, v) => [1, 1, 1, Math.max(0, 1 - 2.2 * Math.hypot(u - 0.5, v - 0.5))];

/** glslang and twgsl make invalid WGSL of an array of floats, and of a lookup that only some pixels make. */
export const AWKWARD = `
  uniform sampler2D map;
  uniform float weights[3];
  varying vec2 place;
  void main() {
    gl_FragColor = vec4(weights[0], weights[1], weights[2], 1.0);
    if (place.x > 0.0) gl_FragColor *= texture2D(map, 0.3 * place);
  }`;
