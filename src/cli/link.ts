import { type CompileOptions, type LinkOptions, ShaderError } from '../entries';
import { stageOfFile } from '../glsl/stage';
import { linkShaders } from '../project/compile';
import { Files } from '../project/files';
import { languageOfFile, stageOfName } from '../project/kinds';
import type { Call } from './arguments';
import { colorsOf } from './colors';
import { framed } from './diagnostics';
import { describeFailure } from './failure';
import { findInputs, readInput } from './inputs';
import { type Job, nameInMap, prettyJson, printedForm, writeResult } from './outputs';
import { planOutputs } from './plan';
import { Shaders } from './shaders';
import { CallError, Status } from './status';
import { print, tell } from './streams';
import { formatPass } from './tasks';

const STAGES = ['vertex', 'fragment'] as const;

export async function runLink(call: Call): Promise<Status> {
  const { flags, options } = call;
  const inputs = await findInputs(call);
  if (inputs.length !== 2) throw new CallError('link takes a vertex and a fragment shader');
  const from = inputs.every(({ path }) => languageOfFile(path) === 'spirv') ? 'spirv' : 'glsl';
  const first = inputs[0].path.replace(/\.spv$/i, '');
  if ((stageOfFile(first) ?? stageOfName(first)) === 'fragment') inputs.reverse();
  const isPrinted = flags['out-dir'] === undefined;
  if (isPrinted && ((options.to ?? from) === 'spirv' || options.sourceMap || flags.json))
    throw new CallError('this needs --out-dir');
  const jobs: Job[] = isPrinted ? inputs : await planOutputs(inputs, call);
  const sources = await Promise.all(jobs.map((job) => readInput(job, call)));
  const colors = colorsOf(call.hasColors.stderr);
  try {
    const [vertex, fragment] = await Promise.all(
      STAGES.map((stage, i) => {
        const shaders = new Shaders({ ...call, options: { ...options, from, stage } });
        return shaders.open(jobs[i], sources[i], nameInMap(jobs[i].name, jobs[i]), new Files());
      }),
    );
    const { stage: _, ...shared }: LinkOptions & CompileOptions = vertex.options;
    const results = linkShaders(
      { vertex: vertex.shader, fragment: fragment.shader },
      {
        ...shared,
        transformFeedbackVaryings: flags['no-transform-feedback']
          ? []
          : (flags['transform-feedback'] ?? shared.transformFeedbackVaryings),
        onPrint: (pass, text) => tell(formatPass(pass, text)),
      },
      (name, stage) => nameInMap(name, jobs[STAGES.indexOf(stage)]),
    );
    for (const [i, stage] of STAGES.entries()) {
      const { output } = jobs[i];
      await tell(framed(results[stage].warnings, jobs[i].name, sources[i], colors));
      if (output) writeResult(output, results[stage]);
      else await print(`${i > 0 ? '\n' : ''}// ${stage}\n${printedForm(results[stage].code)}`);
    }
    if (flags.json)
      await print(prettyJson({ vertex: results.vertex.reflection, fragment: results.fragment.reflection }));
    return Status.Success;
  } catch (error) {
    const i = Number(error instanceof ShaderError && error.stage === 'fragment');
    const { status, messages } = describeFailure(error, jobs[i].name, sources[i], colors);
    await tell(messages);
    return status;
  }
}
