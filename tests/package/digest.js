/** What a runtime makes of some shaders, as one string. It imports nothing, so that any runtime can load it. */
export function digest({ compile, check, reflect }, sources, settings) {
  const results = sources.map((source) => ({
    outputs: settings.map(([, options]) => compile(source, options).code),
    map: compile(source, { minify: true, sourceMap: true }).map,
    diagnostics: check(source.replace('fn ', 'fn fn ')),
    reflection: reflect(source),
  }));
  return JSON.stringify(results);
}
