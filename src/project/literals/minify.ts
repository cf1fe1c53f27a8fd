// Minifies a tagged literal where it stands.
import type { CompileOptions } from '../../entries';
import { isForWebGl } from '../../glsl/version';
import { compileShader } from '../compile';
import { HOLE, tightenLines } from '../minify/lines';
import { optionsIn } from '../settings';
import type { SourceFile, Traced } from '../traced';
import { type Holder, openLiteral } from './judge';
import type { Literal } from './literal';

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** What would end a template or a `<script>`, or mean one thing to a raw tag and another to the rest. */
const UNSAFE = /[`\\]|\$\{|<[/!]/;

/** The text for a valid literal, where one text can take the place of all of it. */
export async function minifiedText(
  literal: Literal,
  holder: Holder,
  minify: CompileOptions['minify'],
): Promise<string | undefined> {
  const { language, isPrivate, joining } = literal;
  const { settings } = holder;
  const text = literal.text as Traced;
  // What a file, a hook or a linker would add is not for the bundle.
  if (joining || settings.preprocess || /#\s*include\s*[^\s<]/.test(text.text)) return undefined;
  // Another file may join WGSL to more, and use any name in it. A prelude makes it a piece, which keeps those.
  const isShared = language === 'wgsl' && !isPrivate;
  const shader = await openLiteral(literal, text, holder);
  if (shader.modules || (language === 'glsl' && !shader.piece && !isForWebGl(shader.text()))) return undefined;
  const asPiece = { ...holder, settings: { ...settings, prelude: settings.prelude ?? '' } };
  const subject = isShared ? await openLiteral({ ...literal, isModule: false }, text, asPiece) : shader;
  const { keepNames, fastMath } = optionsIn(settings, language, language);
  const options = { from: language, minify, keepNames, fastMath, runtimeMacros: language === 'glsl' || undefined };
  const code = (subject.piece?.write(options) ?? compileShader(subject, options)).code as string;
  if (UNSAFE.test(code)) return undefined;
  // The text on either side of it may be a directive, or a name.
  const [before, after] = [
    /^[\s/]/.test(text.text) && !code.startsWith('#version'),
    /(\s|\*\/)$/.test(text.text) && !code.endsWith('\n'),
  ];
  return isPrivate ? code : `${before ? '\n' : ''}${code}${after ? '\n' : ''}`;
}

/** With no `code` for the whole, each stretch between the `${}`s is tightened, and those stay. */
export function editsOf(stretches: [number, number][], file: SourceFile, code: string | undefined): Edit[] {
  if (code !== undefined) return [{ start: stretches[0][0], end: stretches[stretches.length - 1][1], text: code }];
  const texts = tightenLines(stretches.map((range) => file.text.slice(...range)).join(HOLE)).split(HOLE);
  return texts.length === stretches.length ? stretches.map(([start, end], i) => ({ start, end, text: texts[i] })) : [];
}
