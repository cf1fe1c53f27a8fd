// What the language service gives. All of it is plain data, and its offsets count UTF-16 units.

export interface Range {
  start: number;
  end: number;
}

export interface Location extends Range {
  file: string;
}

export interface Edit extends Range {
  text: string;
}

export type SymbolKind =
  | 'function'
  | 'struct'
  | 'alias'
  | 'member'
  | 'parameter'
  | 'variable'
  | 'constant'
  | 'macro'
  | 'type'
  | 'keyword'
  | 'attribute'
  | 'word'
  | 'swizzle';

export interface Description {
  /** In the shader's language. */
  code: string;
  /** Paragraphs of plain text. They may be the user's own comments. */
  notes: string[];
}

export interface Hover extends Range, Description {}

export interface Completion {
  label: string;
  kind: SymbolKind;
  /** Its type or its signature. */
  detail?: string;
  note?: string;
}

/** The range is the word that a completion replaces. The likeliest come first, and the editor filters them. */
export interface Completions extends Range {
  items: Completion[];
}

export interface Signature {
  label: string;
  /** Where each parameter stands in the label. */
  parameters: Range[];
}

export interface SignatureHelp {
  signatures: Signature[];
  signature: number;
  parameter: number;
  notes: string[];
}

/** The range is all of the declaration. */
export interface OutlineItem extends Range {
  name: string;
  kind: SymbolKind;
  detail?: string;
  nameRange: Range;
  /** Of an entry point. */
  stage?: string;
  children: OutlineItem[];
}

export interface Token extends Range {
  kind: SymbolKind;
  isDeclaration: boolean;
  isReadOnly: boolean;
  isBuiltin: boolean;
}

export interface TypeHint {
  offset: number;
  /** Such as `: vec3f`. */
  label: string;
  /** Whether the label could be written there. An abstract type cannot. */
  isInsertable: boolean;
}

export interface Fix {
  title: string;
  edit: Edit;
}

/** The message says why a name cannot be changed. */
export class RenameError extends Error {}

export interface Mentions {
  /** The words whose meaning is known. `varying` is set for a variable that is linked to another stage by its name. */
  known: (Location & { isMember: boolean; isLocal: boolean; varying?: 'in' | 'out' })[];
  /** Those that nothing in the shader declares. */
  unknown: (Location & { isMember: boolean })[];
  /** A varying's declaration in an arm that is left out, where no arm that is read has the name. */
  hiddenVarying?: Location;
  /** It has no entry point. */
  isPiece: boolean;
}
