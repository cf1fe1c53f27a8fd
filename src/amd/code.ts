// Final code and its statistics. assembly/amd/final/save.ts writes the words.
import type { Statistics } from './analysis';
import { wordReader } from './program';

export interface FinalCode {
  statistics: Required<Omit<Statistics, `pre_sched_${string}` | 'waves_per_simd' | 'lds_size' | 'scratch_size'>>;
  words: Int32Array;
  /** For each instruction. */
  spans: number[];
}

export function decodeCode(saved: Int32Array): FinalCode {
  const { word, list } = wordReader(saved);
  const counted = {
    vgprs: word(),
    sgprs: word(),
    spilled_vgprs: word(),
    spilled_sgprs: word(),
    copies: word(),
    branches: word(),
    vmem: word(),
    vmem_clause: word(),
    smem: word(),
    smem_clause: word(),
    latency: word(),
    inverse_throughput: word(),
  };
  const words = Int32Array.from(list(word));
  const spans = list(word);
  return { statistics: { ...counted, instructions: spans.length, code_size: words.byteLength }, words, spans };
}
