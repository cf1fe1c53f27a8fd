// What is shown of a symbol: on hover, in a list of completions, and while its arguments are typed.
import type { Completion, Description, Range, Signature } from './answers';
import type { Index, Named, Use } from './symbols';
import { commentOn, openerBefore, previousMark } from './text';

const MOST_SIGNATURES = 12;

function commentOf({ text, code }: Index, { extent, kind }: Named): string[] {
  const comment = extent && kind !== 'parameter' ? commentOn(text.text, code, extent) : '';
  return comment ? [comment] : [];
}

export const notesOf = (index: Index, symbol: Named): string[] => [
  ...(symbol.notes ?? []),
  ...commentOf(index, symbol),
];

export const signaturesOf = (symbol: Named): Signature[] =>
  (symbol.overloads ?? [symbol]).flatMap((each) => each.signatures?.() ?? []);

/** The type of the first operand of an expression, which is most often that of the whole. */
export function likelyType({ code, uses }: Index, { start, end }: Range): string | undefined {
  const isOuter = (use: Use) => openerBefore(code, use.start) < start;
  const outer = uses.filter((use) => start <= use.start && use.end <= end && isOuter(use));
  const last = outer.find((_, i) => !outer[i + 1] || code[previousMark(code, outer[i + 1].start)] !== '.');
  return last && (last.result ?? (last.symbol.kind === 'type' ? last.symbol.name : last.symbol.type?.split('(')[0]));
}

/** The first signature whose first parameter takes the type. WGSL's have a word for each family of textures. */
export function fittingFirst(signatures: Signature[], type = ''): Signature {
  const word = /^texture_(depth|storage|external)/.exec(type)?.[1] ?? type;
  const takes = ({ label, parameters: [{ start, end }] }: Signature) =>
    label.slice(start, end).split(/\W+/).includes(word);
  return signatures.find(takes) ?? signatures[0];
}

export function describe(index: Index, { symbol, result }: Use): Description {
  const notes = notesOf(index, symbol);
  if (!symbol.isBuiltin || symbol.kind !== 'function') return { code: symbol.declaration, notes };
  const all = signaturesOf(symbol).map(({ label }) => label);
  const fitting = all.filter((label) => label.startsWith(`${result} `));
  const labels = (all.length > MOST_SIGNATURES && fitting.length > 0 ? fitting : all).slice(0, MOST_SIGNATURES);
  if (labels.length < all.length) labels.push(`// and ${all.length - labels.length} more`);
  return {
    code: labels.join('\n') || symbol.declaration,
    notes: result ? [`Here it gives ${result}.`, ...notes] : notes,
  };
}

export const completionOf = (index: Index, symbol: Named): Completion => ({
  label: symbol.name,
  kind: symbol.kind,
  detail: symbol.type,
  note: notesOf(index, symbol).join('\n\n') || undefined,
});
