// Refuses a compile whose result would rest on a guess at what only the host knows. Describing a shader needs none of this.
import { has, Op, Trait } from '../assembly/shared/ops';
import { crossesApis, isForOpenGl, legalizeForWebGl, noteUnclearApi } from './conventions';
import type { Engine } from './core/engine';
import type { Module } from './ir/module';
import type { NodeId } from './ir/node';
import { flatVaryingsOf, mayDependOnY, refuseDirectionOfY, refuseProvokingVertex } from './legalize/guesses';
import { followsOthers } from './legalize/overrides';
import { Inexpressible } from './legalize/rewriter';
import { optimized } from './optimized';
import type { CompileOptions } from './options';
import { blameOn, diagnosticOf, targetOf, type Unit } from './unit';

type Legalize = (units: Unit[], options: CompileOptions) => Unit[];

/** `legalize` takes the units to another language, and an entry that carries only GLSL has none. */
export function legalizeWithoutGuesses(
  units: Unit[],
  options: CompileOptions,
  engine: Engine,
  legalize?: Legalize,
): Unit[] {
  const to = targetOf(options);
  const isSame = to === (options.from ?? 'wgsl');
  if (to === 'ir' || (isSame && to !== 'glsl')) return units;
  for (const unit of units) blameOn(unit, () => refuseFixedConstants(unit, to === 'glsl'));
  if (isForOpenGl(units, options)) refuseUpperLeftOrigin(units[units.length - 1], options);
  noteUnclearApi(units, options);
  const legal = legalize && !isSame ? legalize(units, options) : legalizeForWebGl(units, options);
  if (crossesApis(units, options)) refuseConventions(to === 'glsl' ? legal : units, options, engine);
  return legal;
}

/** GLSL ES has no specialisation constants. A WGSL override's default is part of its program, and gets a warning. */
function refuseFixedConstants(unit: Unit, keepsNone: boolean): void {
  const { module, dialect } = unit;
  const fixed = dialect?.fixedConstant;
  if (fixed) throw new Inexpressible(fixed.span, fixed.message, fixed.help);
  for (const override of keepsNone ? unsetOverridesOf(module) : []) {
    const message = `GLSL ES cannot keep '${module.name(override)}' as a constant that the host sets`;
    const problem = new Inexpressible(module.span(override), message, "give it a value in 'overrides'");
    if (dialect) throw problem;
    unit.warnings.push({ ...diagnosticOf(problem, 'warning', unit), code: 'fixed-constant' });
  }
}

/** Those that a function or a variable needs, and whose value is no more than their default. */
function unsetOverridesOf(module: Module): NodeId[] {
  if (!module.hasAny(Op.Override)) return [];
  const isNeeded: boolean[] = [];
  for (let node = module.nodeCount; node > 0; node--) {
    const op = module.op(node);
    if (isNeeded[node] || !(has(op, Trait.Pure) || op === Op.Override || op === Op.EntryPoint))
      for (const operand of module.operands(node)) isNeeded[operand] = true;
  }
  return module
    .nodesOf(Op.Override)
    .filter((node) => isNeeded[node] && module.attributes(node).value === undefined && !followsOthers(module, node));
}

/** Such a position is right as it is for an upright picture in WebGPU or Vulkan, and nothing here turns it over. */
function refuseUpperLeftOrigin(unit: Unit, options: CompileOptions): void {
  const span = unit.dialect?.upperLeftOrigin;
  if (!span || (options.flipY === 'none' && targetOf(options) !== 'glsl')) return;
  blameOn(unit, () => {
    const help = "to draw upright with WebGPU or Vulkan, set flipY: 'none'";
    throw new Inexpressible(span, "OpenGL's origin_upper_left cannot be kept", help);
  });
}

/** Each stage is optimised in one way, so that the verdict is the same at every level. */
function refuseConventions(units: Unit[], { flipY, provokingVertex }: CompileOptions, engine: Engine): void {
  const cleaned = (unit: Unit): Module => optimized(engine, unit, 'speed', {});
  const [last, vertex] = [...units].reverse();
  const checksY = !flipY && mayDependOnY(last.module);
  const checksFlat = !provokingVertex && flatVaryingsOf(last.module).length > 0;
  if (!checksY && !checksFlat) return;
  const module = cleaned(last);
  blameOn(last, () => {
    if (checksY) refuseDirectionOfY(module);
    if (checksFlat) refuseProvokingVertex(module, vertex && cleaned(vertex));
  });
}
