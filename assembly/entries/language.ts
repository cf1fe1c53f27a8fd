// The wasm build for editors: the readers of WGSL and GLSL, which here get past any error, and lower nothing.

import { bitsOf, constantElement } from '../ir/constants';
import { Node, opOf, typeOf } from '../ir/nodes';
import { countOf } from '../ir/type-table';
import { Op } from '../shared/ops';
import { crossingWords } from '../support/crossing';
import { List } from '../support/list';

export { beginGlsl, defineGivenMacro, nameOfCarriedType, openGlsl, presetMacro, stopPreprocessor } from '../glsl/read';
export * from '../glsl/read/editor';
export { errorCount } from '../support/reporter';
export { prepareWgsl } from '../wgsl/read';
export * from '../wgsl/read/editor';
export { wgslSyntax } from '../wgsl/read/tree';
export * from './base';

/** The first scalars of a constant, each as its type and the two halves of its bits. */
export function scalarsOf(constant: Node, most: i32): List {
  crossingWords.clear();
  addScalars(constant, 3 * most);
  return crossingWords;
}

function addScalars(constant: Node, mostWords: i32): void {
  if (opOf(constant) === Op.Const) {
    crossingWords.push(typeOf(constant));
    crossingWords.push(<i32>bitsOf(constant));
    crossingWords.push(<i32>(bitsOf(constant) >> 32));
  } else if (opOf(constant) === Op.Composite || opOf(constant) === Op.Zero)
    for (let i = 0; i < countOf(typeOf(constant)) && crossingWords.length < mostWords; i++)
      addScalars(constantElement(constant, i), mostWords);
}
