// Generated programs for a workgroup of many invocations. Each has inputs and memory of its own, so control flow
// diverges between lanes, and the result does not depend on their order. Every fourth is a fragment shader.
import { Random } from '../random.js';
import { INPUT, ProgramGenerator, RUNS } from './generate.js';
import { code } from './tree.js';

/** More than a wave, and no whole number of them. */
export const INVOCATIONS = 70;
const OUTPUT_WORDS = 1 << 13;

class LanesGenerator extends ProgramGenerator {
  moduleValues() {
    for (const [i, field] of INPUT.fields.entries()) {
      this.scope.declare({ text: `inputs[me].${field}`, type: INPUT.elements[i] });
    }
    return super.moduleValues();
  }

  /** `workgroupUniformLoad` cannot read memory that is one invocation's. */
  barrier() {
    return this.scope.flow.isUniform ? code`${this.random.pick(['workgroup', 'storage'])}Barrier();` : undefined;
  }
}

class PixelsGenerator extends LanesGenerator {
  barrier() {
    const isUniform = this.random.chance(0.2);
    return code`if ${this.condition(isUniform)} && ${this.condition(isUniform)} {\ndiscard;\n}`;
  }
}

export const isFragment = (seed) => seed % 4 === 0;

/** The tree of a program for one invocation. `spread` makes its text one for many. */
export const generateLanesProgram = (seed) =>
  new (isFragment(seed) ? PixelsGenerator : LanesGenerator)(new Random(seed)).program();

export function spread(source, seed) {
  const declarations = `struct Outputs { lanes: array<Output, ${INVOCATIONS}>, tail: array<u32> }
@group(0) @binding(2) var<storage> inputs: array<Input, ${INVOCATIONS}>;
var<private> me: u32;
`;
  const spreadOut = source
    .replace(', tail: array<u32> }', ' }')
    .replace('out: Output', 'out: Outputs')
    .replace(/\bout\.(?!tail)/g, 'out.lanes[me].')
    .replace(/\b(tile|tickets)\b(?!:)/g, '$1[me]')
    .replace(/(var<workgroup> \w+): (.*);/g, `$1: array<$2, ${INVOCATIONS}>;`)
    .replace('@workgroup_size(1)', `@workgroup_size(${INVOCATIONS})`)
    .replace('_ = input;', 'me = lane;');
  return declarations + (isFragment(seed) ? forPixels(spreadOut, seed % 8 === 0) : spreadOut);
}

/** A derivative brings helper lanes, which must store nothing. Its value goes to a buffer that nothing compares. */
function forPixels(source, hasHelpers) {
  const main = `@group(0) @binding(3) var<storage, read_write> slope: f32;
@fragment
fn main(@builtin(position) at: vec4f) {
  let lane = u32(at.x) + 8 * u32(at.y);${hasHelpers ? '\n  slope = dpdx(at.x);' : ''}`;
  return source
    .replace(/@compute.*\n.*/, main)
    .replace(/var<workgroup> tickets.*\n/, '')
    .replaceAll('tickets[me]', 'out.lanes[me].count')
    .replace('var<workgroup> tile', 'var<private> tile')
    .replace(/(tile: )array<(.*), \d+>;/, '$1$2;')
    .replaceAll('tile[me]', 'tile')
    .replaceAll('ptr<workgroup', 'ptr<private');
}

/** The output, the uniform `Input`, one for each invocation, and a slope. */
export function buffersFor(seed) {
  const random = new Random(seed);
  const someInput = () => RUNS[0][1].map((_, word) => random.pick(RUNS)[1][(word & ~3) | random.between(0, 3)]);
  return [
    Int32Array.from({ length: OUTPUT_WORDS }, () => random.between(0, 10)),
    someInput(),
    Int32Array.from(Array.from({ length: INVOCATIONS }, () => [...someInput()]).flat()),
    new Float32Array(1),
  ];
}
