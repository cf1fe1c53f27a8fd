import { getSizeAndAlignmentOfUnsizedArrayElement, makeShaderDataDefinitions, makeStructuredView } from 'webgpu-utils';
import code from './spots.wgsl';

export function writeScene(value) {
  const { scene } = makeShaderDataDefinitions(code).storages;
  const size = scene.size + value.spots.length * getSizeAndAlignmentOfUnsizedArrayElement(scene).size;
  const view = makeStructuredView(scene, new ArrayBuffer(size));
  view.set(value);
  return view.arrayBuffer;
}
