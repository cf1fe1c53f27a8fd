// The words for assembly/shared/problems/wgsl.ts.
import type { Wordings } from '../wording';

export const WGSL_WORDINGS: Wordings = {};
