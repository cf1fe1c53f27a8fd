// A program is a tree of text. A node's `parts` are strings, nodes and lists of them. The reducer may drop a node that
// is `removable`, and replace one that has a `type` with one of the root's `constantsOf` that type. What keeps a program
// terminating and in bounds is plain text.

/** A tag for template literals. */
export const code = (strings, ...values) => ({ parts: strings.flatMap((text, i) => [text, values[i] ?? '']).flat(9) });

export const removable = (node) => ({ parts: [node, '\n'], removable: true });

/** A declaration of the module, which is left out if it has a name that nothing mentions. */
export const named = (name, node) => ({ parts: [node, '\n'], name });

export const joined = (items, separator = ', ') => items.flatMap((item, i) => (i === 0 ? [item] : [separator, item]));

export const childrenOf = (node) => node.parts.filter((part) => typeof part === 'object');

export const textOf = (node) => (typeof node === 'object' ? node.parts.map(textOf).join('') : `${node}`);

export const cloned = (node) => (typeof node === 'object' ? { ...node, parts: node.parts.map(cloned) } : node);

/** The indented text, without the functions and variables that nothing mentions. */
export function render(program) {
  let declarations = program.parts.map((part) => ({ name: part.name, text: textOf(part) }));
  for (let count = -1; count !== declarations.length; ) {
    count = declarations.length;
    const words = declarations.map(({ text }) => new Set(text.match(/\w+/g)));
    declarations = declarations.filter(({ name }, i) => !name || words.some((set, j) => j !== i && set.has(name)));
  }
  let depth = 0;
  const lines = declarations.flatMap(({ text }) => text.split('\n')).filter(Boolean);
  const indented = lines.map((line) => {
    if (line.startsWith('}')) depth--;
    return `${'  '.repeat(line.endsWith('{') ? depth++ : depth)}${line}\n`;
  });
  return indented.join('');
}
