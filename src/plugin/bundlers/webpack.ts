import type { UnpluginBuildContext, WebpackCompiler } from 'unplugin';
import type { NormalModule, RuleSetRule } from 'webpack';
import { cacheKeyOf } from '../cache-key';
import { rivalMessage } from '../messages';
import { ASSET_ID } from '../request';
import type { Session } from '../session';

const IDENT_PREFIX = 'sinter-';

export const webpackHook = (session: Session) => (compiler: WebpackCompiler) => {
  const { mode = 'production', module } = compiler.options;
  session.isProduction = mode === 'production';
  // unplugin has put this plugin's rule first.
  const rule = module.rules[0] as RuleSetRule;
  // webpack fills in its defaults after it has applied the plugins.
  compiler.hooks.environment.tap('sinter', () => leaveAssets(rule, module.defaultRules as RuleSetRule[]));
  // webpack caches a module by its file and the idents of its loaders.
  const [loader] = rule.use as object[];
  rule.use = ({ realResource = '', resourceQuery = '' }) => [
    { ...loader, ident: IDENT_PREFIX + cacheKeyOf(realResource + resourceQuery, session) },
  ];
  refuseRivals(compiler);
};

/** The same for a script, whose literals come out as the settings have them. */
export const webpackLiteralHook = (session: Session) => (compiler: WebpackCompiler) => {
  const rule = compiler.options.module.rules[0] as RuleSetRule;
  const loadersOf = rule.use as (data: object) => object[];
  rule.use = (data) =>
    loadersOf(data).map((loader) => ({ ...loader, ident: `sinter:${cacheKeyOf(undefined, session)}` }));
};

/** `new URL('a.wgsl', import.meta.url)`, `?raw` and `with { type: 'text' }` ask for the file itself. */
function leaveAssets(rule: RuleSetRule, defaultRules: RuleSetRule[]): void {
  rule.dependency = { not: 'url' };
  rule.resourceQuery = { not: ASSET_ID };
  // A webpack with no rules for attributes may not know the condition.
  if (defaultRules.some((other) => other.with)) rule.with = { type: (type) => !type };
}

/** Marks a module that has the loader, but that the config excludes. webpack's cache keeps the mark. */
export function leaveToOthers(context: UnpluginBuildContext): undefined {
  const native = context.getNativeBuildContext?.();
  const buildInfo = native?.framework === 'webpack' && native.loaderContext?._module?.buildInfo;
  if (buildInfo) buildInfo.isExcludedFromSinter = true;
}

/** A rule that turns a shader's text into a module would make a string of this plugin's, with no named export. */
function refuseRivals({ hooks, webpack }: WebpackCompiler): void {
  const isOurs = ({ loaders, buildInfo }: NormalModule) =>
    !buildInfo?.isExcludedFromSinter && loaders?.some(({ ident }) => ident?.startsWith(IDENT_PREFIX));
  hooks.compilation.tap('sinter', (compilation) => {
    compilation.hooks.finishModules.tap({ name: 'sinter', stage: 1 }, (modules) => {
      for (const module of [...(modules as Iterable<NormalModule>)].filter(isOurs)) {
        const exported = compilation.moduleGraph.getProvidedExports(module);
        const isTaken =
          module.type.startsWith('asset') || (Array.isArray(exported) && !exported.includes('reflection'));
        if (isTaken) compilation.errors.push(new webpack.WebpackError(rivalMessage(module.resource, 'another rule')));
      }
    });
  });
}
