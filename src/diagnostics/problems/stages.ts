// The words for assembly/shared/problems/stages.ts.
import type { Wordings } from '../wording';

export const STAGES_WORDINGS: Wordings = {};
