// Turns a caller's options into what the core is to do. This is where languages become properties.
import { Stage } from '../../assembly/shared/attributes';
import { Op } from '../../assembly/shared/ops';
import type { Core } from '../core/binding';
import type { Job } from '../pipeline/job';
import { crossesApis, isWebGl } from './conventions';
import type { CompileOptions } from './options';
import { levelOf, type Target } from './targets';
import type { Unit } from './unit';

/** A job for each unit. Those of linked stages differ only in the version of GLSL that they are written as. */
export function jobsFor(
  core: Core,
  units: Unit[],
  target: Target,
  options: CompileOptions,
  added?: Partial<Job>,
): Job[] {
  const {
    from = 'wgsl',
    to = from,
    fastMath,
    unroll,
    dropUnusedBindings,
    workarounds,
    flipY,
    provokingVertex,
  } = options;
  const isForeign = from !== to || (from === 'glsl' && !units.every(isWebGl));
  // WGSL has every binding already, and its coordinates are Vulkan's.
  const placesResources = from !== to && from !== 'wgsl';
  const mayRemap = from !== 'wgsl' || to === 'glsl';
  const crosses = isForeign && crossesApis(units, options);
  const shared = {
    level: levelOf(options),
    isForeign,
    placesResources,
    derivesBindings: from === 'spirv' && core.declared(Op.EntryPoint).some(({ stage }) => stage !== Stage.Compute),
    crossesApis: crosses,
    takesDefaults: from === 'wgsl',
    isKnownByName: from === 'glsl',
    reserved: isForeign ? reservedIn(core, target) : [],
    robust: options.robust ?? (from === 'wgsl' || isWebGl(units[0])),
    remapDepth: mayRemap && (options.remapDepth ?? crosses),
    flipY,
    // A library has no varyings.
    provokingVertex: units[0].dialect?.signatures ? 'either' : provokingVertex,
    fastMath,
    unroll,
    dropUnusedBindings,
    workarounds,
  };
  return units.map((unit) => {
    const capabilities = target.capabilities(unit);
    const points = placesResources && !capabilities.widePoints ? options.points : undefined;
    if (points === 'quads' && units.length < 2)
      throw new RangeError("points: 'quads' rewrites both stages, so it needs link");
    // V8 is several times slower to add to a spread.
    return Object.assign({}, placesResources && options, shared, added, { target: capabilities, points });
  });
}

function reservedIn(core: Core, { mayDeclare }: Target): string[] {
  if (!mayDeclare) return [];
  const names = [Op.EntryPoint, Op.Override].flatMap((op) => core.declared(op)).map(({ name }) => name);
  return names.filter((name) => !mayDeclare(name));
}
