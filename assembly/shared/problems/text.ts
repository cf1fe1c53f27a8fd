/** What either text writer may refuse. */
export const enum TextProblem {
  /** (the limit) */
  TooDeep = 350,
}
