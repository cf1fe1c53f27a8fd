import fc from 'fast-check';
import { expect, it } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { positionAfter } from '../../editors/vscode/src/position';

const piece = fc.string({ unit: fc.constantFrom('a', '\n'), maxLength: 6 });
const documentOf = (text) => TextDocument.create('a.wgsl', 'wgsl', 1, text);

it('keeps a position at its character, through an edit before it and one after', () => {
  fc.assert(
    fc.property(piece, piece, piece, piece, (head, removed, text, between) => {
      const old = `${head}${removed}${between}X${removed}`;
      const at = (offset) => documentOf(old).positionAt(offset);
      const changes = [old.indexOf('X') + 1, head.length].map((start) => ({
        range: { start: at(start), end: at(start + removed.length) },
        text,
      }));
      const edited = TextDocument.update(documentOf(old), changes, 2);
      expect(positionAfter(at(old.indexOf('X')), changes)).toEqual(edited.positionAt(edited.getText().indexOf('X')));
    }),
  );
});
