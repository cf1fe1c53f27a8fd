// Optimises a legal module, and hands it to its writer.
import { has, Op, Trait } from '../../assembly/shared/ops';
import { Kind, Space } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import { printIr } from '../ir/text';
import type { CompileOptions } from '../options';
import { inlinePointerCalls, type Level, optimize } from '../pipeline';
import type { PassName } from '../pipeline/passes';
import { runPhase } from '../pipeline/phase';
import type { Diagnostic } from '../text/diagnostic';
import type { SourceMap } from '../text/source-map';
import { blameOn, targetOf, type Unit } from '../unit';

export interface Written {
  code: string | Uint32Array;
  map?: SourceMap;
  warnings?: Diagnostic[];
}

export interface Target {
  write(optimized: Module, unit: Unit, options: CompileOptions): Written;
  /** The passes that would harm this output. */
  passesLeftOut?(module: Module, options: CompileOptions, unit: Unit): readonly PassName[];
  /** Removes comments and white space from a source in the same language. */
  strip?: (source: string) => string;
}

export const IR_TARGET: Target = { write: (optimized) => ({ code: printIr(optimized) }) };

export const fileNameOf = ({ from = 'wgsl', fileName = `shader.${from}` }: CompileOptions): string => fileName;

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

export function emit(target: Target, unit: Unit, options: CompileOptions): Written {
  const { module, dialect } = unit;
  const to = targetOf(options);
  const skipPasses = [...(target.passesLeftOut?.(module, options, unit) ?? []), ...(options.skipPasses ?? [])];
  const restricted = to === 'glsl' && dialect?.version === 100;
  const optimized = optimize(module, levelOf(options), to === 'wgsl' || to === 'glsl', {
    ...options,
    skipPasses,
    restricted,
  });
  return runPhase('write', options, () => blameOn(unit, () => target.write(optimized, unit, options)));
}
