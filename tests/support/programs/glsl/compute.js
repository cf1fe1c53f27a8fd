// Seeded Vulkan GLSL compute shaders whose invocations share memory, yet have one right result: an invocation reads
// what another wrote only between barriers, and atomics that race all commute.
import { Random } from '../../random.js';
import { code, named, removable } from '../tree.js';
import { BOOL, F32, I32, isComparableInMemory, U32 } from '../types.js';
import { GlslShaderGenerator } from './shader.js';
import { STATEMENTS } from './statements.js';
import { declarator, isBasic, nameOf } from './types.js';

const MOST_LANES = 32;
export const OUTPUT_WORDS = 4096;

/** The values that every program is run with, by ID. A constant with another ID keeps its default. */
export const CONSTANTS = { 0: 16, 1: -3, 2: 2, 3: true, 4: 5, 5: 0 };
export const FLOAT_CONSTANT = 4;

const COMMUTING = ['Add', 'Min', 'Max', 'And', 'Or', 'Xor'];

/** What makes each kind of memory visible to the workgroup, before a `barrier()`. */
const FENCES = {
  shared: ['', '', 'memoryBarrierShared();', 'memoryBarrierShared();', 'groupMemoryBarrier();', 'memoryBarrier();'],
  buffer: ['memoryBarrierBuffer();', 'groupMemoryBarrier();', 'memoryBarrier();'],
};

export function generateCompute(seed) {
  const random = new Random(seed);
  return new ComputeGenerator(random, random.chance(0.3) ? 310 : 450).program();
}

class ComputeGenerator extends GlslShaderGenerator {
  hasBarriers = this.random.chance(0.85);
  /** WGSL has no such barrier, so most programs do without and can take every route. */
  hasLoneFences = this.random.chance(0.12);
  isSizeSpecialised = this.random.chance(0.3);
  weights = this.leaning([
    ...STATEMENTS,
    [5, 'exchange'],
    [2, 'tally'],
    [1.5, 'accumulation'],
    [0.7, 'guardedDivision'],
    [+this.hasLoneFences, 'loneFence'],
  ]);

  head() {
    const { random } = this;
    const size = this.isSizeSpecialised
      ? 'local_size_x_id = 0'
      : random.pick(['local_size_x = 8', 'local_size_x = 32', 'local_size_x = 4, local_size_y = 4']);
    return `#version ${this.version === 310 ? '310 es' : 450}
// Target: ${random.pick(['vulkan1.0', 'vulkan1.1', 'vulkan1.2', 'vulkan1.3'])}
layout(${size}) in;
#define LANE gl_LocalInvocationIndex
#define LANES (gl_WorkGroupSize.x * gl_WorkGroupSize.y)`;
  }

  interface() {
    const { random, scope } = this;
    this.kept = random.weighted(this.palette.filter(([, type]) => isComparableInMemory(type)));
    this.own = random.weighted(this.palette);
    scope.declare({ text: 'LANE', type: U32 });
    scope.declare({ text: 'kept[LANE]', type: this.kept, space: 'storage' });
    const perLane = (type, name) => declarator(type, `${name}[${MOST_LANES}]`);
    const members = [
      perLane(U32, 'hashes'),
      perLane(this.kept, 'kept'),
      perLane(this.kept, 'passed'),
      perLane(I32, 'cells'),
      ...COMMUTING.map((operation, i) => `${i % 2 ? 'uint' : 'int'} total${operation}`),
      'uint tail[]',
    ];
    return [
      named('', `layout(std430, binding = 0) coherent buffer Results { ${members.join('; ')}; };`),
      ...this.uniforms('std140, binding = 1'),
      ...this.specialisationConstants(),
      named('own', `shared ${perLane(this.own, 'own')};`),
    ];
  }

  specialisationConstants() {
    const { random, scope } = this;
    const constant = (text, type, id, value) => {
      if (text !== 'DIVISOR' && random.chance(0.5)) scope.declare({ text, type, isUniform: true });
      return named(
        text,
        code`${id === undefined ? '' : `layout(constant_id = ${id}) `}const ${nameOf(type)} ${text} = ${value};`,
      );
    };
    const setOrNot = (id) => (random.chance(0.7) ? id : id + 10);
    return [
      constant('GAIN', I32, setOrNot(1), '7'),
      constant('LIMIT', U32, setOrNot(2), '4u'),
      constant('FLAG', BOOL, setOrNot(3), 'false'),
      constant('SCALE', F32, setOrNot(FLOAT_CONSTANT), '-2.0'),
      constant('DIVISOR', I32, setOrNot(5), random.pick(['0', '3'])),
      constant('DERIVED', I32, undefined, random.pick(['GAIN * 2 + 1', 'FLAG ? GAIN : 9', 'int(LIMIT << 30) >> 3'])),
      ...(this.isSizeSpecialised && random.chance(0.15) ? [constant('WIDTH', U32, 0, '1u')] : []),
    ];
  }

  /** Shared memory starts with no value, so only `main` knows of what it has given one. */
  prologue() {
    if (this.random.chance(0.5)) return '';
    const value = this.expression(this.own, { size: 1 });
    this.scope.declare({ text: 'own[LANE]', type: this.own, space: 'workgroup' });
    return code`own[LANE] = ${value};\n`;
  }

  /** glslang writes an invalid module where a struct or an array goes from a block into an array's constructor. */
  construct(type, want) {
    return type.isArray && !isBasic(type.elements[0]) ? this.literal(type) : super.construct(type, want);
  }

  whereabouts() {
    return 'int(LANE) - 3';
  }

  epilogue() {
    return 'hashes[LANE] = hash;\n';
  }

  /** Only this invocation acts on its cell, so the old value is known. */
  stageEffect(type, want) {
    const { random } = this;
    if (type === U32) return code`uint(tail.length())`;
    if (type !== I32) return super.stageEffect(type, want);
    const operand = () => this.expression(I32, want);
    if (random.chance(0.2)) return code`atomicCompSwap(cells[LANE], ${random.pick(['0', operand()])}, ${operand()})`;
    return code`atomic${random.pick([...COMMUTING, 'Exchange'])}(cells[LANE], ${operand()})`;
  }

  accumulation() {
    if (this.scope.flow.isPure) return undefined;
    const i = this.random.between(0, COMMUTING.length - 1);
    return code`atomic${COMMUTING[i]}(total${COMMUTING[i]}, ${this.expression(i % 2 ? U32 : I32, this.want())});`;
  }

  guardedDivision() {
    const quotient = this.random.pick(['1024 / DIVISOR', '77 % DIVISOR', 'GAIN / DIVISOR']);
    return !this.scope.flow.isPure && code`if (DIVISOR > 0) NOTE(${quotient});`;
  }

  loneFence() {
    return code`${this.random.pick(FENCES.shared.filter(Boolean))}`;
  }

  /** The workgroup waits, and then sees what was written to this kind of memory. */
  wait(memory) {
    const { random } = this;
    const fence = random.pick(FENCES[memory]);
    const others = () => random.pick(['memoryBarrierShared();', 'memoryBarrierBuffer();']);
    const usual = [
      () => code`${fence}\nbarrier();`,
      () => code`${fence}\nbarrier();`,
      () => code`${fence}\n${others()}\nbarrier();`,
      () => code`barrier();\n${fence}\nbarrier();`,
    ];
    const lone = [
      () => code`${fence}\nbarrier();\n${others()}`,
      () => code`${fence}\nif ${this.condition(false)} ${others()}\nbarrier();`,
      () => code`${fence}\n${removable(this.assignment())}barrier();`,
    ];
    return random.pick(this.hasLoneFences ? [...usual, ...lone] : usual)();
  }

  /** Other work, which may neither jump past a barrier nor use the memory that is being passed on. */
  meanwhile() {
    if (this.random.chance(0.7)) return '';
    return removable(this.block({ isUniform: false, break: undefined, continue: undefined, return: undefined }));
  }

  sharedVariable(type, suffix = '') {
    const name = this.freshName('tile');
    this.additions.push(named(name, `shared ${declarator(type, name + suffix)};`));
    return name;
  }

  /** Each invocation takes a value from another. */
  exchange() {
    const { random, scope } = this;
    if (!scope.flow.isUniform) return undefined;
    const memory = random.chance(0.75) ? 'shared' : 'buffer';
    const type = memory === 'shared' ? random.weighted(this.palette) : this.kept;
    const length = random.chance(this.isSizeSpecialised ? 0.15 : 0.5) ? 'LANES' : MOST_LANES;
    const slots = memory === 'shared' ? this.sharedVariable(type, `[${length}]`) : 'passed';
    const other = random.pick(['LANES - 1u - LANE', '(LANE + 5u) % LANES', 'LANE ^ 4u', 'LANES - 1u']);
    const give = code`${slots}[LANE] = ${this.expression(type, this.want())};\n${this.meanwhile()}${this.wait(memory)}`;
    const rest = code`${this.meanwhile()}${this.wait(memory)}`;
    const text = this.freshName('x');
    const seen = removable(this.observation(scope.declare({ text, type })));
    return code`${give}\n${declarator(type, text)} = ${slots}[${other}];\n${seen}${rest}`;
  }

  /** Some invocations act on one atomic, and then all read it. */
  tally() {
    const { random, scope } = this;
    if (!scope.flow.isUniform) return undefined;
    const type = random.pick([I32, U32]);
    const total = this.sharedVariable(type);
    const first = code`if (LANE == LANES - 1u) ${total} = ${this.expression(type, this.want())};\n${this.wait('shared')}`;
    const guard = random.chance(0.5) ? code`if ${this.condition(false)} ` : '';
    const act = code`${guard}atomic${random.pick(COMMUTING)}(${total}, ${this.expression(type, this.want())});`;
    const [second, third] = [this.wait('shared'), this.wait('shared')];
    const text = this.freshName('x');
    scope.declare({ text, type });
    return code`${first}\n${act}\n${second}\n${declarator(type, text)} = ${total};\n${third}`;
  }
}
