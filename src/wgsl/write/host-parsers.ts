// Hosts read compiled text with wgsl_reflect, alone or inside webgpu-utils, and it parses less than WGSL allows.
import type { Output } from '../../text/output';

/** After `]` it takes a minus for the sign of the number that follows, so the two need a space between them. */
export const readsAsSign = (before: string, after: string): boolean => before.endsWith(']') && /^\.?\d/.test(after);

/** Respells the pieces that it would stumble on. A keyword or a minus is followed by its gap. */
export function respellForHosts({ pieces }: Output): void {
  for (let i = 0; i + 2 < pieces.length; i++) {
    const piece = pieces[i];
    if (piece === '-') {
      if (readsAsSign(pieces[i - 1], pieces[i + 2])) pieces[i] = '- ';
    } else if ((piece === 'if' || piece === 'while' || piece === 'switch') && pieces[i + 2] === '(') {
      // It takes the condition of `if (a & 1) != 0` to end at the parenthesis.
      let brace = i + 2;
      while (pieces[brace].trim() !== '{') brace++;
      pieces[i + 2] = '((';
      pieces[brace] = `)${pieces[brace]}`;
    }
  }
}
