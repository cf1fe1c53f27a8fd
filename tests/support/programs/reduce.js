import { childrenOf, render } from './tree.js';

const descendantsOf = (node) => childrenOf(node).flatMap((child) => [child, ...descendantsOf(child)]);

/** The simpler contents that a node could have, the simplest first. */
function simplificationsOf(node, constantsOf) {
  const inside = descendantsOf(node);
  if (node.removable) return [[], ...inside.filter(({ isBlock }) => isBlock).map((block) => [block, '\n'])];
  if (!node.type || node.isIrreducible || inside.length === 0) return [];
  const operands = inside.filter(({ type, isWide, isIrreducible }) => type === node.type && !isWide && !isIrreducible);
  return [...constantsOf(node.type), ...operands.slice(0, 4)].map((part) => [part]);
}

/**
 * Shrinks a program's tree in place, for as long as `stillFails` says so of its text, and returns that text.
 * A step may make the program invalid, which `stillFails` must refuse; none makes it endless or its result open.
 */
export async function reduce(program, stillFails) {
  let smallest = render(program);
  const tried = new Set();

  async function visit(node, isWanted) {
    for (const parts of isWanted(node) ? simplificationsOf(node, program.constantsOf) : []) {
      const before = node.parts;
      node.parts = parts;
      const text = render(program);
      const isNew = text.length < smallest.length && !tried.has(text);
      tried.add(text);
      if (isNew && (await stillFails(text))) {
        smallest = text;
        break;
      }
      node.parts = before;
    }
    // Backwards, since a declaration can only go after its uses.
    for (const child of childrenOf(node).reverse()) await visit(child, isWanted);
  }

  for (let before = ''; before !== smallest; ) {
    before = smallest;
    await visit(program, ({ removable }) => removable);
    await visit(program, ({ type }) => type);
  }
  return smallest;
}
