import type { Stage } from '../../../assembly/shared/attributes';
import { STAGE_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import type { BindingPoint, GlslInterface } from '../../reflect/reflection';
import { LegalNames } from './names';

/** What the passes towards GLSL share: the stage, its names, and the record of where things went. */
export class Target {
  readonly names = new LegalNames();
  readonly glsl: GlslInterface = { blocks: [], samplers: [], dataTextures: [], inputs: [], outputs: [] };

  constructor(readonly stage: Stage) {}

  /** Uniforms of one name must agree across a program, and two WGSL modules need not, so each stage has its own. */
  uniformName(name: string): string {
    return this.names.claim(`${name}_${STAGE_NAMES[this.stage]}`);
  }
}

export function bindingPointOf(module: Module, resource: NodeId): BindingPoint {
  const { group = 0, binding = 0 } = module.attributes(resource);
  return { group, binding };
}
