// Rewrites the interface of a WGSL module with one entry point as GLSL ES 3.00 has it.
import { Stage } from '../../../assembly/shared/attributes';
import { Op } from '../../../assembly/shared/ops';
import type { Dialect } from '../../glsl/dialect';
import type { Module } from '../../ir/module';
import type { GlslInterface } from '../../reflect/reflection';
import { discardLast } from '../discards';
import type { TranslationOptions } from '../options';
import { Inexpressible } from '../rewriter';
import { convertEntryPoint } from './entry-point';
import { Target } from './target';

export function legalizeForGlsl(
  module: Module,
  options: TranslationOptions,
): { module: Module; dialect: Dialect; glsl: GlslInterface } {
  const [entryPoint, another] = module.nodesOf(Op.EntryPoint);
  if (!entryPoint) throw new Inexpressible(0, 'a GLSL shader needs an entry point, and this module has none');
  if (another)
    throw new Inexpressible(
      module.span(another),
      'a GLSL shader has only one entry point',
      'choose one by name or by stage',
    );
  const { stage = Stage.Compute } = module.attributes(entryPoint);
  if (stage === Stage.Compute) throw new Inexpressible(module.span(entryPoint), 'GLSL ES 3.00 has no compute shaders');

  const target = new Target(stage);
  const legal = discardLast(convertEntryPoint(module, target, options));
  return { module: legal, dialect: { version: 300, es: true, stage, extensions: [] }, glsl: target.glsl };
}
