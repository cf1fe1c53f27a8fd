import { readFileSync } from 'node:fs';

const PREFIX = '\0wasm:';

/**
 * Spells bytes as printable ASCII that needs no escapes; `bytesOf` in src/core/bytes.ts reads it. Equal runs of bytes
 * give equal text wherever they start, so it compresses as well as the bytes do. Base64 comes out a third larger.
 */
export function spellBytes(bytes) {
  const spell = (byte) => ['', '#', '$'][Math.floor(byte / 86)] + String.fromCharCode(digitCode(byte % 86));
  return Array.from(bytes, spell).join('');
}

/** From `(` to `~`, without the backslash. */
const digitCode = (digit) => digit + (digit < 52 ? 40 : 41);

/** A Rollup and Vite plugin: `import text from 'core.wasm'` gives the file at `pathOf('core')`, spelled as above. */
export const inlineWasm = (pathOf = (name) => `build/${name}.wasm`) => ({
  name: 'inline-wasm',
  enforce: 'pre',
  resolveId: (id) => (/^\w+\.wasm$/.test(id) ? PREFIX + id.replace('.wasm', '') : null),
  async load(id) {
    if (!id.startsWith(PREFIX)) return null;
    return `export default '${spellBytes(readFileSync(await pathOf(id.slice(PREFIX.length))))}';`;
  },
});
