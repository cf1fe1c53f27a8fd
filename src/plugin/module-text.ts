import type { Output } from '../project/model';
import type { Exports } from '../project/typings/exports';

/** The JavaScript module that stands for a shader. A bundle leaves out each export that it does not import. */
export function moduleText({ code, reflection }: Output, exports: Exports): string {
  const shader = typeof code === 'string' ? literal(code) : `/* @__PURE__ */ new Uint32Array([${code}])`;
  const described = reflection && `/* @__PURE__ */ JSON.parse(${literal(JSON.stringify(reflection))})`;
  return `export default ${shader};\nexport const reflection = ${described};\n${exports.code}`;
}

/** The module that holds what WESL's `link` takes. The first of `modules` is the shader's own. */
export function linkingText(modules: Record<string, string>): string {
  const parameters = { rootModuleName: Object.keys(modules)[0], weslSrc: modules };
  return `export default ${literal(parameters)};\nexport const reflection = undefined;\n`;
}

/** It is safe inside an HTML `<script>` too. */
const literal = (value: unknown): string => JSON.stringify(value).replace(/<(?=[/!])/g, '\\x3c');
