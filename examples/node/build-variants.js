// Writes a minified blur for each radius and direction, with a source map: node build-variants.js OUT_DIR
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from 'sinter/wgsl';

const [outDir = 'build/variants'] = process.argv.slice(2);
const source = readFileSync(new URL('../blur.wgsl', import.meta.url), 'utf8');

mkdirSync(outDir, { recursive: true });
for (const radius of [1, 2, 4]) {
  for (const horizontal of [true, false]) {
    const overrides = { radius, horizontal };
    const { code, map } = compile(source, { overrides, minify: true, sourceMap: true, fileName: 'blur.wgsl' });
    const path = join(outDir, `blur-${horizontal ? 'x' : 'y'}${radius}.wgsl`);
    writeFileSync(path, code);
    writeFileSync(`${path}.map`, JSON.stringify(map));
    console.log(`${path}: ${code.length} of ${source.length} characters`);
  }
}
