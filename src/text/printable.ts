/** One line of plain text: a user's control characters must not reach a terminal, nor end a comment. */
export const printable = (text: string): string =>
  text.replaceAll('\t', '    ').replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '\ufffd');
