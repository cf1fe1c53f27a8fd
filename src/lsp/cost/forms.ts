// The optimised, translated or assembly form of a shader, as a text to show beside it.
import { basename } from 'node:path';
import type { Position } from 'vscode-languageserver';
import type { Analysis } from '../../amd/analysis';
import type { CompileOptions } from '../../entries';
import { ShaderError } from '../../text/diagnostic';
import { Lines } from '../../text/lines';
import { printable } from '../../text/printable';
import { FORMS, type FormParams, type FormResult } from '../protocol';
import { holdsLiterals } from '../root';
import { failed, modified, type Session, type View } from '../session';
import type { Job } from './jobs';
import type { Queue } from './queue';
import { subjectOf, targetOf } from './subject';

const EXTENSIONS: Record<string, string> = { vertex: 'vert', fragment: 'frag', compute: 'comp' };

/** A build refuses to guess this. A preview may, if it says so. */
const ASSUMED_CANVAS = "\n// Shown with flipY: 'canvas'. The config's `compile` can say where the shader draws.\n";

/** Each line of the source stands above its code. */
function listingOf({ entry, gpu, waveSize, assembly = [] }: Analysis, lines: Lines): string {
  let quoted = 0;
  const rows = assembly.flatMap(({ text, words, line }) => {
    if (words.length === 0) return text;
    const quote = line > 0 && line !== quoted ? `  ; ${printable(lines.text(line).trim().slice(0, 160))}` : [];
    quoted = line || quoted;
    return [quote, `  ${text}`].flat();
  });
  return `; ${entry} on ${gpu}, wave${waveSize}\n${rows.join('\n')}\n`;
}

const NO_SHADER = 'there is no shader here';

/** Of several literals, the one that the position is in, or else that starts on its line or the next, or ends on it. */
function unitAt({ units: all, document, path }: View, position?: Position): View['units'][0] {
  const units = all.filter(({ shader }) => shader);
  if (units.length === 0) throw failed(NO_SHADER);
  if (!position) return units[0];
  const { line } = position;
  const covering = (place: Position) => units.find(({ service }) => service.covers(document.offsetAt(place), path));
  const unit =
    covering(position) ??
    units.find(({ origin }) => [line, line + 1].includes(document.positionAt(origin).line)) ??
    covering({ line, character: 0 });
  if (unit) return unit;
  if (units.length > 1 && holdsLiterals(path)) throw failed('this file has several shaders: put the cursor in one');
  return units[0];
}

export async function formOf(session: Session, queue: Queue, params: FormParams): Promise<FormResult> {
  const { uri, form, position } = params ?? {};
  if (!FORMS.includes(form)) throw failed(`the form must be one of ${FORMS.join(', ')}`);
  const view = await session.viewOf(uri);
  if (!view) throw failed(NO_SHADER);
  const offset = position ? view.document.offsetAt(position) : 0;
  const { shader, service, root } = unitAt(view, position);
  if (!shader) throw failed(NO_SHADER);

  const run = async (job: Job) => {
    const outcome = await queue.run(job, root.signal);
    if (!outcome) throw modified();
    if (outcome.failure) throw failed(outcome.failure);
    return outcome;
  };
  const subject = (to?: 'wgsl' | 'glsl') => {
    try {
      return subjectOf(shader, root, to);
    } catch (error) {
      throw error instanceof ShaderError ? failed(error.diagnostics[0].message) : error;
    }
  };
  const entryPoints = service.outline(view.path).filter(({ stage }) => stage);
  const chosen = entryPoints.find(({ name, start, end }) =>
    params.entryPoint ? name === params.entryPoint : position && start <= offset && offset <= end,
  );
  const stem = basename(root.path).replace(/\.\w+$/, '');
  const isWgsl = service.language === 'wgsl';

  if (form === 'assembly') {
    const { source, options } = subject();
    if (session.settings.gpu === 'raven') throw failed('there is no assembly for raven: choose another GPU');
    const target = targetOf(session.settings);
    const entryPoint = isWgsl ? chosen?.name : undefined;
    const { analyses = [] } = await run({
      task: 'analyze',
      source,
      options: { ...options, ...target, entryPoint, assembly: true },
    });
    if (analyses.length === 0) throw failed('the shader has no entry point');
    const text = analyses.map((analysis) => listingOf(analysis, new Lines(source))).join('\n');
    return { name: `${stem}.s`, language: 'asm', text };
  }

  const language = isWgsl === (form === 'optimised') ? 'wgsl' : 'glsl';
  const { source, options } = subject(language);
  // GLSL has one stage in a file.
  const only = isWgsl && language === 'glsl' ? (chosen ?? entryPoints[0]) : undefined;
  const compile = async (more?: CompileOptions) =>
    (await run({ task: 'compile', source, options: { ...options, ...more, entryPoint: only?.name } })).code ?? '';
  const code = await compile().catch(async (error: Error) => {
    if (!error.message.includes('flipY')) throw error;
    return `${await compile({ flipY: 'canvas' })}${ASSUMED_CANVAS}`;
  });
  const extension =
    language === 'wgsl' ? language : (EXTENSIONS[only?.stage ?? entryPoints[0]?.stage ?? ''] ?? language);
  return { name: `${stem}.${form}.${extension}`, language, text: code };
}
