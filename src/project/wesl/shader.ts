import { demandNoError, diagnosticAt, oneAtEachPlace, placeKeyOf } from '../diagnostics';
import { withoutComments } from '../kinds';
import type { Opening, Shader } from '../model';
import { importPackage } from '../packages';
import type { Traced } from '../traced';
import { wholeShader } from '../whole';
import { checkWesl } from './check';
import { link } from './link';
import { Modules } from './modules';
import type { Wesl } from './names';
import { neverDeclared } from './undeclared';

const WESL_SYNTAX = /^[ \t]*import\b|@(?:if|elif|else)\b|\w::\w/m;

/** Text with a `#` line is for some other preprocessor, whose imports look alike. */
export function isWesl(text: string): boolean {
  if (!['import', '@if', '::'].some((word) => text.includes(word))) return false;
  const code = withoutComments(text);
  return WESL_SYNTAX.test(code) && !/^[ \t]*#/m.test(code);
}

export async function weslShader(own: Traced, { path, settings, options, files }: Opening): Promise<Shader> {
  const wesl = (await importPackage<Wesl>('wesl/core', path)) ?? (await import('wesl/core').catch(() => undefined));
  if (!wesl) {
    const place = own.placeAt(withoutComments(own.text).search(WESL_SYNTAX));
    const error = diagnosticAt(place, 'error', 'unsupported', "this is WESL, which needs the package 'wesl'");
    return {
      ...wholeShader(own, options, [{ ...error, help: 'npm install --save-dev wesl' }]),
      draft: () => ({ text: own, options, modules: { main: 'package', holderOf: () => undefined } }),
    };
  }
  const given = settings.wesl ?? {};
  const modules = new Modules(wesl, (await import('smol-toml')).parse, own, path, given, files);

  const linkedText = (): Traced => {
    const { text, errors } = link(wesl, modules, given);
    demandNoError(errors);
    return text as Traced;
  };

  const textOf = (module: string) => modules.texts.get(module) as Traced;
  const holderOf = (item: string[], from: string) => {
    const module = modules.holderOf(item, from)?.srcModule.modulePath;
    return module === undefined ? undefined : { path: module, text: textOf(module) };
  };
  return {
    text: () => linkedText().text,
    check() {
      const found = checkWesl((choices) => link(wesl, modules, choices), modules, given, options);
      const said = new Set(found.map(placeKeyOf));
      return [...found, ...oneAtEachPlace(neverDeclared(wesl, modules)).filter((each) => !said.has(placeKeyOf(each)))];
    },
    whole: () => wholeShader(linkedText(), options, []).whole(),
    modules: () => modules.closure(),
    draft: () => ({ text: textOf(modules.main), options, modules: { main: modules.main, holderOf } }),
  };
}
