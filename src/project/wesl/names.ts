// The names that a module takes from outside itself, in all the arms of its conditionals at once.
import type { ImportElem, ImportStatement, UnboundRef, WeslAST } from 'wesl/core';

export type Wesl = typeof import('wesl/core');

export interface FreeName extends UnboundRef {
  /** The import that it comes by. */
  statement?: ImportElem;
}

/** For each item of an import: the name that it gets, and then its path. */
export function pathsIn({ segments, finalSegment: last }: ImportStatement): string[][] {
  const ends = last.kind === 'import-item' ? [[last.as ?? last.name, last.name]] : last.subtrees.flatMap(pathsIn);
  return ends.map(([name, ...path]) => [name, ...segments.map((segment) => segment.name), ...path]);
}

/** A use of a name, once for each import that could give it. */
export function readingsOf(use: UnboundRef, { moduleElem }: WeslAST): FreeName[] {
  const [first, ...rest] = use.srcModule.src.slice(use.start, use.end).split(/\s*::\s*/);
  const readings = moduleElem.decls
    .filter((decl) => decl.kind === 'import')
    .flatMap((statement) =>
      pathsIn(statement.imports).flatMap(([name, ...path]) =>
        name === first ? { ...use, path: [...path, ...rest], statement } : [],
      ),
    );
  return readings.length > 0 ? readings : [use];
}

export function freeNamesIn(wesl: Wesl, rootAst: WeslAST): FreeName[] {
  const resolver = { resolveModule: () => undefined };
  const { unbound = [] } = wesl.bindIdents({
    rootAst,
    resolver,
    discoveryMode: true,
    accumulateUnbound: true,
    lenient: true,
  });
  return unbound.flatMap((use) => readingsOf(use, rootAst));
}
