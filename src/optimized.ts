import { Core } from './core/binding';
import type { Engine } from './core/engine';
import type { Module } from './ir/module';
import { decodeModule } from './ir/stream';
import { optimize, type PipelineOptions } from './pipeline';
import { WGSL } from './pipeline/capabilities';
import type { Level } from './pipeline/job';
import { PASSES } from './pipeline/passes';
import { Session } from './session';
import type { Unit } from './unit';

/** An optimised copy of a unit's module. */
export function optimized(engine: Engine, unit: Unit, level: Level, options: PipelineOptions): Module {
  const job = { ...options, target: WGSL, level };
  const session = new Session(new Core(engine), PASSES, {}, [unit], options);
  session.load(job);
  optimize(session.passes, job);
  const module = decodeModule(session.core.save());
  session.core.release();
  return module;
}
