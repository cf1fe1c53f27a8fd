import type { Wordings } from '../wording';
import { GLSL_WORDINGS } from './glsl';
import { LEGALITY_WORDINGS } from './legality';
import { RESOURCES_WORDINGS, TRANSLATED_RESOURCES_WORDINGS } from './resources';
import { SPIRV_WORDINGS } from './spirv';
import { STAGES_WORDINGS, TRANSLATED_STAGES_WORDINGS } from './stages';
import { WGSL_WORDINGS } from './wgsl';

export const WORDINGS: Wordings = /* @__PURE__ */ (() => ({
  ...STAGES_WORDINGS,
  ...TRANSLATED_STAGES_WORDINGS,
  ...RESOURCES_WORDINGS,
  ...TRANSLATED_RESOURCES_WORDINGS,
  ...LEGALITY_WORDINGS,
  ...SPIRV_WORDINGS,
  ...WGSL_WORDINGS,
  ...GLSL_WORDINGS,
}))();
