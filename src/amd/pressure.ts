// Tells register demand in the source's files, lines and names. assembly/amd/pressure.ts writes the words.

import { Question } from '../../assembly/amd/shared/phases';
import type { Demand, FilePressure, LiveValue, Pressure } from './analysis';
import type { Backend } from './backend';
import { wordReader } from './program';
import type { Sites } from './sites';

type LineDemand = Pressure['lines'][number];

/** The greatest demand at each line. */
class LineDemands {
  private readonly byLine = new Map<number, LineDemand>();

  raise(line: number, vgprs: number, sgprs: number): void {
    const known = this.byLine.get(line);
    if (known) {
      known.vgprs = Math.max(known.vgprs, vgprs);
      known.sgprs = Math.max(known.sgprs, sgprs);
    } else if (line > 0) this.byLine.set(line, { line, vgprs, sgprs });
  }

  inOrder(): LineDemand[] {
    return [...this.byLine.values()].sort((a, b) => a.line - b.line);
  }
}

interface SiteDemand extends Demand {
  site: number;
}

export function pressureIn(backend: Backend, sites: Sites): Pressure {
  const { word, list } = wordReader(backend.ask(Question.Pressure));
  const sited = (): SiteDemand => ({ site: word(), vgprs: word(), sgprs: word() });
  const [own, withCalls, peak] = [list(sited), list(sited), sited()];
  const parts = list(() => ({ name: word(), site: word(), vgprs: word(), sgprs: word() }));
  const stack = sites.stackOf(peak.site);
  const { isBare } = sites.places;
  return {
    lines: isBare ? [] : linesOf(own, sites),
    files: isBare ? [] : filesOf(withCalls, sites, stack.at(-1)?.file),
    peak: Object.assign(sites.placeOf(peak.site), {
      vgprs: peak.vgprs,
      sgprs: peak.sgprs,
      values: valuesOf(parts, sites),
      stack,
    }),
  };
}

function linesOf(demands: SiteDemand[], sites: Sites): LineDemand[] {
  const lines = new LineDemands();
  for (const { site, vgprs, sgprs } of demands) lines.raise(sites.lineOf(site), vgprs, sgprs);
  return lines.inOrder();
}

function filesOf(demands: SiteDemand[], sites: Sites, first: string | undefined): FilePressure[] {
  const files = new Map([[first, new LineDemands()]]);
  for (const { site, vgprs, sgprs } of demands) {
    for (const { file, line } of sites.framesOf(site)) {
      if (!files.has(file)) files.set(file, new LineDemands());
      files.get(file)?.raise(line, vgprs, sgprs);
    }
  }
  return Array.from(files, ([file, lines]) => {
    const text = file && sites.places.textOf?.(file);
    return { ...(file !== undefined && { file }), ...(text && { text }), lines: lines.inOrder() };
  }).filter(({ lines }) => lines.length > 0);
}

/** Joins the parts that have one name and one line. */
function valuesOf(parts: (SiteDemand & { name: number })[], sites: Sites): LiveValue[] {
  const values = new Map<string, LiveValue>();
  for (const { name: id, site, vgprs, sgprs } of parts) {
    const name = sites.spelling(id) || (sites.variableOf(site) ?? '');
    const helper = sites.helperOf(site);
    const { line, origin } = sites.placeOf(site);
    const key = `${line}\0${name}\0${helper ?? ''}\0${origin ? `${origin.line} ${origin.file}` : ''}`;
    const known = values.get(key);
    if (known) {
      known.vgprs += vgprs;
      known.sgprs += sgprs;
      continue;
    }
    const value: LiveValue = { name, line, vgprs, sgprs };
    if (helper) value.function = helper;
    if (origin) value.origin = origin;
    values.set(key, value);
  }
  return [...values.values()].sort((a, b) => b.vgprs - a.vgprs || b.sgprs - a.sgprs || a.line - b.line);
}
