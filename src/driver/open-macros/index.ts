// From GLSL to GLSL, what only the device or the host knows stays open: the output works for each answer.

import { MAX_SETTINGS } from '../../../assembly/shared/limits';
import { Core } from '../../core/binding';
import { inlineLines } from '../../glsl/includes';
import { directiveOf, type Line, linesOf } from '../../glsl/lines';
import { glslReader } from '../../glsl/reader';
import { type Answer, Setting } from '../../glsl/setting';
import { stripLines } from '../../glsl/strip';
import { reflectModule } from '../../reflect/module';
import { type Diagnostic, ShaderError } from '../../text/diagnostic';
import { Lines } from '../../text/lines';
import { type CompileResult, compileWith, type Route } from '../compile';
import { isWebGl } from '../conventions';
import { linkWith, STAGES } from '../link';
import type { CompileOptions, LinkOptions, Stages } from '../options';
import { fileNameOf } from '../targets';
import { inStage, type Reader, readUnit, type Unit } from '../unit';
import { joined, mapOf, type Passage } from './passage';
import { type Compile, caught, mergeVariants, type Variant } from './variants';

const isOpen = ({ answers, obstacle }: Setting): boolean => answers.size > 0 || obstacle !== undefined;

const isVersion = (line: Line): boolean => directiveOf(line)[0] === 'version';

export function compileOpen(route: Route, source: string, options: CompileOptions): CompileResult {
  if (options.minify === 'whitespace') {
    const stripped = compileWith(route, source, options) as CompileResult;
    if (options.defines) stripped.code = asWritten(source, { defines: options.defines, minify: true }).text;
    return stripped;
  }
  const compile: Compile = (setting) =>
    compileWith({ ...route, reader: glslReader(setting) }, source, options) as CompileResult;
  const setting = new Setting();
  return keepOpen(route, source, options, { setting, result: caught(() => compile(setting)) }, compile);
}

/** Which varyings an open fragment stage reads is open too, so it is compiled apart from its vertex stage. */
export function linkOpen(route: Route, sources: Stages<string>, options: LinkOptions): Stages<CompileResult> {
  let stagesRead = 0;
  const link = (vertex: Setting, fragment = new Setting()) => {
    const read: Reader['read'] = (core, source, options) => {
      const shader = glslReader(options.stage === 'vertex' ? vertex : fragment).read(core, source as string, options);
      stagesRead++;
      return shader;
    };
    return linkWith({ ...route, reader: { ...route.reader, read } }, sources, options) as Stages<CompileResult>;
  };
  const onStage = <Result>(stage: keyof Stages<string>, work: (source: string, options: CompileOptions) => Result) => {
    const source = sources[stage];
    const fileName = options.fileNames?.[stage];
    return inStage(stage, () => work(source, { ...options, from: 'glsl', stage, fileName }));
  };
  const [setting, fragmentSetting] = [new Setting(), new Setting()];
  const linked = caught(() => link(setting, fragmentSetting));
  // Stages that do not match may yet do so with a macro set the other way.
  const matchesWith = (answers: Answer[]) => !(caught(() => link(new Setting(answers))) instanceof ShaderError);
  if (
    linked instanceof ShaderError &&
    stagesRead === STAGES.length &&
    !setting.alternatives().slice(0, MAX_SETTINGS).some(matchesWith)
  )
    throw linked;
  if (linked instanceof ShaderError || isOpen(fragmentSetting)) {
    const units = STAGES.map((stage) => onStage(stage, (source, options) => readAny(route, source, options)));
    const [vertex, fragment] = STAGES.map((stage, i) =>
      onStage(stage, (source, options) => {
        demandWebGl(units[i], 'its stages cannot be linked for each device and host');
        return compileOpen(route, source, options);
      }),
    );
    return { vertex, fragment };
  }
  const compile: Compile = (other) => {
    const { vertex, fragment } = link(other);
    if (fragment.code !== linked.fragment.code) other.obstruct('its macros change the fragment stage');
    return vertex;
  };
  const usual = { setting, result: linked.vertex };
  return {
    ...linked,
    vertex: onStage('vertex', (source, options) => keepOpen(route, source, options, usual, compile)),
  };
}

function keepOpen(
  route: Route,
  source: string,
  options: CompileOptions,
  usual: Variant,
  compile: Compile,
): CompileResult {
  const { setting, result } = usual;
  if (!isOpen(setting)) {
    if (result instanceof ShaderError) throw result;
    return result;
  }
  const resultOf = (passage: Passage, warnings: Diagnostic[], reflect: () => CompileResult['reflection']) => {
    let reflection: CompileResult['reflection'] | undefined;
    return {
      code: passage.text,
      ...(options.sourceMap && { map: mapOf(passage, { source, fileName: fileNameOf(options) }) }),
      warnings,
      get reflection() {
        reflection ??= reflect();
        return reflection;
      },
    };
  };

  const merged = mergeVariants(usual, compile, options.minify === true);
  if (merged && !(result instanceof ShaderError)) {
    const mayLose = options.minify && !options.workarounds?.length && merged.text.length > result.code.length;
    if (
      mayLose &&
      asWritten(source, options).text.length < merged.text.length &&
      isWebGl(readAny(route, source, options))
    ) {
      setting.obstruct('it is shorter than its compiled settings together');
    } else {
      // A host may put its macros after `#version`.
      const lacksVersion = !merged.text.startsWith('#version') && linesOf(source).some(isVersion);
      const passage = joined([lacksVersion ? '#version 100\n' : '', merged]);
      return resultOf(passage, result.warnings, () => result.reflection);
    }
  }
  const obstacle = setting.obstacle as Diagnostic;
  const unit = readAny(route, source, options);
  demandWebGl(unit, obstacle.message, obstacle.span);
  if (options.workarounds?.length) refuse(`no workaround can be applied: ${obstacle.message}`, obstacle.span);
  const warnings = unit.warnings.filter(({ code }) => code !== 'fixed-constant');
  warnings.push({ ...obstacle, message: `this shader is not optimised: ${obstacle.message}`, help: HELP });
  return resultOf(asWritten(source, options), warnings, () => reflectModule(unit.outline()));
}

const HELP = "'defines' can give a macro or a gl_Max constant its value, or say with null that a macro has none";

function readAny({ engine }: Route, source: string, options: CompileOptions): Unit {
  const core = new Core(engine);
  const unit = readUnit(core, glslReader('any'), source, options);
  core.release();
  return unit;
}

function refuse(message: string, span = new Lines('').span(0, 0)): never {
  throw new ShaderError([{ severity: 'error', code: 'unsupported', message, span, help: HELP }]);
}

/** Text of a later version cannot be passed on. */
function demandWebGl(unit: Unit, reason: string, span?: Diagnostic['span']): void {
  if (!isWebGl(unit)) refuse(`this shader cannot become GLSL ES 3.00: ${reason}`, span);
}

/** The source with its includes and `defines`. The start of each line is mapped. */
function asWritten(source: string, options: CompileOptions): Passage {
  const lines = inlineLines(source, options);
  const texts = options.minify ? stripLines(lines) : lines.map(({ text }) => text.replace(/^\ufeff/, ''));
  const places = new Lines(source);
  const passages = texts.map((text, i): Passage => {
    const { start, code } = lines[i];
    const { line, column } = places.span(start, start);
    const indent = /^[ \t]*/.exec(places.text(line))?.[0].length ?? 0;
    return { text, marks: code && options.sourceMap ? [[text.search(/\S/), line - 1, column - 1 + indent]] : [] };
  });
  return joined(passages);
}
