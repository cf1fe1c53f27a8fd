import type { Stage } from '../../../assembly/shared/attributes';
import type { GlslInterface } from '../../reflect/reflection';
import { LegalNames } from './names';

/** What the passes towards GLSL share: the stage, its names, and the record of where things went. */
export class Target {
  readonly names = new LegalNames();
  readonly glsl: GlslInterface = { blocks: [], samplers: [], dataTextures: [], inputs: [], outputs: [] };

  constructor(readonly stage: Stage) {}
}
