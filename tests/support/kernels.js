// A job for a machine-learning kernel that comes without its host. Its parameters are guessed from their names, as ggml
// and ncnn spell them: every tensor is dense and has the same shape.
import { Random } from './random.js';
import { bindingsOf, interfaceOf, operandsOf } from './vulkan/index.js';
import { stringOf } from './vulkan/module.js';

const Op = { Name: 5, MemberName: 6, Decorate: 71, CooperativeMatrixMulAdd: 4459 };
const SPEC_ID = 1;
const GGML_TYPE_F16 = 1;
const BUFFER_HALVES = 1 << 17;

const [WIDTH, HEIGHT] = [256, 4];
const ROWS = WIDTH * HEIGHT;

/** The first match gives an integer's value. */
const PARAMETERS = [
  [/offset|^base_|flags|^pad|^(top|left|front)$|^(p|lp|rp)\d$|_i1$|^transB$/, 0],
  // Division by a power of two, as a multiplier and a shift.
  [/mp$/, 1],
  [/_Ls$/, 0x080a0a],
  [/_0L$/, 8],
  [/_01L$|_012L$/, 10],
  [/^(ne\d?0|ncols\w*|K|KX|k_split|nb\d?1|stride_[ab]|n_cols)$/, WIDTH],
  [/^(ne\d?1|nrows\w*|KY|M|N|stride_d)$/, HEIGHT],
  [/^(ne|nel|nb\d?[23]|batch_stride_\w)$/, ROWS],
  [/^(ne\d?[23]|nb\d?0|nei\d|broadcast\d|num_batches|(stride|dilation|kernel)_\w|[sd]\d|\w*elempack|group|batch)$/, 1],
  [/dims$/, 3],
  [/^(\w*cstep|size)$/, 16],
  [/^(out|in|[ab])?d$/, 1],
  [/./, 4],
];

/** The specialisation constants that have no useful default. */
const CONSTANTS = [
  [/^(kernel|stride|dilation)_\w$|elempack$/, 1],
  [/^(bias_term|activation_type)$/, 1],
  [/^(M|N|K|inch|outch|num_(in|out)put|[wh]|out[whc]|c)$/, 4],
  [/^(out)?cstep$/, 16],
  [/^BLOCK_SIZE$/, 32],
  // lavapipe's subgroups, and so its matrices, have this size.
  [/^(WARP|SUBGROUP_SIZE)$/, 8],
  [/^NUM_(ROWS|COLS)$/, 2],
];

/** Kernels that work in tiles, by a constant that only they have. They time out on lavapipe with their default tiles. */
const TILED = {
  // Four subgroups, each with a quarter of one tile.
  BM: {
    constants: [
      [/^B[MN]$/, 16],
      [/^BK$/, 32],
      [/^W[MN]$/, 8],
      [/^WMITER$/, 1],
    ],
    parameters: [[/^(M|N|stride_d)$/, 14]],
  },
  // Attention of four queries to two tiles of keys, with one head.
  Br: {
    constants: [
      [/^(WorkGroupSize|BLOCK_SIZE)$/, 16],
      [/^(Br|D_split)$/, 4],
      [/^(Bc|SubGroupSize)$/, 8],
      [/^FaType[KV]$/, GGML_TYPE_F16],
    ],
    parameters: [
      [/^(N|ne2)$/, 4],
      [/^(KV|split_kv)$/, 16],
      [/^nb\d1$/, 32],
      [/^(ne[13]|ne[qkv]\d|gqa_ratio|k_num)$/, 1],
      [/^mask_n_head_log2$/, 0],
    ],
  },
};

/** Attention by cooperative matrices has 16 rows, and 16 columns for each of its subgroups. */
const FOR_MATRICES = [
  [/^T[MNK]$/, 8],
  [/^Br$/, 16],
  [/^Bc$/, 32],
  [/^row_split$/, 2],
];

const valueIn = (table, name) => table.find(([pattern]) => pattern.test(name))?.[1];

function pushedOf(module, names, own = []) {
  const table = [...own, ...PARAMETERS];
  const block = [...names].find(([, name]) => name === 'parameter')?.[0];
  const memberNames = operandsOf(module, Op.MemberName).filter(([struct]) => struct === block);
  const pushed = new DataView(new ArrayBuffer(256));
  for (const [i, { offset, type }] of (interfaceOf(module).pushed[0]?.members ?? []).entries()) {
    if (type.number === 'float') pushed.setFloat32(offset, 0.5 + i / 16, true);
    else pushed.setUint32(offset, valueIn(table, stringOf(memberNames[i]?.slice(2) ?? [])) ?? 0, true);
  }
  return new Uint32Array(pushed.buffer);
}

function constantsOf(module, names, tiled) {
  const multiplies = operandsOf(module, Op.CooperativeMatrixMulAdd).length > 0;
  const table = [...(multiplies ? FOR_MATRICES : []), ...(tiled?.constants ?? []), ...CONSTANTS];
  const constants = {};
  for (const [target, decoration, id] of operandsOf(module, Op.Decorate)) {
    if (decoration !== SPEC_ID) continue;
    // A workgroup's size has no name.
    const value = valueIn(table, names.get(target) ?? (id === 0 ? 'BLOCK_SIZE' : ''));
    if (value !== undefined) constants[id] = value;
  }
  return constants;
}

/** All of a job for `runJobs` but its stages, from a module that has its names. Undefined if it binds an image. */
export function kernelJobOf(module, seed) {
  const bindings = new Map(bindingsOf(module).map((it) => [`${it.set}.${it.binding}`, { ...it, role: it.kind }]));
  const slots = [...bindings.values()];
  if (slots.some(({ kind }) => kind === 'handle')) return undefined;
  const names = new Map(operandsOf(module, Op.Name).map(([id, ...text]) => [id, stringOf(text)]));
  const random = new Random(seed);
  // Read as floats of any width, these are normal and near 1 or below it.
  const seeded = () => new Uint16Array(BUFFER_HALVES).map(() => (random.word() & 0x87ff) + 0x3800);
  const tiled = Object.entries(TILED).find(([name]) => [...names.values()].includes(name))?.[1];
  const run = { pushed: pushedOf(module, names, tiled?.parameters), contents: slots.map(seeded) };
  const constants = constantsOf(module, names, tiled);
  // ncnn leaves the size of a workgroup out of the source, so each invocation is one.
  const extent = [...names.values()].some((name) => name.includes('_blob')) ? [4, 4, 4] : [1, 1, 1];
  return { constants, slots, extent, runs: [run] };
}
