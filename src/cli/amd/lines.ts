// The lines of a stats file, as the command writes them.
import { jsonOf, modelOf, type StatsLine, type Subject } from '../../report/format';
import type { Call } from '../arguments';
import { sinterVersion } from '../version';

export const signedLineOf = (line: StatsLine): string => jsonOf({ ...line, model: modelOf(sinterVersion()) });

/** Without it, a report could not tell a shader that broke from one that was deleted. */
export function failureLineOf(subject: Subject, { flags, target }: Call, error: unknown): string {
  const { gpu, waveSize = 64 } = target;
  return flags.json ? signedLineOf({ ...subject, gpu, wave_size: waveSize, error: (error as Error).message }) : '';
}
