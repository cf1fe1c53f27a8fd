// The words for assembly/shared/problems/glsl.ts.
import type { Wordings } from '../wording';

export const GLSL_WORDINGS: Wordings = {};
