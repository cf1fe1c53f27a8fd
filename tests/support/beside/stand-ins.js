// A partner for a stage that has none, or whose own hides what it does.
import { glslang, interfaceOf } from '../vulkan/index.js';

const made = new Map();

function compiled(stage, declarations, statements) {
  const source = `#version 450\n${declarations.join('\n')}\nvoid main() { ${statements.join(' ')} }`;
  if (!made.has(source)) made.set(source, interfaceOf(glslang(source, stage)));
  return made.get(source);
}

const typeOf = ({ number, count }) =>
  count === 1 ? number.replace('sint', 'int') : `${{ float: '', sint: 'i', uint: 'u' }[number]}vec${count}`;

const isFlat = ({ flat, number }) => flat || number !== 'float';

/** Declares the varyings with the partner's types and blocks, and gives an expression for each location. */
function declare(varyings, direction) {
  const members = new Map(varyings.map(({ id }) => [id, []]));
  let name;
  const places = varyings.map((varying) => {
    const { id, location, count, linear, within } = varying;
    if (within.every(({ index }) => index === 0)) {
      name = `v${location}`;
      const matrix = within.find(({ kind }) => kind === 'matrix');
      const type = matrix ? `mat${matrix.length}x${count}` : typeOf(varying);
      const lengths = within.map((whole) => (whole === matrix ? '' : `[${whole.length}]`)).join('');
      const interpolation = isFlat(varying) ? 'flat' : linear ? 'noperspective' : '';
      members.get(id).push(`layout(location = ${location}) ${interpolation} ${direction} ${type} ${name}${lengths};`);
    }
    return name + within.map(({ index }) => `[${index}]`).join('');
  });
  const declarations = [...members.values()].map((all, i) =>
    all.length === 1 ? all[0] : `${direction} B${i} { ${all.join(' ')} };`,
  );
  return { declarations, places };
}

/** Covers the target, and gives each part of each input a slope of its own. */
function feeder({ inputs, builtins }) {
  const slope = (n) => `${0.1 + (n % 5) / 10} + dot(corner, vec2(${(1 + (n % 3)) / 5}, ${((n % 7) - 2) / 9}))`;
  const { declarations, places } = declare(inputs, 'out');
  const statements = inputs.map((input, n) => {
    const parts = Array.from({ length: input.count }, (_, i) => (input.number === 'float' ? slope(4 * n + i) : 1));
    return `${places[n]} = ${typeOf(input)}(${parts});`;
  });
  const corner = 'vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;';
  if (builtins.includes('PointCoord')) statements.push('gl_Position.xy = corner / 2.0 - 0.5; gl_PointSize = 14.0;');
  return compiled('vertex', declarations, [corner, 'gl_Position = vec4(corner * 2.0 - 1.0, 0.5, 1);', ...statements]);
}

/** Shows each output in a target of its own, as far as the eight go, and sums the rest into them. */
function viewer({ outputs }) {
  const targets = Math.min(8, Math.max(1, outputs.length));
  const { declarations, places } = declare(outputs, 'in');
  const statements = outputs.map(
    ({ count }, i) => `o[${i % targets}] += vec4(${places[i]}${', 0'.repeat(4 - count)});`,
  );
  const start = `for (int i = 0; i < ${targets}; i++) o[i] = vec4(0.25);`;
  return compiled(
    'fragment',
    [...declarations, `layout(location = 0) out vec4 o[${targets}];`],
    [start, ...statements],
  );
}

export const withStandIn = (stage) => (stage.stage === 'vertex' ? [stage, viewer(stage)] : [feeder(stage), stage]);
