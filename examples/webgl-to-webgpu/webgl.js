/**
 * @param {HTMLCanvasElement} canvas
 * @param {import('sinter').Stages<string>} glsl
 * @returns {(time: number) => void}
 */
export function webglPainter(canvas, { vertex, fragment }) {
  const gl = canvas.getContext('webgl2', { antialias: false, preserveDrawingBuffer: true });
  if (!gl) throw new Error('This browser has no WebGL 2.');
  const program = gl.createProgram();
  for (const [i, source] of [vertex, fragment].entries()) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(i === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform2f(gl.getUniformLocation(program, 'resolution'), canvas.width, canvas.height);

  return (time) => {
    gl.uniform1f(gl.getUniformLocation(program, 'time'), time);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}
