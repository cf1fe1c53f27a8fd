/** The source line that the user points at, which every pane shows in its own way. */
export interface Focus {
  line?: number;
  /** The pane under the pointer, which must not scroll. */
  pane?: 'source' | 'listing' | 'pressure';
}

export interface Focusing {
  focus: Focus;
  setFocus: (focus: Focus) => void;
}
