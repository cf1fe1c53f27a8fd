// From assembly/amd/lower/ray-queries.glsl: its text without comments, and a name for each function and constant.
import { readFileSync } from 'node:fs';
import { capitalised } from './operations.js';

const SOURCE = new URL('../../assembly/amd/lower/ray-queries.glsl', import.meta.url);
const OPERATION = 'RayQuery';

const camelCase = (name) => name.toLowerCase().split('_').map(capitalised).join('');

export function rayQueryFiles() {
  const text = readFileSync(SOURCE, 'utf8')
    .replace(/\/\/.*/g, '')
    .replace(/\s*\n\s*(?=\S)/g, (space) => (space.endsWith('\n') ? '\n' : ' '))
    .trim();
  const routines = [...text.matchAll(/^\S+ (\w+)\(/gm)].map(([, name]) => capitalised(name));
  const settings = [...text.matchAll(/constant_id = (\d+)\) const \w+ (\w+)/g)];
  const cases = routines
    .filter((name) => name.startsWith(OPERATION))
    .map((name) => `    case Spv.${name}KHR: return Routine.${name};\n`);
  return {
    'ray-query-source.ts': `export const RAY_QUERY_SOURCE: string = ${JSON.stringify(text)};\n`,
    'ray-query-names.ts': `import { Spv } from '../../assembly/shared/spirv-grammar';

/** In the order of their definitions. */
export const enum Routine { ${routines.join(', ')}, None }

export const enum QuerySetting { ${settings.map(([, id, name]) => `${camelCase(name)} = ${id}`).join(', ')} }

/** The one that stands for an instruction. */
export function routineFor(code: Spv): Routine {
  switch (code) {
${cases.join('')}  }
  return Routine.None;
}
`,
  };
}
