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
  const final = summaryOf(backend);
  const { waveSize } = final;
  const code = hasFinalCode ? backend.code() : undefined;
  const statistics = {
    pre_sched_vgprs: unscheduled.vgprs,
    pre_sched_sgprs: unscheduled.sgprs,
    waves_per_simd: final.waves,
    lds_size: final.ldsBytes,
    scratch_size: final.scratchBytes,
    instructions: final.instructions,
  };
  const analysis: Analysis = {
    entry: entryPoint.name,
    stage,
    gpu,
    waveSize,
    statistics: Object.assign(statistics, code?.statistics),
    occupancy: occupancyOf(final, spilled),
    pressure,
  };
  if (stage === 'compute') analysis.workgroupSize = final.workgroupSize;
  if (blocks) analysis.blocks = blocks;
  if (options.assembly && code) analysis.assembly = listCode(code, waveSize, (site) => sites.placeOf(site));
  return analysis;
}

/** The scheduler is to blame where the shader had more waves before it ran. */
function occupancyOf({ waves, maxWaves, limit, toSave }: Summary, before: Summary): Occupancy {
  const { toFit, toEndSpills } = before;
  const occupancy: Occupancy = { waves, maxWaves };
  if (limit) occupancy.limit = limit === 'vgprs' && waves < before.waves ? 'scheduler' : limit;
  if (toSave) occupancy.toSave = toSave;
  if (toEndSpills) occupancy.toEndSpills = toEndSpills;
  else if (occupancy.limit === 'vgprs' && toFit < (toSave || Infinity)) occupancy.toFit = toFit;
  return occupancy;
}

const LIMITS: Record<Bottleneck, Occupancy['limit']> = {
  [Bottleneck.None]: undefined,
  [Bottleneck.Vgprs]: 'vgprs',
  [Bottleneck.Sgprs]: 'sgprs',
  [Bottleneck.Lds]: 'lds',
};

type Summary = ReturnType<typeof summaryOf>;

/** assembly/amd/summary.ts writes the words. */
function summaryOf(backend: Backend) {
  const { word } = wordReader(backend.ask(Question.Summary));
  return {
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
    waves: word(),
    maxWaves: word(),
    limit: LIMITS[word() as Bottleneck],
    toSave: word(),
  };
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
