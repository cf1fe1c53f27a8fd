// Damages a SPIR-V module. Most changes keep its instructions whole, so that they get past the first sweep.

const HEADER_WORDS = 5;
const EXTREMES = [0, 1, 2, 3, 4, 0xffff, 0x7f800000, 0x7fffffff, 0x80000000, 0xffffffff];

function instructionsOf(words) {
  const instructions = [];
  for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16)
    instructions.push([...words.subarray(at, at + (words[at] >>> 16))]);
  return instructions;
}

export function mangleSpirv(words, random) {
  const instructions = instructionsOf(words);
  const place = () => random.between(0, instructions.length - 1);
  const change = (value) => {
    const instruction = random.pick(instructions);
    const index = random.between(Math.min(1, instruction.length - 1), instruction.length - 1);
    instruction[index] = value(instruction, index);
  };
  const twinOf = ([head]) => random.pick(instructions.filter(([other]) => other === head));
  const mutations = [
    [6, () => change((instruction, index) => twinOf(instruction)[index])],
    [3, () => change(() => random.between(1, words[3]))],
    [3, () => change((instruction, index) => instruction[index] + random.pick([-1, 1]))],
    [2, () => change(() => random.pick(EXTREMES))],
    [3, () => (random.pick(instructions)[0] += random.pick([-2, -1, 1, 2]))],
    [1, () => (random.pick(instructions)[0] ^= 1 << random.between(0, 18))],
    [2, () => instructions.splice(place(), 1)],
    [2, () => instructions.splice(place(), 0, ...instructions.splice(place(), 1))],
    [1, () => instructions.splice(place(), 0, [...random.pick(instructions)])],
  ];
  for (let count = random.pick([1, 1, 1, 2, 3]); count > 0; count--) random.weighted(mutations)();
  const bytes = new Uint8Array(Uint32Array.from([...words.subarray(0, HEADER_WORDS), ...instructions.flat()]).buffer);
  if (random.chance(0.02)) bytes[random.between(0, 4 * HEADER_WORDS - 1)] = random.between(0, 255);
  return random.chance(0.04) ? bytes.subarray(0, random.between(0, bytes.length - 1)) : bytes;
}
