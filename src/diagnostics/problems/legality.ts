// The words for assembly/shared/problems/legality.ts.
import type { Wordings } from '../wording';

export const LEGALITY_WORDINGS: Wordings = {};
