import { linesOf } from './lines';

/** Whether the source is GLSL ES 1.00 or 3.00. It need not be valid. */
export function isForWebGl(source: string): boolean {
  const [, version = '100'] = /^#\s*version\s+(\d+)/.exec(linesOf(source).find(({ code }) => code)?.code ?? '') ?? [];
  return version === '100' || version === '300';
}
