import type { CompileResult } from '../index';

/** The JavaScript module that stands for a shader. A bundle that does not import `reflection` leaves it out. */
export function moduleText({ code, reflection }: CompileResult<string | Uint32Array>): string {
  const shader = typeof code === 'string' ? literal(code) : `/* @__PURE__ */ new Uint32Array([${code}])`;
  return [
    `export default ${shader};`,
    `export const reflection = /* @__PURE__ */ JSON.parse(${literal(JSON.stringify(reflection))});`,
    '',
  ].join('\n');
}

/** It is safe inside an HTML `<script>` too. */
const literal = (text: string): string => JSON.stringify(text).replace(/<(?=[/!])/g, '\\x3c');
