// The words that WGSL has taken, as lists.

import { WGSL_KEYWORDS, WGSL_RESERVED_WORDS } from '../../assembly/shared/wgsl-words';
import { words } from '../text/words';

export const KEYWORDS = words(WGSL_KEYWORDS);

export const RESERVED_WORDS = words(WGSL_RESERVED_WORDS);

export const TEXTURE_TYPE_NAMES = words(`1d 2d 2d_array 3d cube cube_array multisampled_2d depth_2d depth_2d_array
depth_cube depth_cube_array depth_multisampled_2d storage_1d storage_2d storage_2d_array storage_3d external`).map(
  (name) => `texture_${name}`,
);
