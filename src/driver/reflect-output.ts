import type { Declared, EntryPoint, Outline } from '../ir/outline';
import type { BindingPoint, GlslInterface, Reflection } from '../reflect/reflection';
import type { CompileOptions } from './options';
import { outlineOfUnit, readUnit, reflectUnit, type Source, stageNameOf, targetOf, type Unit } from './unit';

/** `legalized` gives the unit with the interface that its target gave it. */
export function reflectOutput(code: Source, unit: Unit, legalized: () => Unit, options: CompileOptions): Reflection {
  const to = targetOf(options);
  const { dropUnusedBindings } = options;
  if (to === 'ir' || (to === 'spirv' && !dropUnusedBindings)) return reflectUnit(legalized());
  const stage = to === 'glsl' ? stageNameOf(unit) : undefined;
  const output = readUnit(unit.reader, code, { from: to, stage });
  const { globals, entryPoints } = outlineOfUnit(output);

  if (to === 'spirv') {
    // It has no names, so the source's stay. It still declares every resource.
    const usedBy = ({ name }: EntryPoint) => entryPoints.find((written) => written.name === name)?.globals ?? [];
    return reflectUnit(narrowed(legalized(), (entryPoint) => usedBy(entryPoint).map(pointOf)));
  }
  if (!unit.glsl) return reflectUnit(output);
  if (to === 'wgsl') {
    const declared = globals.map(pointOf);
    const glsl = filtered(unit.glsl, (_, points) => points.some((point) => isAmong(declared, point)));
    return reflectUnit({ ...output, glsl: dropUnusedBindings ? glsl : unit.glsl });
  }
  // A host knows a block by the name of its type.
  const { uniforms, textures } = reflectUnit(output);
  const names = [...uniforms, ...textures].flatMap(({ name, type }) => [name, type.name]);
  const glsl = filtered(unit.glsl, (name) => names.includes(name));
  if (options.from === 'glsl') return reflectUnit({ ...output, glsl });
  // A translation to GLSL is described by its source's side.
  return reflectUnit({ ...(dropUnusedBindings ? narrowed(unit, () => pointsOf(glsl)) : unit), glsl });
}

type Point = Partial<BindingPoint>;

const pointOf = ({ attributes: { group = 0, binding } }: Declared): Point => ({ group, binding });

const isAmong = (points: readonly Point[], { group, binding }: Point): boolean =>
  points.some((point) => point.group === group && point.binding === binding);

const halvesOf = ({ texture, sampler }: GlslInterface['samplers'][number]): Point[] =>
  [texture, sampler].flatMap((half) => half ?? []);

const pointsOf = ({ blocks, dataTextures, samplers }: GlslInterface): Point[] => [
  ...blocks,
  ...dataTextures,
  ...samplers.flatMap(halvesOf),
];

function filtered(glsl: GlslInterface, isKept: (name: string, points: Point[]) => boolean): GlslInterface {
  const { uniformBlock, ...rest } = glsl;
  return {
    ...(uniformBlock && isKept('', [uniformBlock]) && { uniformBlock }),
    ...rest,
    blocks: glsl.blocks.filter((block) => isKept(block.name, [block])),
    dataTextures: glsl.dataTextures.filter((texture) => isKept(texture.name, [texture])),
    samplers: glsl.samplers.filter((sampler) => isKept(sampler.name, halvesOf(sampler))),
  };
}

/** The unit, with each entry point using no binding but those that are left to it. */
function narrowed(unit: Unit, leftTo: (entryPoint: EntryPoint) => Point[]): Unit {
  const outline: Outline = outlineOfUnit(unit);
  const entryPoints = outline.entryPoints.map((entryPoint) => {
    const left = leftTo(entryPoint);
    const isLeft = (global: Declared) => global.attributes.binding === undefined || isAmong(left, pointOf(global));
    const pairs = entryPoint.pairs.filter(({ texture, sampler }) => isLeft(texture) && isLeft(sampler));
    return { ...entryPoint, globals: entryPoint.globals.filter(isLeft), pairs };
  });
  return { ...unit, outline: () => ({ ...outline, entryPoints }) };
}
