export { writeScene } from './spots.wgsl';
