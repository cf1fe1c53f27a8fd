// What a SPIR-V module asks of its host, read without Sinter. The numbers are those of the specification, section 3.

const Op = {
  Extension: 10,
  EntryPoint: 15,
  Capability: 17,
  TypePointer: 32,
  ConstantNull: 46,
  Variable: 59,
  Decorate: 71,
};
const Decoration = { BufferBlock: 3, BuiltIn: 11, Location: 30, NoContraction: 42, Binding: 33, DescriptorSet: 34 };
const Storage = { Uniform: 2, Output: 3, Private: 6, Function: 7, StorageBuffer: 12 };
/** Negation, the four operations, a vector times a scalar, and a dot product. */
const FLOAT_ARITHMETIC = [127, 129, 131, 133, 136, 142, 148];
const STAGES = { 0: 'vertex', 4: 'fragment', 5: 'compute' };
const HEADER_WORDS = 5;
const BOUND = 3;

/** A copy of a view's bytes, as words. */
export const wordsOf = (view) => new Uint32Array(view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength));

export function versionOf(module) {
  const [, version] = wordsOf(module);
  return `${version >> 16}.${(version >> 8) & 255}`;
}

/** The operands of each instruction with this opcode. */
export function operandsOf(module, opcode) {
  const words = wordsOf(module);
  const found = [];
  for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16 || 1) {
    if ((words[at] & 0xffff) === opcode) found.push([...words.subarray(at + 1, at + (words[at] >>> 16))]);
  }
  return found;
}

/** `change(opcode, ...operands)` gives the instructions to stand for one, in that form, or nothing to keep it. */
function rewritten(module, change) {
  const words = [...module.subarray(0, HEADER_WORDS)];
  for (let at = HEADER_WORDS; at < module.length; at += module[at] >>> 16) {
    const old = [module[at] & 0xffff, ...module.subarray(at + 1, at + (module[at] >>> 16))];
    for (const [opcode, ...rest] of change(...old) ?? [old]) words.push(((rest.length + 1) << 16) | opcode, ...rest);
  }
  return Uint32Array.from(words);
}

/** The module with some builtins made into attributes. `locations` are by the number of the builtin. */
export const withBuiltinsAt = (module, locations) =>
  rewritten(module, (opcode, id, kind, builtin) => {
    if (opcode === Op.Decorate && kind === Decoration.BuiltIn && builtin in locations)
      return [[opcode, id, Decoration.Location, locations[builtin]]];
  });

/** The module with zero in each output and variable that has no first value, where SwiftShader would leave noise. */
export function zeroed(module) {
  const zeros = new Map();
  const result = rewritten(module, (opcode, ...operands) => {
    const [type, space, pointee] = operands;
    if (opcode === Op.Variable && operands.length === 3 && zeros.has(type))
      return [[opcode, ...operands, zeros.get(type)]];
    if (opcode !== Op.TypePointer || ![Storage.Output, Storage.Private, Storage.Function].includes(space)) return;
    zeros.set(type, module[BOUND] + zeros.size);
    return [
      [opcode, ...operands],
      [Op.ConstantNull, pointee, zeros.get(type)],
    ];
  });
  result[BOUND] += zeros.size;
  return result;
}

/** The module with its float arithmetic in the order written, where a driver might fuse it or reorder it. */
export function uncontracted(module) {
  const results = FLOAT_ARITHMETIC.flatMap((opcode) => operandsOf(module, opcode));
  const pending = results.map(([, id]) => [Op.Decorate, id, Decoration.NoContraction]);
  return rewritten(module, (opcode, ...operands) => {
    if (opcode === Op.Decorate) return [...pending.splice(0), [opcode, ...operands]];
  });
}

export const stringOf = (words) => new TextDecoder().decode(Uint32Array.from(words)).split('\0')[0];

export const entryPointsIn = (module) =>
  operandsOf(module, Op.EntryPoint).map(([model, , ...rest]) => ({ stage: STAGES[model], name: stringOf(rest) }));

/** The version, and each capability and extension. */
export const demandsOf = (module) => [
  `version ${versionOf(module)}`,
  ...operandsOf(module, Op.Capability).map(([capability]) => `capability ${capability}`),
  ...operandsOf(module, Op.Extension).map(stringOf),
];

/** The `set` and `binding` of each resource, and its `kind`: `storage`, `uniform`, or `handle` if it is no buffer. */
export function bindingsOf(module) {
  const decorations = operandsOf(module, Op.Decorate);
  const decoration = (id, wanted) => decorations.find(([target, kind]) => target === id && kind === wanted);
  const pointees = new Map(operandsOf(module, Op.TypePointer).map(([id, , pointee]) => [id, pointee]));
  return operandsOf(module, Op.Variable)
    .filter(([, id]) => decoration(id, Decoration.Binding))
    .map(([type, id, storage]) => {
      const isStorage = storage === Storage.StorageBuffer || decoration(pointees.get(type), Decoration.BufferBlock);
      return {
        set: decoration(id, Decoration.DescriptorSet)?.[2] ?? 0,
        binding: decoration(id, Decoration.Binding)[2],
        kind: isStorage ? 'storage' : storage === Storage.Uniform ? 'uniform' : 'handle',
      };
    });
}
