// The rewrites between the optimiser and the writer of GLSL ES.

import type { Module } from '../../ir/module';
import type { Workaround } from '../../pipeline/workarounds';
import { findConstantIndices } from './constant-indices';
import { expandOperations } from './expand';
import { keepPrecision } from './precision';
import { joinSwizzleStores } from './swizzle-stores';
import { vectorizeVectorScalar } from './vector-scalar';

export interface Target {
  isEs100: boolean;
  isVertex: boolean;
}

export interface RewriteOptions {
  workarounds?: readonly Workaround[];
  /** Checks the IR that the rewrites give. */
  verify?: boolean;
  verifyIr?(module: Module): void;
}

export function prepareForGlsl(module: Module, { isEs100, isVertex }: Target, options: RewriteOptions): Module {
  module = joinSwizzleStores(expandOperations(module, isEs100));
  module = keepPrecision(module, isEs100 ? findConstantIndices(module, isVertex) : undefined);
  if (options.workarounds?.includes('vectorize-vector-scalar')) module = vectorizeVectorScalar(module);
  if (options.verify) options.verifyIr?.(module);
  return module;
}
