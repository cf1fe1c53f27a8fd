// Runs in the page: draws a scene with WebGL, binding by the names that reflection gives for the GLSL side.
const CORNERS = [-1, -1, 3, -1, -1, 3];

export function programOf(gl, { vertex, fragment }) {
  const program = gl.createProgram();
  for (const [stage, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  return program;
}

/** Takes a loose uniform's value out of the gathered block, at the place that reflection gives. */
function setUniform(gl, program, words, { name, type, offset, count = 1, arrayStride = 0, matrixStride = 0 }) {
  const [, columns = 1, rows = 1] = /^(?:mat(\d)x|vec)(\d)/.exec(type) ?? [];
  const picked = new Uint32Array(count * columns * rows).map((_, i) => {
    const column = Math.floor(i / rows);
    return words[
      (offset + Math.floor(column / columns) * arrayStride + (column % columns) * matrixStride) / 4 + (i % rows)
    ];
  });
  const location = gl.getUniformLocation(program, name);
  if (columns > 1)
    gl[`uniformMatrix${columns === rows ? rows : `${columns}x${rows}`}fv`](
      location,
      false,
      new Float32Array(picked.buffer),
    );
  else if (/f32$|f$/.test(type)) gl[`uniform${rows}fv`](location, new Float32Array(picked.buffer));
  else gl[`uniform${rows}${/u32$|u$/.test(type) ? 'uiv' : 'iv'}`](location, [...picked]);
}

function uploadTexture(gl, { layout, width, layers, texels }, sampler) {
  const { sampleType, viewDimension } = layout.texture;
  const target = {
    '2d': gl.TEXTURE_2D,
    '2d-array': gl.TEXTURE_2D_ARRAY,
    '3d': gl.TEXTURE_3D,
    cube: gl.TEXTURE_CUBE_MAP,
  }[viewDimension];
  const [internal, format, type, data] = {
    depth: [gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT, new Float32Array(texels.length / 4).fill(0.5)],
    uint: [gl.RGBA8UI, gl.RGBA_INTEGER, gl.UNSIGNED_BYTE, new Uint8Array(texels)],
    sint: [gl.RGBA8I, gl.RGBA_INTEGER, gl.BYTE, new Int8Array(texels)],
  }[sampleType] ?? [gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(texels)];
  gl.bindTexture(target, gl.createTexture());
  if (target === gl.TEXTURE_2D || target === gl.TEXTURE_CUBE_MAP) {
    for (let face = 0, length = data.length / layers; face < layers; face++) {
      const image = layers === 1 ? target : gl.TEXTURE_CUBE_MAP_POSITIVE_X + face;
      gl.texImage2D(
        image,
        0,
        internal,
        width,
        width,
        0,
        format,
        type,
        data.subarray(face * length, (face + 1) * length),
      );
    }
  } else gl.texImage3D(target, 0, internal, width, width, layers, 0, format, type, data);
  setSampling(gl, target, sampler?.layout.sampler.type);
}

function setSampling(gl, target, type) {
  for (const name of ['MIN_FILTER', 'MAG_FILTER'])
    gl.texParameteri(target, gl[`TEXTURE_${name}`], type === 'filtering' ? gl.LINEAR : gl.NEAREST);
  for (const axis of gl.TEXTURE_WRAP_R ? 'STR' : 'ST')
    gl.texParameteri(target, gl[`TEXTURE_WRAP_${axis}`], gl.CLAMP_TO_EDGE);
  if (type === 'comparison') gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
}

function bindAll(gl, program, { bindings, interfaces }) {
  const at = (point) =>
    bindings.find(({ group, layout }) => group === point?.group && layout.binding === point.binding);
  let unit = 0;
  const nextUnit = (name) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.uniform1i(gl.getUniformLocation(program, name), unit++);
  };
  for (const { uniformBlock, blocks, samplers, dataTextures } of interfaces) {
    for (const uniform of at(uniformBlock) ? uniformBlock.uniforms : [])
      setUniform(gl, program, at(uniformBlock).words, uniform);
    blocks.forEach((block, point) => {
      const index = gl.getUniformBlockIndex(program, block.name);
      if (index === gl.INVALID_INDEX) return;
      gl.uniformBlockBinding(program, index, point);
      gl.bindBufferBase(gl.UNIFORM_BUFFER, point, gl.createBuffer());
      gl.bufferData(gl.UNIFORM_BUFFER, new Uint32Array(at(block)?.words ?? 16384), gl.STATIC_DRAW);
    });
    for (const { name, texture, sampler } of samplers.filter(({ name }) => gl.getUniformLocation(program, name))) {
      nextUnit(name);
      if (at(texture)) uploadTexture(gl, at(texture), at(sampler));
    }
    for (const data of dataTextures) {
      const { words } = at(data);
      nextUnit(data.name);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA32UI,
        16,
        words.length / 64,
        0,
        gl.RGBA_INTEGER,
        gl.UNSIGNED_INT,
        new Uint32Array(words),
      );
      setSampling(gl, gl.TEXTURE_2D);
    }
  }
}

export function drawWithWebGl(scene) {
  const { size, glsl } = scene;
  const isModern = glsl.fragment.includes('#version 300');
  const gl = new OffscreenCanvas(1, 1).getContext(isModern ? 'webgl2' : 'webgl');
  for (const name of gl.getSupportedExtensions()) gl.getExtension(name);
  const target = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, target);
  gl.texImage2D(gl.TEXTURE_2D, 0, isModern ? gl.RGBA32F : gl.RGBA, size, size, 0, gl.RGBA, gl.FLOAT, null);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
  gl.bindTexture(gl.TEXTURE_2D, null);
  gl.viewport(0, 0, size, size);

  const program = programOf(gl, glsl);
  gl.useProgram(program);
  bindAll(gl, program, scene);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(CORNERS), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixels = new Float32Array(size * size * 4);
  gl.readPixels(0, 0, size, size, gl.RGBA, gl.FLOAT, pixels);
  const error = gl.getError();
  gl.getExtension('WEBGL_lose_context').loseContext();
  if (error) throw new Error(`WebGL error 0x${error.toString(16)}`);
  return [...pixels];
}

/** What WebGL 2 says against each `{ name, vertex, fragment }` that it does not link. */
export function linkErrors(programs) {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  for (const name of gl.getSupportedExtensions()) gl.getExtension(name);
  return programs.flatMap((program) => {
    try {
      gl.deleteProgram(programOf(gl, program));
      return [];
    } catch ({ message }) {
      return `${program.name}: ${message}`;
    }
  });
}
