// Optimises a legal module, and hands it to its writer.
import { has, Op, Trait } from '../../assembly/shared/ops';
import { Kind, Space } from '../../assembly/shared/types';
import type { Dialect } from '../glsl/dialect';
import { writeGlsl } from '../glsl/write';
import type { Module } from '../ir/module';
import { printIr } from '../ir/text';
import { Inexpressible } from '../legalize/rewriter';
import { MAX_WRITTEN_DEPTH } from '../limits';
import type { CompileOptions } from '../options';
import { inlinePointerCalls, type Level, optimize } from '../pipeline';
import type { PassName } from '../pipeline/passes';
import { runPhase } from '../pipeline/phase';
import { writeSpirv } from '../spirv/write';
import type { Diagnostic } from '../text/diagnostic';
import type { SourceMap } from '../text/source-map';
import { blameOn, locatorOf, targetOf, type Unit } from '../translate';
import { passesBarredBy, writeWgsl } from '../wgsl/write';
import { writeTranslatedWgsl } from './translated-wgsl';

export interface Written {
  code: string | Uint32Array;
  map?: SourceMap;
  warnings?: Diagnostic[];
}

export const levelOf = (options: CompileOptions): Level => options.optimize ?? (options.minify ? 'size' : 'speed');

/** Neither GLSL nor SPIR-V can pass a pointer into a buffer, and SPIR-V none to part of a variable. */
export function withoutForbiddenCalls(unit: Unit, options: CompileOptions): Unit {
  const { module } = unit;
  const to = targetOf(options);
  if (to !== 'glsl' && to !== 'spirv') return unit;
  const isForbidden = (argument: number): boolean => {
    const info = module.types.get(module.type(argument));
    return (
      info.kind === Kind.Pointer &&
      (info.space > Space.Private || (to === 'spirv' && has(module.op(argument), Trait.Access)))
    );
  };
  if (!module.nodesOf(Op.Call).some((call) => module.operands(call).some(isForbidden))) return unit;
  return { ...unit, module: inlinePointerCalls(module, options) };
}

export function emit(unit: Unit, options: CompileOptions): Written {
  const { module, source, dialect } = unit;
  const to = targetOf(options);
  const skipPasses = [...passesLeftOut(module, options), ...(options.skipPasses ?? [])];
  const restricted = to === 'glsl' && dialect?.version === 100;
  const optimized: Module = optimize(module, levelOf(options), to === 'wgsl' || to === 'glsl', {
    ...options,
    skipPasses,
    restricted,
  });

  const file = { source, fileName: options.fileName ?? `shader.${options.from ?? 'wgsl'}` };
  const choices = {
    ...options,
    minify: options.minify === true,
    sourceMap: options.sourceMap ? file : undefined,
    source,
  };
  const write = (): Written => {
    if (to === 'ir') return { code: printIr(optimized) };
    if (to === 'spirv') return { code: writeSpirv(optimized, options, { ...file, lines: locatorOf(unit) }) };
    refuseDeepNesting(optimized);
    if (to === 'glsl') return writeGlsl(optimized, dialect as Dialect, choices);
    return dialect ? writeTranslatedWgsl(optimized, choices, locatorOf(unit)) : writeWgsl(optimized, choices);
  };
  return runPhase('write', options, () => blameOn(unit, write));
}

function passesLeftOut(module: Module, options: CompileOptions): readonly PassName[] {
  const to = targetOf(options);
  if (to === 'wgsl') return passesBarredBy(module);
  // A driver flattens branches by its own costs. Doing it first leads RADV to unroll loops that it would have kept.
  return to === 'spirv' && levelOf(options) !== 'size' ? ['if-to-select'] : [];
}

/** The text writers recurse. Only a chain of `else if` that could not be flattened comes near the limit. */
function refuseDeepNesting(module: Module): void {
  for (let node = 1, depth = 0; node <= module.nodeCount; node++) {
    const op = module.op(node);
    depth += Number(has(op, Trait.Opens)) - Number(op === Op.End);
    if (depth > MAX_WRITTEN_DEPTH)
      throw new Inexpressible(module.span(node), `the output would nest over ${MAX_WRITTEN_DEPTH} deep`);
  }
}
