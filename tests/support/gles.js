// Chromium's WebGL, as the judge of which GLSL ES programs link and of what a fragment shader computes.
import { chromium } from 'playwright-core';

/** Runs in the page. Without `vertex`, draws on a 2x2 float target and gives the first pixel. */
function run({ vertex, fragment, block, without = [] }) {
  const isModern = fragment.includes('#version 300');
  const kind = isModern ? 'webgl2' : 'webgl';
  // An extension cannot be turned off again, so each set has a context.
  const key = [kind, ...without].join();
  globalThis[key] ??= new OffscreenCanvas(1, 1).getContext(kind);
  const gl = globalThis[key];
  for (const name of gl.getSupportedExtensions()) if (!without.includes(name)) gl.getExtension(name);
  const head = isModern ? '#version 300 es\nin' : 'attribute';
  const program = gl.createProgram();
  const sources = [vertex ?? `${head} vec4 corner; void main() { gl_Position = corner; }`, fragment];
  const logs = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((stage, i) => {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, sources[i]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return gl.getShaderInfoLog(shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(logs.join('') + gl.getProgramInfoLog(program));
  if (vertex) return gl.deleteProgram(program);

  const target = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, target);
  gl.texImage2D(gl.TEXTURE_2D, 0, isModern ? gl.RGBA32F : gl.RGBA, 2, 2, 0, gl.RGBA, gl.FLOAT, null);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  if (isModern) {
    const { TEXTURE_2D, DEPTH_COMPONENT32F, DEPTH_COMPONENT } = gl;
    gl.texImage2D(TEXTURE_2D, 0, DEPTH_COMPONENT32F, 1, 1, 0, DEPTH_COMPONENT, gl.FLOAT, new Float32Array([0.5]));
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, new Int32Array(block ?? 4), gl.STATIC_DRAW);
  }
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.viewport(0, 0, 2, 2);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixel = new Float32Array(4);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, pixel);
  const error = gl.getError();
  gl.deleteProgram(program);
  if (error) throw new Error(`WebGL error 0x${error.toString(16)}`);
  return [...pixel];
}

/** Runs in the page. Gives the pixels for each run's words, which fill any uniform block, or `ints` and `floats`. */
function drawEach({ fragment, runs, size }) {
  const isModern = fragment.includes('#version 300');
  const compiled = (gl, stage, source) => {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    return shader;
  };
  const open = () => {
    const gl = new OffscreenCanvas(1, 1).getContext(isModern ? 'webgl2' : 'webgl');
    for (const name of gl.getSupportedExtensions()) gl.getExtension(name);
    const target = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, target);
    gl.texImage2D(gl.TEXTURE_2D, 0, isModern ? gl.RGBA32F : gl.RGBA, size, size, 0, gl.RGBA, gl.FLOAT, null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
    gl.viewport(0, 0, size, size);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    if (isModern) gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    const head = isModern ? '#version 300 es\nin' : 'attribute';
    return [gl, compiled(gl, gl.VERTEX_SHADER, `${head} vec4 corner; void main() { gl_Position = corner; }`)];
  };
  const key = `${isModern} ${size}`;
  globalThis[key] ??= open();
  const [gl, vertexShader] = globalThis[key];
  const [program, shader] = [gl.createProgram(), compiled(gl, gl.FRAGMENT_SHADER, fragment)];
  try {
    for (const stage of [vertexShader, shader]) gl.attachShader(program, stage);
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
      throw new Error(gl.getShaderInfoLog(shader) + gl.getProgramInfoLog(program));
    gl.useProgram(program);
    return runs.map((run) => {
      const words = new Int32Array(run);
      if (isModern) gl.bufferData(gl.UNIFORM_BUFFER, words, gl.STATIC_DRAW);
      gl.uniform4iv(gl.getUniformLocation(program, 'ints'), words.subarray(0, 4));
      gl.uniform4fv(gl.getUniformLocation(program, 'floats'), new Float32Array(words.buffer, 16, 4));
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      const pixels = new Float32Array(4 * size * size);
      gl.readPixels(0, 0, size, size, gl.RGBA, gl.FLOAT, pixels);
      const error = gl.getError();
      if (error) throw new Error(`WebGL error 0x${error.toString(16)}`);
      return pixels;
    });
  } finally {
    gl.deleteProgram(program);
    gl.deleteShader(shader);
  }
}

export async function openWebGl() {
  const browser = await chromium.launch({
    executablePath: process.env.SINTER_CHROMIUM ?? '/usr/bin/chromium',
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-watchdog', '--disable-quic'],
  });
  const page = await browser.newPage();
  return {
    /** As `colourOf`, on a device that lacks these extensions. */
    colourWithout: (without, fragment) => page.evaluate(run, { fragment, without }),
    /** Rejects with the log, unless the pair links. */
    link: (vertex, fragment) => page.evaluate(run, { vertex, fragment }),
    /** The colour at (0.5, 0.5). `block` holds the words of any uniform block, and a shadow sampler finds 0.5. */
    colourOf: (fragment, block) => page.evaluate(run, { fragment, block }),
    /** The pixels of a square target for each typed array of uniforms, from the first row in memory. */
    picturesOf: (fragment, uniforms, size) =>
      page.evaluate(drawEach, { fragment, runs: uniforms.map(({ buffer }) => new Int32Array(buffer)), size }),
    close: () => browser.close(),
  };
}
