import { Bottleneck, Phase, Question } from '../../assembly/amd/shared/phases';
import type { Analysis, Block, Occupancy } from '../amd/analysis';
import type { Backend } from '../amd/backend';
import { type AnalyzeOptions, mapEntryPoints } from '../amd/entry-points';
import { listCode } from '../amd/listing';
import { runPhases } from '../amd/pipeline';
import { pressureIn } from '../amd/pressure';
import { type MachineBlock, wordReader } from '../amd/program';
import { Sites } from '../amd/sites';
import type { Declaration } from '../core/binding';
import type { Source, Unit } from '../driver/unit';
import { STAGE_NAMES } from '../ir/enum-names';

export * from '../amd/analysis';
export { InternalError } from '../pipeline/internal-error';
export { type Diagnostic, type Severity, ShaderError, type Span } from '../text/diagnostic';
export type { IncludeResolver } from '../text/source-options';
export type { AnalyzeOptions, Source };

/** What each entry point of a shader costs on an AMD GPU. Throws `ShaderError` if the shader has errors. */
export function analyze(source: Source, options: AnalyzeOptions = {}): Analysis[] {
  return mapEntryPoints(source, options, (backend, entryPoint, unit) =>
    analyzeEntryPoint(backend, entryPoint, unit, options),
  );
}

function analyzeEntryPoint(backend: Backend, entryPoint: Declaration, unit: Unit, options: AnalyzeOptions): Analysis {
  const { gpu = 'navi21' } = options;
  const hasFinalCode = gpu !== 'raven';
  const stage = STAGE_NAMES[entryPoint.stage] as Analysis['stage'];
  runPhases(backend, Phase.Select, Phase.Select, options);
  const sites = new Sites(backend, unit);
  // Before spilling, which would hide the cause.
  const pressure = pressureIn(backend, sites);
  const unscheduled = summaryOf(backend);
  runPhases(backend, Phase.Spill, Phase.Spill, options);
  const spilled = summaryOf(backend);
  const blocks = options.graph && backend.program().blocks.map(describeBlock);
  runPhases(backend, Phase.Schedule, hasFinalCode ? Phase.Encode : Phase.Schedule, options);
  const { waveSize, workgroupSize, ldsBytes, scratchBytes, instructions, occupancy } = summaryOf(backend);
  const code = hasFinalCode ? backend.code() : undefined;
  const assembly = options.assembly && code && listCode(code, waveSize, (site) => sites.placeOf(site));
  return {
    entry: entryPoint.name,
    stage,
    gpu,
    waveSize,
    ...(stage === 'compute' && { workgroupSize }),
    statistics: {
      pre_sched_vgprs: unscheduled.vgprs,
      pre_sched_sgprs: unscheduled.sgprs,
      waves_per_simd: occupancy.waves,
      lds_size: ldsBytes,
      scratch_size: scratchBytes,
      instructions,
      ...code?.statistics,
    },
    occupancy: explained(occupancy, spilled),
    pressure,
    ...(blocks && { blocks }),
    ...(assembly && { assembly }),
  };
}

/** The scheduler is to blame where the shader had more waves before it ran. */
function explained({ toSave, ...final }: Occupancy, before: ReturnType<typeof summaryOf>): Occupancy {
  const { toFit, toEndSpills, occupancy } = before;
  const isScheduler = final.limit === 'vgprs' && final.waves < occupancy.waves;
  const isSpentAgain = final.limit === 'vgprs' && !isScheduler && !toEndSpills && toFit < (toSave || Infinity);
  return {
    ...final,
    ...(isScheduler && { limit: 'scheduler' }),
    ...(toSave && { toSave }),
    ...(isSpentAgain && { toFit }),
    ...(toEndSpills && { toEndSpills }),
  };
}

const LIMITS: Record<Bottleneck, Occupancy['limit']> = {
  [Bottleneck.None]: undefined,
  [Bottleneck.Vgprs]: 'vgprs',
  [Bottleneck.Sgprs]: 'sgprs',
  [Bottleneck.Lds]: 'lds',
};

/** assembly/amd/summary.ts writes the words. */
function summaryOf(backend: Backend) {
  const { word } = wordReader(backend.ask(Question.Summary));
  const counts = {
    waveSize: word() as 32 | 64,
    workgroupSize: word(),
    vgprs: word(),
    sgprs: word(),
    ldsBytes: word(),
    scratchBytes: word(),
    instructions: word(),
    toEndSpills: word(),
    /** The VGPRs that are live beyond what one more wave leaves room for. */
    toFit: word(),
  };
  const waves = { waves: word(), maxWaves: word() };
  const limit = LIMITS[word() as Bottleneck];
  return { ...counts, occupancy: { ...waves, ...(limit && { limit, toSave: word() }) } };
}

/** In the order of the bits of `BlockKind`. */
const BLOCK_KINDS =
  'top-level branch invert merge loop-preheader loop-header loop-continuing loop-exit break continue continue-or-break discard helper';

function describeBlock({
  kind,
  loopDepth,
  vgprs,
  sgprs,
  instructions,
  logicalSuccessors,
  linearSuccessors,
}: MachineBlock): Block {
  const kinds = BLOCK_KINDS.split(' ').filter((_, bit) => kind & (1 << bit));
  return { kinds, loopDepth, vgprs, sgprs, instructions: instructions.length, logicalSuccessors, linearSuccessors };
}
