import { stageOfFile } from '../glsl/stage';
import { link, ShaderError } from '../index';
import { formatDiagnostics } from '../text/frame';
import type { Call } from './arguments';
import { colorsOf } from './colors';
import { describeFailure } from './failure';
import { findInputs, readText } from './inputs';
import { readOptionsOf } from './languages';
import { planOutputs, prettyJson, sourceNameOf, writeResult } from './outputs';
import { CallError, Status } from './status';
import { formatPass } from './tasks';

const STAGES = ['vertex', 'fragment'] as const;

export async function runLink(call: Call): Promise<Status> {
  const { flags, options } = call;
  const inputs = await findInputs(call);
  if (inputs.length !== 2) throw new CallError('link takes a vertex and a fragment shader');
  if (stageOfFile(inputs[0].path) === 'fragment') inputs.reverse();
  const isPrinted = flags['out-dir'] === undefined;
  if (isPrinted && (options.to === 'spirv' || options.sourceMap || flags.json))
    throw new CallError('this needs --out-dir');
  const jobs = isPrinted ? inputs : planOutputs(inputs, call);
  const sources = await Promise.all(jobs.map(readText));
  const names = jobs.map(sourceNameOf);
  const resolvers = jobs.map((job, i) => readOptionsOf(job, call, names[i]).include);
  const colors = colorsOf(call.hasColors.stderr);
  try {
    const results = link(
      { vertex: sources[0], fragment: sources[1] },
      {
        ...options,
        onPrint: (pass, text) => process.stderr.write(formatPass(pass, text)),
        fileNames: { vertex: names[0], fragment: names[1] },
        include: (name, includer) => resolvers[Number(includer === names[1])]?.(name, includer),
      },
    );
    for (const [i, stage] of STAGES.entries()) {
      if (isPrinted) process.stdout.write(`${i > 0 ? '\n' : ''}// ${stage}\n`);
      process.stderr.write(formatDiagnostics(results[stage].warnings, jobs[i].name, sources[i], colors));
      writeResult(jobs[i], results[stage]);
    }
    if (flags.json)
      process.stdout.write(prettyJson({ vertex: results.vertex.reflection, fragment: results.fragment.reflection }));
    return Status.Success;
  } catch (error) {
    const i = Number(error instanceof ShaderError && error.stage === 'fragment');
    const { status, messages } = describeFailure(error, jobs[i].name, sources[i], colors);
    process.stderr.write(messages);
    return status;
  }
}
