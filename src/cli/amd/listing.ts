import type { Analysis, AssemblyLine } from '../../amd/analysis';
import { printable } from '../../text/printable';
import { type FileLine, lineOf, type UserFiles } from './user-files';

/** A minified shader is one long line, which would be repeated in full. */
const QUOTED_LENGTH = 160;

/** One listing that llvm-mc can assemble, with each source line above its code. */
export function formatListing(analyses: readonly Analysis[], files: UserFiles): string {
  const quote = (place: FileLine): string => {
    const text = files.quote(place)?.trim().slice(0, QUOTED_LENGTH);
    const where = place.file === undefined ? `${text === undefined ? 'line ' : ''}` : `${place.file}:`;
    return `${where}${place.line}${text === undefined ? '' : `: ${text}`}`;
  };
  const listings = analyses.map(({ entry, stage, gpu, waveSize, assembly = [] }, index) => {
    const rows = [comment(`${entry} (${stage}) on ${gpu}, wave${waveSize}`)];
    let quoted = '';
    for (const { text, words, ...placed } of index === 0 ? assembly : withLabelSuffix(assembly, `_${index}`)) {
      if (words.length === 0) {
        rows.push(text);
        continue;
      }
      const place = files.locate(lineOf(placed));
      if (place.line > 0 && quote(place) !== quoted) {
        quoted = quote(place);
        rows.push(`  ${comment(quoted)}`);
      }
      rows.push(`  ${text.padEnd(64)} ${comment(words.map(hex).join(' '))}`);
    }
    return `${rows.join('\n')}\n`;
  });
  return listings.join('\n');
}

const comment = (text: string): string => `; ${printable(text)}`;

const hex = (word: number): string => (word >>> 0).toString(16).padStart(8, '0');

/** Entry points number their labels alike, but a listing may define each only once. */
function withLabelSuffix(assembly: readonly AssemblyLine[], suffix: string): AssemblyLine[] {
  const labels = new Set(assembly.filter(({ words }) => words.length === 0).map(({ text }) => text.replace(/:$/, '')));
  const rename = (word: string) => (labels.has(word) ? word + suffix : word);
  return assembly.map((line) => ({ ...line, text: line.text.replace(/[\w.$]+/g, rename) }));
}
