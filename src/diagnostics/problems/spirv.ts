// The words for assembly/shared/problems/spirv.ts.
import type { Wordings } from '../wording';

export const SPIRV_WORDINGS: Wordings = {};
