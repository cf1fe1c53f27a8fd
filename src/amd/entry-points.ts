// Reads a shader, and hands each of its entry points to the back end.

import { Sinking } from '../../assembly/amd/shared/passes';
import { Op, Trait } from '../../assembly/shared/ops';
import { Takes } from '../../assembly/shared/reading';
import type { Declaration, Holdings } from '../core/binding';
import { RESOURCES_WORDINGS, TRANSLATED_RESOURCES_WORDINGS } from '../diagnostics/problems/resources';
import { STAGES_WORDINGS, TRANSLATED_STAGES_WORDINGS } from '../diagnostics/problems/stages';
import { isWebGl } from '../driver/conventions';
import type { CompileOptions } from '../driver/options';
import { Session } from '../driver/session';
import { readBorrowedUnit, type Source, type Unit } from '../driver/unit';
import { demandOneOf, validateSource } from '../driver/validate';
import { VULKAN } from '../pipeline/capabilities';
import type { Job } from '../pipeline/job';
import { legalize } from '../pipeline/legalizers';
import type { PhaseOptions } from '../pipeline/phase';
import type { CheckOptions } from '../text/source-options';
import { type Demand, GPUS, type Gpu } from './analysis';
import { Backend } from './backend';
import { AMD_PASSES, lowerForSelection } from './pipeline';
import { placingReaderFor } from './places';

export interface AnalyzeOptions extends CheckOptions, PhaseOptions {
  /** `navi21` by default. */
  gpu?: Gpu;
  /**
   * By default, as the driver chooses: 32 for a workgroup of at most 32 invocations and for some with ray queries, or
   * else 64. `raven` has only 64.
   */
  waveSize?: 32 | 64;
  /** `false` leaves out the guards that a browser adds to WGSL and GLSL ES. */
  robust?: boolean;
  /** Adds `blocks`. */
  graph?: boolean;
  /** Adds `assembly`, except for `raven`. */
  assembly?: boolean;
  /** Checks the IR after each pass, and the program after each phase. */
  verify?: boolean;
  /** For benchmarks: `off` leaves values in the blocks that define them, and `into-loops` goes further than the driver. */
  sink?: 'on' | 'off' | 'into-loops';
  /** For tests: spills above these, which leave room for the widest instruction and for the arguments. */
  registerLimit?: Demand;
}

const SINKING = { on: Sinking.On, off: Sinking.Off, 'into-loops': Sinking.IntoLoops };

const WORDINGS = {
  ...STAGES_WORDINGS,
  ...TRANSLATED_STAGES_WORDINGS,
  ...RESOURCES_WORDINGS,
  ...TRANSLATED_RESOURCES_WORDINGS,
};

/** `work` gets the back end when it is ready for instruction selection. */
export function mapEntryPoints<Result>(
  source: Source,
  options: AnalyzeOptions,
  work: (backend: Backend, entryPoint: Declaration, unit: Unit) => Result,
): Result[] {
  const { gpu = 'navi21', waveSize, sink = 'on' } = options;
  validateSource(source, options);
  demandOneOf('gpu', gpu, GPUS);
  if (waveSize !== undefined) demandOneOf(`waveSize on ${gpu}`, waveSize, gpu === 'raven' ? [64] : [32, 64]);
  demandOneOf('sink', sink, Object.keys(SINKING));
  const target = {
    gpu: GPUS.indexOf(gpu),
    waveSize: waveSize ?? 0,
    sinking: SINKING[sink],
    registerLimit: options.registerLimit,
  };
  const backend = new Backend();
  const readOptions = Object.assign({}, options, { takes: Takes.Everything });
  const unit = readBorrowedUnit(backend, placingReaderFor(options.from), source, readOptions as CompileOptions);
  backend.unit = unit;
  backend.forgetAnalyses();
  const job = vulkanJobFor(backend, unit, options);
  const results = backend.declared(Op.EntryPoint).map((entryPoint, index) => {
    if (index > 0) unit.reload(backend);
    const session = new Session(backend, AMD_PASSES, WORDINGS, [unit], options);
    session.start(job);
    if (options.robust === false) backend.call('dropGuards');
    session.legalizeProgram(job);
    session.explaining(() => legalize(session.passes, 'early', job));
    backend.aim(index, target);
    lowerForSelection(session.passes);
    return work(backend, entryPoint, unit);
  });
  backend.release();
  return results;
}

/** A browser hands the driver SPIR-V, with the interface and the guards that its API demands. */
function vulkanJobFor(module: Holdings, unit: Unit, { from, robust = true }: AnalyzeOptions): Job {
  const isGlsl = from === 'glsl';
  return {
    // The driver reads an attachment as a texture. A discarded lane runs on only in a shader that takes derivatives.
    target: { ...VULKAN, attachments: false, otherWidths: 'all', terminates: !module.holdsTrait(Trait.Derivative) },
    level: 'speed',
    isForeign: from !== 'spirv',
    isKnownByName: isGlsl,
    placesResources: isGlsl,
    remapDepth: isWebGl(unit),
    robust: robust && isWebGl(unit),
  };
}
