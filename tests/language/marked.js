import { LanguageService } from '../../src/language';

export const WGSL = { from: 'wgsl' };
export const GLSL = { from: 'glsl', stage: 'fragment' };

export const ES_300 = '#version 300 es\nprecision highp float;\n';

/** `¦` marks the cursor. */
export function at(marked, options = marked.startsWith('#version') ? GLSL : WGSL) {
  const text = marked.replace('¦', '');
  const offset = marked.indexOf('¦');
  const service = LanguageService.of(text, options);
  const changed = (ranges, change) =>
    ranges
      .toSorted((a, b) => b.start - a.start)
      .reduce((all, { start, end }) => all.slice(0, start) + change(all.slice(start, end)) + all.slice(end), text);
  return {
    service,
    text,
    hover: () => service.hover(offset),
    labels: () => service.completions(offset)?.items.map(({ label }) => label),
    /** The text with brackets around each answer. */
    marking: (question) => changed(service[question](offset), (word) => `«${word}»`),
    renamed: (name) => changed(service.rename(offset, name), () => name),
    /** The chosen signature, with brackets around the parameter. */
    signature() {
      const { signatures, signature, parameter } = service.signatureHelp(offset) ?? {};
      const { label, parameters } = signatures?.[signature] ?? {};
      const { start, end } = parameters?.[parameter] ?? {};
      return label && `${label.slice(0, start)}«${label.slice(start, end)}»${label.slice(end)}`;
    },
  };
}
