// Starts waves as the hardware does, for each stage. `shader` has the `program`, and `run`, which runs one wave of it.
import { Argument, Bank, Register } from '../../../assembly/amd/shared/machine';
import { ExportTarget, Modifier } from '../../../assembly/amd/shared/opcodes';
import { fromFloat } from './bits.js';
import { fixed, range, Wave } from './wave.js';
import { PUSH_CONSTANT_TABLE, RINGS, tableAddress, VERTEX_TABLE, World } from './world.js';

/** They carry into the high word when added. */
const SCRATCH = { base: RINGS, offset: 0x300, sum: [0x200, 8] };
const PRIMITIVE_MASK = 0x12340;

const commonArguments = (world) => ({
  [Argument.ScratchBase]: () => SCRATCH.base,
  [Argument.ScratchOffset]: () => SCRATCH.offset,
  [Argument.Table]: tableAddress,
  [Argument.PushConstants]: () => tableAddress(PUSH_CONSTANT_TABLE),
  [Argument.PushConstant]: (word) => world.pushConstant(word),
  [Argument.ViewIndex]: () => 0,
});

class LaunchedWave extends Wave {
  exports = [];
  #scratch = [];

  /** `argumentsOf` has a function of the index and the lane for each kind of argument. The others are noise. */
  constructor(program, world, lanes, argumentsOf, lds) {
    super(program.waveSize, world);
    Object.assign(this, { program, argumentsOf: { ...commonArguments(world), ...argumentsOf }, lds });
    this.setMask(this.exec, lanes);
  }

  receiveArguments(definitions) {
    for (const [i, { kind, index }] of this.program.arguments.entries()) {
      for (const lane of this.argumentsOf[kind] ? range(definitions[i].bank === Bank.Vector ? this.size : 1) : []) {
        this.setWords(definitions[i], lane, [this.argumentsOf[kind](index, lane)].flat());
      }
    }
  }

  scratchOf(lane) {
    this.#scratch[lane] ??= this.world.noiseMemory(this.program.scratchBytes);
    return this.#scratch[lane];
  }

  checkScratchAddress(words) {
    if (words.join() !== SCRATCH.sum.join()) throw new Error('flat scratch is not set up');
  }

  checkPrimitiveMask() {
    if (this.read(fixed(Register.M0)) !== PRIMITIVE_MASK) throw new Error('m0 does not hold the primitive mask');
  }
}

/** Each wave in turn runs as far as it can, so that a missing barrier shows. */
function runTogether({ run }, waves) {
  try {
    for (let running = waves.map(run); running.length > 0; running.reverse()) {
      running = running.filter((wave) => !wave.next().done);
    }
  } catch (error) {
    throw new Error(`${waves[0].world.describeStep?.()}: ${error.message}`, { cause: error });
  }
}

const coordinates = (index, [x, y]) => [index % x, Math.floor(index / x) % y, Math.floor(index / (x * y))];
const product = ([x, y, z]) => x * y * z;

/** Runs a compute shader, which changes its buffers in place. */
export function dispatch(shader, { workgroups = [1, 1, 1], ...resources }) {
  const { program } = shader;
  const { waveSize, workgroupSize } = program;
  const world = new World(program, resources);
  const waveCount = Math.ceil(product(workgroupSize) / waveSize);
  const isIdPacked = program.arguments.filter(({ kind }) => kind === Argument.LocalId).length === 1;
  for (const workgroup of range(product(workgroups))) {
    const lds = world.noiseMemory(program.ldsBytes);
    const waves = range(waveCount, (wave) => {
      const argumentsOf = {
        [Argument.WorkgroupCount]: (axis) => workgroups[axis],
        [Argument.WorkgroupId]: (axis) => coordinates(workgroup, workgroups)[axis],
        [Argument.WorkgroupInfo]: () => waveCount | (wave << 6) | (world.noise() << 12),
        [Argument.LocalId]: (axis, lane) => {
          const id = coordinates(wave * waveSize + lane, workgroupSize);
          return isIdPacked ? id[0] | (id[1] << 10) | (id[2] << 20) : id[axis];
        },
      };
      const lanes = range(Math.min(waveSize, product(workgroupSize) - wave * waveSize));
      return new LaunchedWave(program, world, lanes, argumentsOf, lds);
    });
    runTogether(shader, waves);
  }
}

/** What each lane exported, by target. */
function exportsOf(wave, lane) {
  const reaching = wave.exports.filter(({ lanes }) => lanes.has(lane));
  return Object.fromEntries(reaching.map(({ target, lanes }) => [target, lanes.get(lane)]));
}

/** The pixels are 8 wide and 4 high, and a pixel's barycentrics are its position. */
export const PIXELS = range(32, (lane) => [2 * ((lane >> 2) % 4) + (lane & 1), 2 * (lane >> 4) + ((lane >> 1) & 1)]);

/** Runs a fragment shader, and gives the exports of each of `PIXELS`, or undefined where it is not drawn. */
export function shade(shader, { isCovered = () => true, ...resources }) {
  const { program } = shader;
  // In a wave of 64, the pixels straddle the halves.
  const first = (program.waveSize - PIXELS.length) / 2;
  const position = (axis, lane) =>
    fromFloat([...(PIXELS[lane - first] ?? [0, 0]).map((at) => at + 0.5), 0.25, 2][axis]);
  const argumentsOf = {
    [Argument.PrimitiveMask]: () => PRIMITIVE_MASK,
    [Argument.Barycentric]: (index, lane) => position(index & 1, lane),
    [Argument.FragCoord]: position,
    [Argument.FrontFace]: () => fromFloat(1),
    [Argument.Ancillary]: () => 0x1234,
    [Argument.Coverage]: () => 5,
  };
  const covered = PIXELS.flatMap((pixel, i) => (isCovered(...pixel) ? [first + i] : []));
  const wave = new LaunchedWave(program, new World(program, resources), covered, argumentsOf);
  runTogether(shader, [wave]);
  const last = wave.exports.at(-1);
  if (!(last?.modifiers & Modifier.Done && last.modifiers & Modifier.ValidMask))
    throw new Error('the last export does not end the wave');
  const isDrawn = (lane) => last.lanes.has(lane) && (last.target !== ExportTarget.Null || covered.includes(lane));
  return PIXELS.map((_, i) => (isDrawn(first + i) ? exportsOf(wave, first + i) : undefined));
}

/** Runs a vertex shader as a primitive shader of one wave, and gives the exports of each vertex. */
export function transform(shader, { count, instance = 0, ...resources }) {
  const { program } = shader;
  const primitives = Math.floor(count / 3);
  const argumentsOf = {
    [Argument.GroupInfo]: () => (count << 12) | (primitives << 22),
    [Argument.WaveInfo]: () => count | (primitives << 8) | (1 << 28),
    [Argument.AttributeOffset]: () => 0,
    [Argument.VertexBuffers]: () => tableAddress(VERTEX_TABLE),
    [Argument.BaseVertex]: () => 0,
    [Argument.BaseInstance]: () => 0,
    [Argument.Primitive]: (_, lane) => (3 * lane) | ((3 * lane + 1) << 10) | ((3 * lane + 2) << 20),
    [Argument.VertexId]: (_, lane) => lane,
    [Argument.InstanceId]: () => instance,
  };
  const wave = new LaunchedWave(program, new World(program, resources), range(program.waveSize), argumentsOf);
  runTogether(shader, [wave]);
  return range(count, (lane) => ({ ...exportsOf(wave, lane), ...wave.world.varyingsOf(lane) }));
}
