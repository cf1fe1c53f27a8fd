import { STAGE_NAMES } from '../ir/enum-names';
import type { CheckOptions, StageName } from '../text/source-options';

const EXTENSIONS = /\.(?:(vert|vsh?|glslv)|(frag|fsh?|glslf)|(comp))(?:\.glsl)?$/i;

/** The stage that a name such as `sky.frag` or `sky.vs.glsl` stands for. */
export function stageOfFile(fileName = ''): StageName | undefined {
  const groups = EXTENSIONS.exec(fileName)?.slice(1) ?? [];
  return STAGE_NAMES[groups.findIndex(Boolean)] as StageName | undefined;
}

/** GLSL that has none is a library. */
export const stageOf = ({ stage, fileName }: CheckOptions): StageName | undefined => stage ?? stageOfFile(fileName);

export const NEEDS_STAGE = 'a GLSL shader needs a stage, or a file name that ends in .vert, .frag or .comp';
