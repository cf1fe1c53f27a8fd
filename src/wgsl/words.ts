// The words that WGSL has taken, as lists.

import { WGSL_KEYWORDS, WGSL_RESERVED_WORDS } from '../../assembly/shared/wgsl-words';
import { words } from '../text/words';

export const KEYWORDS = words(WGSL_KEYWORDS);

export const RESERVED_WORDS = words(WGSL_RESERVED_WORDS);
