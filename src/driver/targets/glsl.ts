import { Condition, GlslRequest } from '../../../assembly/shared/glsl-request';
import type { Dialect } from '../../glsl/dialect';
import { stripGlsl } from '../../glsl/strip';
import { GLSL_ES_100, GLSL_ES_300 } from '../../pipeline/capabilities';
import type { Target } from '.';
import { writeText } from './text';

/** The extensions that the writer may come to rely on. */
const CONDITIONS: Record<string, Condition | undefined> = {
  GL_OES_standard_derivatives: Condition.Derivatives,
  GL_EXT_shader_texture_lod: Condition.TextureLod,
  GL_EXT_frag_depth: Condition.FragDepth,
  GL_ANGLE_multi_draw: Condition.MultiDraw,
  GL_OVR_multiview2: Condition.Multiview,
  GL_ANGLE_clip_cull_distance: Condition.Distances,
};

/** These change what a shader means, or what it links with, though nothing in it names them. */
const SILENT_EXTENSIONS = ['GL_EXT_draw_buffers', 'GL_OVR_multiview', 'GL_OVR_multiview2'];

export const GLSL_TARGET: Target = {
  capabilities: ({ dialect }) => (dialect?.version === 100 ? GLSL_ES_100 : GLSL_ES_300),
  write(core, unit, options) {
    const preamble = core.nameFrom(preambleFor(unit.dialect ?? {}, options.minify === true));
    const request = core.wordsOf(core.call('requestGlsl'));
    request[GlslRequest.Preamble] = preamble;
    request[GlslRequest.MayLackHighp] = Number(unit.dialect?.mayLackHighp === true);
    return writeText(core, 'writeGlsl', unit, options);
  },
  strip: stripGlsl,
};

/** See `GlslRequest.Preamble`. A source in one of WebGL's versions keeps its own directives, less the idle ones. */
function preambleFor({ version, extensions = [], directives, views }: Partial<Dialect>, isCompact: boolean): string {
  let preamble = '';
  const add = (condition: Condition | undefined, line: string): void => {
    if (condition !== undefined)
      preamble += `${condition}${isCompact ? line.replace(/^(#extension \w+) : /, '$1:') : line}\n`;
  };
  if (version !== 100) add(Condition.Always, '#version 300 es');
  for (const line of directives ?? Object.keys(CONDITIONS).map((name) => `#extension ${name} : enable`)) {
    const [, name, , behavior] = line.split(' ');
    const isKnown = extensions.includes(name);
    const stays = isKnown ? behavior === 'require' || SILENT_EXTENSIONS.includes(name) : directives !== undefined;
    add(stays ? Condition.Always : CONDITIONS[name], line);
  }
  if (views !== undefined)
    add(Condition.InVertexStage, isCompact ? `layout(num_views=${views})in;` : `layout(num_views = ${views}) in;`);
  return preamble;
}
