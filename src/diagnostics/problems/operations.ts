// The words for assembly/shared/problems/operations.ts.
import type { Wordings } from '../wording';

export const OPERATIONS_WORDINGS: Wordings = {};
