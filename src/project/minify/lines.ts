// Minifies a literal whose text is not all known, or is for another preprocessor. Such tools often read a line at a
// time, so the lines stay.

/** Stands for a `${}`. */
export const HOLE = '\0';

/** Drops the indentation, the empty lines and the comments. The ends stay, since other text may be joined to them. */
export function tightenLines(text: string): string {
  const isNested = /\/\*(?:(?!\*\/)[\s\S])*\/\*/.test(text);
  // A path may hold what looks like a comment.
  if (isNested || /\\|__LINE__|#\s*(?:include|import)\b.*\S\/[/*]/.test(text)) return text;
  return text
    .replace(/\/\/.*|\/\*[\s\S]*?\*\//g, (comment, index) => {
      const isOpenEnded = index + comment.length === text.length && comment.startsWith('//');
      return comment.includes(HOLE) || isOpenEnded ? comment : comment.startsWith('//') ? '' : ' ';
    })
    .replace(/\s+/g, (space) => (/[\n\r]/.test(space) ? '\n' : space));
}
