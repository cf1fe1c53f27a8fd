import { link, ShaderError } from 'sinter';
import { webglPainter } from './webgl.js';
import { webgpuPainter } from './webgpu.js';

/** @param {URL} url */
const textAt = async (url) => (await fetch(url)).text();
const [webglCanvas, webgpuCanvas] = document.querySelectorAll('canvas');
const [listing] = document.querySelectorAll('pre');
const notice = /** @type {HTMLElement} */ (document.querySelector('[role=alert]'));
const chosen = new URLSearchParams(location.search).get('flipY') ?? 'canvas';
const flipY = /** @type {import('sinter').LinkOptions['flipY']} */ (chosen || undefined);

try {
  const glsl = {
    vertex: await textAt(new URL('screen.vert', import.meta.url)),
    fragment: await textAt(new URL('../raymarch.frag', import.meta.url)),
  };
  // WebGL counts rows upwards and WebGPU downwards, so a shader that reads `gl_FragCoord.y` is refused without `flipY`.
  // In the same way a `flat` varying would need `provokingVertex`, and a shadow lookup at a level `singleLevel`.
  const wgsl = link(glsl, { to: 'wgsl', flipY });
  const paintWebgl = webglPainter(webglCanvas, glsl);
  const paintWebgpu = await webgpuPainter(webgpuCanvas, wgsl);
  if (!paintWebgpu) {
    webgpuCanvas.remove();
    notice.hidden = false;
  }
  const isStill = matchMedia('(prefers-reduced-motion)').matches;

  /** @param {number} milliseconds */
  const draw = (milliseconds) => {
    paintWebgl(milliseconds / 1000);
    paintWebgpu?.(milliseconds / 1000);
    if (!isStill) requestAnimationFrame(draw);
  };
  draw(500);
  listing.textContent = wgsl.fragment.code;
} catch (error) {
  const help = error instanceof ShaderError ? error.diagnostics[0].help : '';
  listing.textContent = `${error}\n${help ?? ''}`;
}
