// Generated programs for a workgroup of many invocations. Each has inputs and memory of its own, so control flow
// diverges between lanes, and the result does not depend on their order.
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

/** The tree of a program for one invocation. `spread` makes its text one for many. */
export const generateLanesProgram = (seed) => new LanesGenerator(new Random(seed)).program();

export function spread(source) {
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
  return declarations + spreadOut;
}

/** The output, the uniform `Input`, and one for each invocation. */
export function buffersFor(seed) {
  const random = new Random(seed);
  const someInput = () => RUNS[0][1].map((_, word) => random.pick(RUNS)[1][(word & ~3) | random.between(0, 3)]);
  return [
    Int32Array.from({ length: OUTPUT_WORDS }, () => random.between(0, 10)),
    someInput(),
    Int32Array.from(Array.from({ length: INVOCATIONS }, () => [...someInput()]).flat()),
  ];
}
