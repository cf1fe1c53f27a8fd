import { STAGE_NAMES } from '../ir/enum-names';
import type { StageName } from '../text/source-options';

const EXTENSIONS = /\.(?:(vert|vsh?|glslv)|(frag|fsh?|glslf)|(comp))(?:\.glsl)?$/i;

/** The stage that a name such as `sky.frag` or `sky.vs.glsl` stands for. */
export function stageOfFile(fileName = ''): StageName | undefined {
  const groups = EXTENSIONS.exec(fileName)?.slice(1) ?? [];
  return STAGE_NAMES[groups.findIndex(Boolean)] as StageName | undefined;
}
