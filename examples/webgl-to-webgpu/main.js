import { link } from 'sinter';
import { webglPainter } from './webgl.js';
import { webgpuPainter } from './webgpu.js';

/** @param {URL} url */
const textAt = async (url) => (await fetch(url)).text();
const [webglCanvas, webgpuCanvas] = document.querySelectorAll('canvas');
const [listing] = document.querySelectorAll('pre');

try {
  const glsl = {
    vertex: await textAt(new URL('screen.vert', import.meta.url)),
    fragment: await textAt(new URL('../raymarch.frag', import.meta.url)),
  };
  // WebGL counts rows upwards and WebGPU downwards, which `flipY` makes up for.
  const wgsl = link(glsl, { to: 'wgsl', flipY: 'canvas' });
  const painters = [webglPainter(webglCanvas, glsl), await webgpuPainter(webgpuCanvas, wgsl)];
  const isStill = matchMedia('(prefers-reduced-motion)').matches;

  /** @param {number} milliseconds */
  const draw = (milliseconds) => {
    for (const paint of painters) paint(milliseconds / 1000);
    if (!isStill) requestAnimationFrame(draw);
  };
  draw(500);
  listing.textContent = wgsl.fragment.code;
} catch (error) {
  listing.textContent = String(error);
}
