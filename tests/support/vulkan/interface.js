// All that a host gives to a SPIR-V module and gets from it, read without Sinter. The numbers are the specification's.
import { FORMATS } from './formats.js';
import { entryPointsIn, operandsOf } from './module.js';

const Op = {
  Constant: 43,
  SpecConstant: 50,
  Variable: 59,
  Store: 62,
  AccessChain: 65,
  Decorate: 71,
  MemberDecorate: 72,
};
const TYPES = {
  int: 21,
  float: 22,
  vector: 23,
  matrix: 24,
  image: 25,
  sampler: 26,
  combined: 27,
  array: 28,
  list: 29,
  struct: 30,
  pointer: 32,
};
const DECORATIONS = {
  3: 'bufferBlock',
  4: 'rowMajor',
  6: 'stride',
  7: 'matrixStride',
  11: 'builtin',
  13: 'linear',
  14: 'flat',
  30: 'location',
  33: 'binding',
  34: 'set',
  35: 'offset',
  43: 'attachment',
};
const SPACES = { 0: 'handle', 1: 'input', 2: 'uniform', 3: 'output', 9: 'pushed', 12: 'storage' };
const BUILTINS = { 1: 'PointSize', 16: 'PointCoord', 4424: 'BaseVertex', 4425: 'BaseInstance' };
const VIEWS = { 1: '2d', 2: '3d', 3: 'cube', 6: 'attachment' };
/** Calls, texel pointers, loads, access chains, lengths, copies and pairings, with how many operands may be resources. */
const DERIVING = { 57: 255, 60: 1, 61: 1, 65: 1, 66: 1, 68: 1, 83: 1, 86: 2 };
/** The lookups that compare with a depth. */
const COMPARING = [89, 90, 93, 94, 97];

function definitionsOf(module) {
  const decorations = {};
  const decorate = (target, kind, value = true) => {
    decorations[target] = { ...decorations[target], [DECORATIONS[kind]]: value };
  };
  for (const [id, kind, value] of operandsOf(module, Op.Decorate)) decorate(id, kind, value);
  for (const [id, member, kind, value] of operandsOf(module, Op.MemberDecorate)) decorate([id, member], kind, value);
  const constants = [Op.Constant, Op.SpecConstant].flatMap((op) => operandsOf(module, op));
  const constantOf = (wanted) => constants.find(([, id]) => id === wanted)?.[2];
  const types = new Map(
    Object.entries(TYPES).flatMap(([kind, op]) => operandsOf(module, op).map(([id, ...rest]) => [id, [kind, rest]])),
  );

  /** A pointer in memory is left opaque, since it may lead back to its own struct. */
  function typeOf(id) {
    const [kind, operands = []] = types.get(id) ?? [];
    const [first, second, depth, arrayed, multisampled, sampled, format] = operands;
    const type = { kind, ...decorations[id] };
    if (kind === 'int' || kind === 'float')
      return { number: kind === 'int' ? `${second ? 's' : 'u'}int` : kind, bits: first, count: 1 };
    if (kind === 'vector') return { ...typeOf(first), count: second };
    if (kind === 'matrix') return { kind, element: typeOf(first), length: second };
    if (kind === 'array' || kind === 'list') return { ...type, element: typeOf(first), length: constantOf(second) };
    if (kind === 'struct')
      return { ...type, members: operands.map((member, i) => ({ ...decorations[[id, i]], type: typeOf(member) })) };
    if (kind === 'combined') return { ...typeOf(first), kind };
    if (kind !== 'image') return type;
    return {
      kind: sampled === 2 ? kind : 'texture',
      texel: typeOf(first).number,
      view: VIEWS[second] && `${VIEWS[second]}${arrayed ? '-array' : ''}`,
      format: format === 0 ? 'unstated' : Object.keys(FORMATS).find((name) => FORMATS[name].spirv === format),
      isDepth: depth === 1,
      multisampled,
    };
  }

  const variables = operandsOf(module, Op.Variable).map(([pointer, id, space]) => ({
    id,
    space: SPACES[space],
    type: typeOf(types.get(pointer)?.[1][1]),
    ...decorations[id],
  }));
  return { variables, constantOf };
}

/** One for each scalar or vector: its `location`, its variable's `id`, and the matrices and arrays that it is `within`. */
function locationsOf({ id, type, location, builtin, flat, linear, within = [] }, cursor = {}) {
  if (builtin !== undefined) return [];
  cursor.next = location ?? cursor.next;
  if (type.number) return [{ ...type, id, location: cursor.next++, flat, linear, within }];
  const parts =
    type.members ??
    Array.from({ length: type.length }, (_, index) => ({
      type: type.element,
      within: [...within, { ...type, index }],
    }));
  return parts.flatMap((part) => locationsOf({ id, flat, linear, ...part }, cursor));
}

/** Of a module with one entry point. `resources` and `builtins` hold only what the code uses. */
export function interfaceOf(module) {
  const { variables, constantOf } = definitionsOf(module);
  const derived = Object.entries(DERIVING).flatMap(([op, most]) =>
    operandsOf(module, Number(op)).map(([, id, ...from]) => [id, from.slice(0, most)]),
  );
  const sources = new Map(derived);
  const originsOf = (id) => [id, ...(sources.get(id) ?? []).flatMap(originsOf)];
  const used = new Set([...sources.values(), ...operandsOf(module, Op.Store)].flat());
  const compared = COMPARING.flatMap((op) => operandsOf(module, op)).flatMap(([, , pair]) => originsOf(pair));
  const inUse = variables.filter(({ id }) => used.has(id));
  const chains = operandsOf(module, Op.AccessChain);
  const builtinsOf = ({ id, builtin, type }) => [
    builtin,
    ...chains.filter(([, , base]) => base === id).map(([, , , index]) => type.members?.[constantOf(index)]?.builtin),
  ];
  const located = (wanted) => variables.filter(({ space }) => space === wanted).flatMap((each) => locationsOf(each));
  return {
    module,
    stage: entryPointsIn(module)[0]?.stage,
    inputs: located('input'),
    outputs: located('output'),
    builtins: inUse.flatMap(builtinsOf).flatMap((builtin) => BUILTINS[builtin] ?? []),
    pushed: inUse.filter(({ space }) => space === 'pushed').map(({ type }) => type),
    resources: inUse
      .filter(({ binding }) => binding !== undefined)
      .map(({ id, set = 0, binding, attachment, space, type: whole }) => {
        const type = whole.element ?? whole;
        const kind = type.view === 'attachment' ? 'attachment' : type.kind;
        const role = space === 'handle' ? kind : type.bufferBlock ? 'storage' : space;
        const length = whole.element ? whole.length : 1;
        return { set, binding, attachment, role, type, length, compares: type.isDepth || compared.includes(id) };
      }),
  };
}
