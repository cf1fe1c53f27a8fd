// Tells register demand in the source's lines and names. assembly/amd/summary.ts writes the words.

import { Question } from '../../assembly/amd/shared/phases';
import { locatorOf, type Unit } from '../driver/unit';
import { spanEnd, spanStart } from '../ir/node';
import type { Demand, LiveValue, Placed, Pressure } from './analysis';
import type { Backend } from './backend';
import { wordReader } from './program';

/** Gives the line of a span, or 0. */
export function lineFinder(unit: Unit): (span: number) => number {
  const locator = locatorOf(unit);
  return (span) => (span === 0 ? 0 : locator.span(spanStart(span), spanEnd(span)).line);
}

export function pressureIn(backend: Backend, unit: Unit): Pressure {
  const { word, list } = wordReader(backend.ask(Question.Pressure));
  const lineOf = lineFinder(unit);
  const demand = (): Demand & Placed => ({ line: lineOf(word()), vgprs: word(), sgprs: word() });
  const lines: Pressure['lines'] = [];
  for (let count = word(); count > 0; count--) {
    const here = demand();
    lines[here.line] ??= here;
    lines[here.line].vgprs = Math.max(lines[here.line].vgprs, here.vgprs);
    lines[here.line].sgprs = Math.max(lines[here.line].sgprs, here.sgprs);
  }
  const peak = demand();
  const values = new Map<string, LiveValue>();
  for (const part of list(() => ({ name: backend.spelling(word()), ...demand() }))) {
    const key = `${part.line} ${part.name}`;
    const { vgprs = 0, sgprs = 0 } = values.get(key) ?? {};
    values.set(key, { ...part, vgprs: vgprs + part.vgprs, sgprs: sgprs + part.sgprs });
  }
  const largestFirst = (a: LiveValue, b: LiveValue): number =>
    b.vgprs - a.vgprs || b.sgprs - a.sgprs || a.line - b.line;
  return {
    lines: Object.values(lines).filter(({ line }) => line > 0),
    peak: { ...peak, values: [...values.values()].sort(largestFirst) },
  };
}
