// What the cost worker does. A job and its outcome are plain data, which cross between threads.
import { type CompileOptions, compile, ShaderError } from '../../entries';
import { type Analysis, type AnalyzeOptions, analyze } from '../../entries/amd';

export type Job = { source: string } & (
  | { task: 'analyze'; options: AnalyzeOptions }
  | { task: 'compile'; options: CompileOptions }
);

export interface Outcome {
  analyses?: Analysis[];
  code?: string;
  /** Why there is neither. */
  failure?: string;
}

export function perform(job: Job): Outcome {
  try {
    if (job.task === 'analyze') return { analyses: analyze(job.source, job.options) };
    return { code: compile(job.source, job.options).code as string };
  } catch (error) {
    const found = error instanceof ShaderError && error.diagnostics.find(({ severity }) => severity === 'error');
    return { failure: found ? [found.message, found.help].filter(Boolean).join('; ') : (error as Error).message };
  }
}
