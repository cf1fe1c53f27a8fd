// The source lines that every pane marks in its own way.

export type Pane = 'source' | 'listing' | 'pressure';

export interface Focus {
  /** The line that stays marked: the cursor's, or until a cursor is placed, the last one pointed at in the source. */
  held?: number;
  hasCursor?: boolean;
  pointed?: number;
  /** The line that the panes scroll to, all but the one that the user is in. */
  shown?: number;
  pane?: Pane;
}

export interface Move {
  by: 'pointer' | 'cursor';
  pane: Pane;
  /** Absent when the pointer leaves, or is on what came of no line. */
  line?: number;
}

export interface Focusing {
  focus: Focus;
  moveFocus: (move: Move) => void;
}

export function moved(focus: Focus, { by, pane, line }: Move): Focus {
  if (by === 'cursor') return line ? { held: line, hasCursor: true, shown: line, pane } : focus;
  if (line === focus.pointed && pane === focus.pane) return focus;
  if (pane !== 'source') return { ...focus, pointed: line, shown: line, pane };
  const held = focus.hasCursor ? focus.held : (line ?? focus.held);
  return { ...focus, held, pointed: line, shown: line ?? held, pane };
}

/** The style sheet's class for what belongs to a line. */
export const markOf = ({ held, pointed }: Focus, line: number | undefined): string | undefined =>
  !line ? undefined : line === held ? 'linked' : line === pointed ? 'pointed' : undefined;
