// What the targets that are text share.
import { has, Op, Trait } from '../../assembly/shared/ops';
import type { Module } from '../ir/module';
import { Inexpressible } from '../legalize/rewriter';
import { MAX_WRITTEN_DEPTH } from '../limits';
import type { CompileOptions } from '../options';
import type { Unit } from '../unit';
import { fileNameOf } from '.';

export function writeOptionsOf({ source }: Unit, options: CompileOptions) {
  const sourceMap = options.sourceMap ? { source, fileName: fileNameOf(options) } : undefined;
  return { ...options, minify: options.minify === true, sourceMap, source };
}

/** The text writers recurse. Only a chain of `else if` that could not be flattened comes near the limit. */
export function refuseDeepNesting(module: Module): void {
  for (let node = 1, depth = 0; node <= module.nodeCount; node++) {
    const op = module.op(node);
    depth += Number(has(op, Trait.Opens)) - Number(op === Op.End);
    if (depth > MAX_WRITTEN_DEPTH)
      throw new Inexpressible(module.span(node), `the output would nest over ${MAX_WRITTEN_DEPTH} deep`);
  }
}
