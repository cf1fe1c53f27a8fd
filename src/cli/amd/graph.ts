import type { Analysis, Block } from '../../amd/analysis';
import { printable } from '../../text/printable';
import { counted } from '../../text/words';

const GRAPHS = { logical: 'logicalSuccessors', linear: 'linearSuccessors' } as const;

/** Graphviz source, with each entry point's logical and linear graph side by side. */
export function formatGraphs(analyses: readonly Analysis[]): string {
  const clusters = analyses.flatMap(({ entry, stage, blocks = [] }, index) =>
    Object.entries(GRAPHS).flatMap(([graph, successors]) => {
      const node = (block: number) => `${graph}${index}_${block}`;
      const edges = blocks.flatMap((block, from) => block[successors].map((to) => [from, to]));
      // A block that only the wave passes through, such as an invert block, is no part of the logical graph.
      const reached = new Set([0, ...edges.flat()]);
      return [
        `  subgraph cluster_${graph}${index} {`,
        `    label=${label([`${entry} (${stage}): ${graph}`])};`,
        ...blocks.flatMap((block, id) =>
          reached.has(id) ? `    ${node(id)} [label=${label(describe(block, id))}];` : [],
        ),
        ...edges.map(([from, to]) => `    ${node(from)} -> ${node(to)}${to <= from ? ' [style=dashed]' : ''};`),
        '  }',
      ];
    }),
  );
  return ['digraph {', '  node [shape=box, fontname=monospace];', ...clusters, '}', ''].join('\n');
}

const describe = ({ kinds, loopDepth, instructions, vgprs, sgprs }: Block, id: number): string[] => [
  [`BB${id}`, ...kinds].join(' '),
  `${counted(instructions, 'instruction')}${loopDepth > 0 ? `, loop depth ${loopDepth}` : ''}`,
  `${vgprs} VGPRs, ${sgprs} SGPRs`,
];

/** Graphviz reads backslashes and HTML entities even in a quoted label. */
const label = (lines: string[]): string =>
  `"${lines.map((line) => printable(line).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')).join('\\n')}"`;
