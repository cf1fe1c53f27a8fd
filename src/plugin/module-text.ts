import type { Diagnostic, Reflection } from '../entries';

export interface Shader {
  code: string | Uint32Array;
  /** A piece of a shader has none. */
  reflection?: Reflection;
  warnings: Diagnostic[];
}

/** The JavaScript module that stands for a shader. A bundle that does not import `reflection` leaves it out. */
export function moduleText({ code, reflection }: Shader): string {
  const shader = typeof code === 'string' ? literal(code) : `/* @__PURE__ */ new Uint32Array([${code}])`;
  const described = reflection && `/* @__PURE__ */ JSON.parse(${literal(JSON.stringify(reflection))})`;
  return `export default ${shader};\nexport const reflection = ${described};\n`;
}

/** It is safe inside an HTML `<script>` too. */
const literal = (text: string): string => JSON.stringify(text).replace(/<(?=[/!])/g, '\\x3c');
