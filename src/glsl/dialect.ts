import type { Stage } from '../../assembly/shared/attributes';

/** What a GLSL shader says about itself that the IR has no place for. */
export interface Dialect {
  /** 100 and 300 are WebGL's. The others are read by Vulkan's rules. */
  version: number;
  es: boolean;
  stage: Stage;
  /** Those that `#extension` left enabled. */
  extensions: string[];
  /** In WebGL's versions, the `#extension` and `#pragma` lines that are for the device. */
  directives?: string[];
  /** An ES 1.00 fragment shader that never says `highp` runs on devices without it. */
  mayLackHighp?: boolean;
  /** `layout(num_views = N) in`, of `GL_OVR_multiview2`. */
  views?: number;
  /** Whose coordinates it has. Absent if nothing in it says. */
  api?: 'opengl' | 'vulkan';
  /** Where `gl_FragCoord` is declared to count rows downwards, as it does anyway in Vulkan. */
  upperLeftOrigin?: number;
  /** Of a library: the signature of each function, by its name in the module. */
  signatures?: Map<string, string>;
  /** What it asks of a Vulkan device in so many words. The SPIR-V writer works out the rest. */
  needs?: { capabilities: number[]; extensions: string[] };
  /** A bit for each narrow scalar type that it keeps in memory, and never computes in. */
  storedOnly?: number;
  /** Where a specialisation constant was taken at its default. Such a module can be described, but not written. */
  fixedConstant?: { span: number; message: string; help: string };
}
