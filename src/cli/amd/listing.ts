import type { Analysis, AssemblyLine } from '../../amd/analysis';
import { Lines } from '../../text/lines';
import { printable } from '../../text/printable';

/** A minified shader is one long line, which would be repeated in full. */
const QUOTED_LENGTH = 160;

/** One listing that llvm-mc can assemble, with each source line above its code. SPIR-V has no `source`. */
export function formatListing(analyses: readonly Analysis[], source: string | undefined): string {
  const lines = source === undefined ? undefined : new Lines(source);
  const quote = (line: number) =>
    lines ? `${line}: ${lines.text(line).trim().slice(0, QUOTED_LENGTH)}` : `line ${line}`;
  const listings = analyses.map(({ entry, stage, gpu, waveSize, assembly = [] }, index) => {
    const rows = [comment(`${entry} (${stage}) on ${gpu}, wave${waveSize}`)];
    let quoted = 0;
    for (const { text, words, line } of index === 0 ? assembly : withLabelSuffix(assembly, `_${index}`)) {
      if (words.length === 0) {
        rows.push(text);
        continue;
      }
      if (line > 0 && line !== quoted) {
        rows.push(`  ${comment(quote(line))}`);
        quoted = line;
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
