import blur from '../../examples/blur.wgsl?raw';
import histogram from '../../examples/histogram.wgsl?raw';
import lighting from '../../examples/lighting.wgsl?raw';
import matmul from '../../examples/matmul.wgsl?raw';
import particles from '../../examples/particles.wgsl?raw';
import raymarch from '../../examples/raymarch.frag?raw';
import { type State, stateWith } from './state';

export const EXAMPLES: Record<string, State> = {
  'Matrix product: registers': stateWith({ source: matmul }),
  'Blur: overrides': stateWith({ source: blur, overrides: { radius: 1, horizontal: true } }),
  'Ray marching: GLSL to WGSL': stateWith({ source: raymarch, language: 'fragment', flipY: 'canvas' }),
  'Lighting: WGSL to GLSL': stateWith({ source: lighting, target: 'glsl', entryPoint: 'fragmentMain' }),
  'Particles: minified': stateWith({ source: particles, level: 'size', minify: true, mangle: true }),
  'Histogram: reflection': stateWith({ source: histogram, tab: 'reflection' }),
};

export const [FIRST_EXAMPLE] = Object.values(EXAMPLES);
