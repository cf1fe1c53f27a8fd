/** The words of one site. Site 0 is nowhere, and holds zeros. */
export const enum SiteField {
  /** In the source. */
  Span,
  /** The name of the function that holds it. */
  Function,
  /** The site of the call that inlined it. */
  Caller,
  Size,
}
