/** The words of a row of the table from which the host builds a source map. */
export const enum MappingField {
  /** A place in the output. Both count from 0, and the column counts UTF-16 units. */
  Line,
  Column,
  /** The source of what starts there. */
  Span,
  /** The source's name for an identifier that has got another, or 0. */
  Name,
  Size,
}
