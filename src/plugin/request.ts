// What an import such as `./sky.frag?to=wgsl` asks for.

import { dirname, resolve } from 'node:path';
import type { CompileOptions } from '../entries';
import { stageOfFile } from '../glsl/stage';
import { languageOfFile, stageOfName } from '../project/kinds';
import type { StageName } from '../text/source-options';

const LANGUAGES = ['wgsl', 'glsl', 'spirv'] as const;
const STAGES = ['vertex', 'fragment', 'compute'] as const;
const CHOICES = ['flipY', 'provokingVertex', 'singleLevel', 'remapDepth', 'points', 'mangle'] as const;
const PARAMETERS = ['to', 'stage', 'entryPoint', 'link', ...CHOICES];
/** Vite adds these for its own use. */
const VITE_PARAMETERS = ['import', 't', 'v'];

export const SHADER_ID = /^[^?]+\.(?:w[ge]sl|spv|glsl[vf]?|vert|frag|comp|[vf]sh?)(?:\?|$)/i;
/** Imports of a file's own text or address, which the bundler serves. */
export const ASSET_ID = /[?&](?:raw|url|inline|no-inline)(?:[&=]|$)/;

export type Language = (typeof LANGUAGES)[number];

export interface ShaderRequest {
  /** An absolute path. */
  file: string;
  from: Language;
  to: Language;
  stage?: StageName;
  entryPoint?: string;
  /** The path of the other stage of a GLSL program. */
  link?: string;
  /** For WESL's `@if`. */
  conditions?: Record<string, boolean>;
  /** The import is of what WESL's `link` takes, and not of a shader. */
  linksAtRunTime?: boolean;
  /** What the query says of the host. */
  choices: Pick<CompileOptions, (typeof CHOICES)[number]>;
}

export function splitId(id: string): [path: string, query: string] {
  const at = id.indexOf('?');
  return at < 0 ? [id, ''] : [id.slice(0, at), id.slice(at)];
}

export function parseRequest(id: string): ShaderRequest {
  const [file, search] = splitId(id);
  const query = new URLSearchParams(search);
  const from = languageOfFile(file) ?? 'glsl';
  // As wesl-plugin has them: `?DEBUG=false&static` and `?link`.
  const isStatic = from === 'wgsl' && query.has('static');
  const linksAtRunTime = from === 'wgsl' && query.get('link') === '';
  if (linksAtRunTime) query.delete('link');
  const others = [...query].filter(([key]) => ![...VITE_PARAMETERS, ...PARAMETERS].includes(key));
  if (!isStatic) for (const [key] of others) oneOf('a parameter of the import', key, PARAMETERS);
  const conditions = Object.fromEntries(
    others.flatMap(([key, value]) => (key === 'static' ? [] : [[key, value !== 'false']])),
  );
  const to = oneOf('to', query.get('to'), LANGUAGES) ?? from;
  const stage = oneOf('stage', query.get('stage'), STAGES) ?? stageOfFile(file);
  const other = query.get('link');
  if (
    other !== null &&
    (from !== 'glsl' ||
      [stage ?? stageOfName(file), stageOfFile(other) ?? stageOfName(other)].sort().join() !== 'fragment,vertex')
  ) {
    throw new RangeError('link joins a GLSL vertex and fragment shader, as in a.vert?link=a.frag');
  }
  const link = other === null ? undefined : resolve(dirname(file), other);
  const entryPoint = query.get('entryPoint') ?? undefined;
  return {
    file,
    from,
    to,
    stage: stage ?? (link ? stageOfName(file) : undefined),
    entryPoint,
    link,
    choices: choicesIn(query),
    ...(isStatic && { conditions }),
    ...(linksAtRunTime && { linksAtRunTime }),
  };
}

/** Only those that are given, so that the rest overrule nothing. */
function choicesIn(query: URLSearchParams): ShaderRequest['choices'] {
  const truthOf = (name: string) => oneOf(name, query.get(name) || 'true', ['true', 'false']) === 'true';
  const textures = query.get('singleLevel') ?? '';
  const choices: ShaderRequest['choices'] = {
    flipY: oneOf('flipY', query.get('flipY'), ['texture', 'canvas', 'uniform', 'none']),
    provokingVertex: oneOf('provokingVertex', query.get('provokingVertex'), ['first', 'either']),
    singleLevel: /^(true|false|)$/.test(textures) ? truthOf('singleLevel') : textures.split(','),
    remapDepth: truthOf('remapDepth'),
    points: oneOf('points', query.get('points'), ['quads', 'none']),
    mangle: truthOf('mangle'),
  };
  return Object.fromEntries(Object.entries(choices).filter(([name]) => query.has(name)));
}

function oneOf<Choice extends string>(what: string, value: string | null, choices: readonly Choice[]) {
  const choice = choices.find((candidate) => candidate === value);
  if (choice || value === null) return choice;
  throw new RangeError(`${what} is ${JSON.stringify(value)}, but must be one of: ${choices.join(', ')}`);
}
