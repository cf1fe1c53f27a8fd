import type { Analysis } from '../../amd/analysis';
import type { Listing, Origin } from '../report';

export function assemblyOf({ assembly, gpu }: Analysis): Listing {
  if (!assembly) throw new RangeError(`There is no final code for ${gpu}: only its register demand is modelled.`);
  const origins: Origin[] = [];
  let text = '';
  for (const { text: row, words, line } of assembly) {
    if (words.length > 0) text += '  ';
    if (line > 0) origins.push({ from: text.length, to: text.length + row.trim().length, line });
    text += `${row.trim()}\n`;
  }
  return { text: text.trimEnd(), origins };
}
