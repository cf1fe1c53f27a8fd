// The words for assembly/shared/problems/resources.ts.
import type { Wordings } from '../wording';

export const RESOURCES_WORDINGS: Wordings = {};
