import type { Stage } from '../../assembly/shared/attributes';

/** What a GLSL shader says about itself that the IR has no place for. */
export interface Dialect {
  /** 100 and 300 are WebGL's, and any later one is Vulkan's. */
  version: number;
  es: boolean;
  stage: Stage;
  /** Those that `#extension` left enabled, in the order of the source. */
  extensions: string[];
  /** In WebGL's versions, the `#extension` and `#pragma` lines that are for the device. */
  directives?: string[];
  /** An ES 1.00 fragment shader that never says `highp` runs on devices without it. */
  mayLackHighp?: boolean;
  /** `layout(num_views = N) in`, of `GL_OVR_multiview2`. */
  views?: number;
}
