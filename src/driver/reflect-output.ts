import type { Declared, EntryPoint, Outline } from '../ir/outline';
import { reflectModule } from '../reflect/module';
import type { BindingPoint, GlslInterface, Reflection } from '../reflect/reflection';
import type { CompileOptions } from './options';
import { targetOf } from './unit';

export interface Described {
  outline: Outline;
  glsl?: GlslInterface;
}

export const reflectionOf = ({ outline, glsl }: Described): Reflection => ({
  ...reflectModule(outline),
  ...(glsl && { glsl }),
});

/** The ways to look at a compile that is over. Each reads a shader again. */
interface Views {
  source(): Outline;
  /** The source, with the interface that its target gave it. */
  legalized(): Described;
  /** The output. */
  reread(): Outline;
  /** Where the legalisers put things, if the host has to be told. */
  glsl: GlslInterface | undefined;
}

export function reflectOutput(views: Views, options: CompileOptions): Reflection {
  const to = targetOf(options);
  const { dropUnusedBindings } = options;
  if (to === 'ir' || (to === 'spirv' && !dropUnusedBindings)) return reflectionOf(views.legalized());
  const outline = views.reread();

  if (to === 'spirv') {
    // It has no names, so the source's stay. It still declares every resource.
    const usedBy = ({ name }: EntryPoint) =>
      outline.entryPoints.find((written) => written.name === name)?.globals ?? [];
    const legalized = views.legalized();
    return reflectionOf({
      ...legalized,
      outline: narrowed(legalized.outline, (entryPoint) => usedBy(entryPoint).map(pointOf)),
    });
  }
  if (!views.glsl) return reflectionOf({ outline });
  if (to === 'wgsl') {
    const declared = outline.globals.map(pointOf);
    const glsl = filtered(views.glsl, (_, points) => points.some((point) => isAmong(declared, point)));
    return reflectionOf({ outline, glsl: dropUnusedBindings ? glsl : views.glsl });
  }
  // A host knows a block by the name of its type.
  const output = reflectModule(outline);
  const names = [...output.uniforms, ...output.textures].flatMap(({ name, type }) => [name, type.name]);
  const glsl = filtered(views.glsl, (name) => names.includes(name));
  if (options.from === 'glsl') return { ...output, glsl };
  // A translation to GLSL is described by its source's side.
  const source = views.source();
  return reflectionOf({ outline: dropUnusedBindings ? narrowed(source, () => pointsOf(glsl)) : source, glsl });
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

/** The outline, with each entry point using no binding but those that are left to it. */
function narrowed(outline: Outline, leftTo: (entryPoint: EntryPoint) => Point[]): Outline {
  const entryPoints = outline.entryPoints.map((entryPoint) => {
    const left = leftTo(entryPoint);
    const isLeft = (global: Declared) => global.attributes.binding === undefined || isAmong(left, pointOf(global));
    const pairs = entryPoint.pairs.filter(({ texture, sampler }) => isLeft(texture) && isLeft(sampler));
    return { ...entryPoint, globals: entryPoint.globals.filter(isLeft), pairs };
  });
  return { ...outline, entryPoints };
}
