import type { Position } from 'vscode-languageclient';

interface Change {
  range: { start: Position; end: Position };
  text: string;
}

/** Keeps a position in its literal or entry point while text comes and goes before it. */
export const positionAfter = (position: Position, changes: readonly Change[]): Position =>
  changes.reduce(afterChange, position);

function afterChange({ line, character }: Position, { range: { start, end }, text }: Change): Position {
  if (end.line > line || (end.line === line && end.character > character)) return { line, character };
  const lines = text.split('\n');
  const newEnd = (lines.length > 1 ? 0 : start.character) + lines[lines.length - 1].length;
  return {
    line: line + start.line + lines.length - 1 - end.line,
    character: end.line === line ? character + newEnd - end.character : character,
  };
}
