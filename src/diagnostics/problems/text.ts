// The words for assembly/shared/problems/text.ts. Each text language has them among its own.

import { TextProblem } from '../../../assembly/shared/problems/text';
import type { Wordings } from '../wording';

export const TEXT_WORDINGS: Wordings = {
  [TextProblem.TooDeep]: ([limit]) => ({ message: `the output would nest over ${limit} deep` }),
};
