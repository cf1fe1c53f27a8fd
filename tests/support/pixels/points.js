// Runs in the page: draws a cloud of points with each API, and compares the pictures.
// `at` holds a vec4 for each point, and `shift` one for each instance.
import { programOf } from './webgl.js';

let device;

function drawPointsWithWebGl({ size, glsl, at, shift, camera, first, count }) {
  const gl = new OffscreenCanvas(...size).getContext('webgl2', { antialias: false });
  const program = programOf(gl, glsl);
  gl.useProgram(program);
  gl.uniformMatrix4fv(gl.getUniformLocation(program, 'camera'), false, camera);
  Object.entries({ at, shift }).forEach(([name, numbers], divisor) => {
    const location = gl.getAttribLocation(program, name);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(numbers), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 0, 0);
    gl.vertexAttribDivisor(location, divisor);
  });
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  gl.drawArraysInstanced(gl.POINTS, first, count, shift.length / 4);
  const pixels = new Uint8Array(4 * size[0] * size[1]);
  gl.readPixels(0, 0, ...size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

/** Follows "Points" in docs/translation.md. */
async function drawPointsWithWebGpu({ size, linked, at, shift, camera, first, count, flipSign }) {
  device ??= await (await navigator.gpu.requestAdapter()).requestDevice();
  const bufferOf = (numbers, usage) => {
    const buffer = device.createBuffer({ size: 4 * numbers.length, usage: usage | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, new Float32Array(numbers));
    return buffer;
  };
  device.pushErrorScope('validation');
  const { points, uniformBlock, inputs } = linked.vertex.reflection.glsl;
  const { topology, cullMode, stepMode, vertexCount, targetSize } = points;
  const layoutOf = (wanted, arrayStride) => {
    const shaderLocation = inputs.find(({ name }) => name === wanted).location;
    return { arrayStride, stepMode, attributes: [{ shaderLocation, offset: 0, format: 'float32x4' }] };
  };
  const over = { srcFactor: 'src-alpha', dstFactor: 'one-minus-src-alpha' };
  const format = 'rgba8unorm';
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    primitive: { topology, cullMode },
    vertex: { module: device.createShaderModule(linked.vertex), buffers: [layoutOf('at', 16), layoutOf('shift', 0)] },
    fragment: {
      module: device.createShaderModule(linked.fragment),
      targets: [{ format, blend: { color: over, alpha: over } }],
    },
  });

  const values = { camera, [targetSize]: size, sinterTargetHeight: [size[1]], sinterFlipSign: [flipSign] };
  const uniforms = new Float32Array(uniformBlock.size / 4);
  for (const { name, offset } of uniformBlock.uniforms) uniforms.set(values[name], offset / 4);
  const entries = [{ binding: uniformBlock.binding, resource: { buffer: bufferOf(uniforms, GPUBufferUsage.UNIFORM) } }];

  const texture = device.createTexture({
    size,
    format,
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }],
  });
  pass.setPipeline(pipeline);
  pass.setBindGroup(
    uniformBlock.group,
    device.createBindGroup({ layout: pipeline.getBindGroupLayout(uniformBlock.group), entries }),
  );
  pass.setVertexBuffer(0, bufferOf(at, GPUBufferUsage.VERTEX));
  const shifts = bufferOf(shift, GPUBufferUsage.VERTEX);
  for (let instance = 0; instance < shift.length / 4; instance++) {
    pass.setVertexBuffer(1, shifts, 16 * instance);
    pass.draw(vertexCount, count, vertexCount * instance, first);
  }
  pass.end();
  const buffer = bufferOf(new Float32Array(size[0] * size[1]), GPUBufferUsage.MAP_READ);
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * size[0] }, size);
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  await buffer.mapAsync(GPUMapMode.READ);
  return new Uint8Array(buffer.getMappedRange());
}

/** How many pixels WebGL has `drawn`, and how many are `differing` by more than 4 of 255. */
export async function comparePoints(scene) {
  const [gl, gpu] = [drawPointsWithWebGl(scene), await drawPointsWithWebGpu(scene)];
  const [width, height] = scene.size;
  let [drawn, differing] = [0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [here, there] = [y, scene.flipSign > 0 ? height - 1 - y : y].map((row) => 4 * (row * width + x));
      if (gl[here + 3] > 0) drawn++;
      if ([0, 1, 2, 3].some((i) => Math.abs(gl[here + i] - gpu[there + i]) > 4)) differing++;
    }
  }
  return { drawn, differing };
}
