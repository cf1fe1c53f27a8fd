// Goes through the literals of a script or a page.
import type { CompileOptions } from '../../entries';
import type { FileDiagnostic } from '../../text/frame';
import { diagnosticAt, isError, placeKeyOf } from '../diagnostics';
import type { SourceFile } from '../traced';
import { literalsIn } from './find';
import { type Holder, judge } from './judge';
import { type Edit, editsOf, minifiedText } from './minify';

export interface Review {
  diagnostics: FileDiagnostic[];
  /** A note for each literal that could not be checked. */
  unchecked: FileDiagnostic[];
  /** With `minify`. No two overlap. */
  edits: Edit[];
}

export async function reviewLiterals(
  file: SourceFile,
  holder: Holder,
  minify?: CompileOptions['minify'],
): Promise<Review> {
  const unchecked: FileDiagnostic[] = [];
  const edits: Edit[] = [];
  /** A constant that two literals share has its errors once. */
  const said = new Map<string, FileDiagnostic>();
  /** The end of the last literal that has been replaced whole, with any others inside it. */
  let replacedTo = 0;
  for (const literal of await literalsIn(file, holder.path)) {
    const { start, stretches, isEdited } = literal;
    const { diagnostics, isValid, reason } = await judge(literal, holder);
    for (const each of diagnostics) said.set(`${placeKeyOf(each)}:${each.message}`, each);
    if (reason)
      unchecked.push(
        diagnosticAt({ file, offset: start }, 'info', 'unchecked', `this literal is left unchecked: ${reason}`),
      );
    if (!minify || !stretches || isEdited || start < replacedTo || diagnostics.some(isError)) continue;
    const code = isValid ? await minifiedText(literal, holder, minify) : undefined;
    const shorter = editsOf(stretches, file, code).filter(({ start, end, text }) => text.length < end - start);
    if (code !== undefined && shorter.length > 0) replacedTo = shorter[0].end;
    edits.push(...shorter);
  }
  return { diagnostics: [...said.values()], unchecked, edits };
}
