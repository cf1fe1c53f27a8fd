// From what a reader gives to what a target can express. Nothing here loads the core.
import { Op } from '../assembly/shared/ops';
import { isWebGl, remapsDepth } from './conventions';
import type { Module } from './ir/module';
import { broadcastColour } from './legalize/draw-buffers';
import { legalizeForGlsl } from './legalize/for-glsl';
import { convertWgslInterface, legalizeGlslForSpirv, numberOverrides } from './legalize/for-spirv';
import { legalizeForWgsl } from './legalize/for-wgsl';
import type { Blame, Inexpressible } from './legalize/rewriter';
import { MAX_DIAGNOSTICS } from './limits';
import type { CompileOptions } from './options';
import { runPhase } from './pipeline/phase';
import type { Outline } from './reflect/outline';
import { blameOn, diagnosticOf, outlineOfUnit, targetOf, type Unit } from './unit';

/** One unit, or a vertex and a fragment stage that share their resources. */
export function legalize(units: Unit[], options: CompileOptions): Unit[] {
  const to = targetOf(options);
  const [first] = units;
  if (to === 'ir' || to === (options.from ?? 'wgsl')) return units;
  const blame: Blame = (index, work) => blameOn(units[index], work);
  const robust = options.robust ?? (!first.dialect || isWebGl(first));
  const choices = { ...options, remapDepth: remapsDepth(units, options), robust };
  return runPhase('legalize', options, (): Unit[] => {
    if (to === 'spirv') for (const [i, { module }] of units.entries()) blame(i, () => numberOverrides(module));
    if (first.dialect) {
      const stages = units.map(({ module, dialect }, i) => {
        const drawsToAll = dialect?.extensions.includes('GL_EXT_draw_buffers');
        return blame(i, () => (drawsToAll ? broadcastColour(module) : module));
      });
      const warn = (index: number, warning: Inexpressible): void => {
        const { warnings } = units[index];
        if (warnings.length < MAX_DIAGNOSTICS) warnings.push(diagnosticOf(warning, 'warning', units[index]));
      };
      const { modules, glsl } =
        to === 'spirv'
          ? legalizeGlslForSpirv(stages, choices, blame)
          : legalizeForWgsl(stages, to === 'glsl' ? { from: options.from, to } : choices, blame, warn);
      if (to !== 'glsl') return units.map((unit, i) => ({ ...unit, module: modules[i], glsl }));
      // SPIR-V's inputs and outputs go to WebGL by way of WGSL's form.
      const outline = () => outlineOfUnit({ ...first, module: modules[0] });
      return [{ ...first, ...blame(0, () => legalizeForGlsl(modules[0], choices)), outline }];
    }
    const converted = blame(0, () =>
      to === 'glsl' ? legalizeForGlsl(first.module, choices) : { module: convertWgslInterface(first.module) },
    );
    const outline = () => withOverrideIds(outlineOfUnit(first), first.module);
    return [{ ...first, ...converted, outline }];
  });
}

/** Gives the overrides of an outline the IDs that they have come to have in the module. */
function withOverrideIds(outline: Outline, module: Module): Outline {
  const ids = new Map(module.nodesOf(Op.Override).map((node) => [module.name(node), module.attributes(node).id]));
  for (const override of outline.overrides)
    override.attributes = { ...override.attributes, id: ids.get(override.name) };
  return outline;
}
