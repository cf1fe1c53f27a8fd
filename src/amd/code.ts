// Final code and its statistics. assembly/amd/final/save.ts writes the words.
import type { Encoding } from '../../assembly/amd/shared/machine';
import type { Statistics } from './analysis';
import { wordReader } from './program';

export interface FinalCode {
  statistics: Required<Omit<Statistics, `pre_sched_${string}` | 'waves_per_simd' | 'lds_size' | 'scratch_size'>>;
  encoding: Encoding;
  words: Int32Array;
  /** For each instruction in the words. */
  spans: Int32Array;
}

/** Its words and spans are views of `saved`. */
export function decodeCode(saved: Int32Array): FinalCode {
  const { word, list, numbers } = wordReader(saved);
  const encoding = word();
  const statistics = {
    vgprs: word(),
    sgprs: word(),
    spilled_vgprs: word(),
    spilled_sgprs: word(),
    copies: word(),
    instructions: word(),
    branches: word(),
    valu: word(),
    salu: word(),
    vopd: word(),
    vmem: word(),
    vmem_clause: word(),
    smem: word(),
    smem_clause: word(),
    latency: word(),
    inverse_throughput: word(),
    vmem_score: scoreOf(list(word), 230, 150),
    smem_score: scoreOf(list(word), 70, 75),
    code_size: 0,
  };
  const words = numbers();
  statistics.code_size = words.byteLength;
  return { statistics, encoding, words, spans: numbers() };
}

/**
 * Ten times a mean of the distances from loads to their waits, as Mesa 20 had it. What lies beyond `enough` adds less
 * and less, and never `atMost`. The mean is of tenth roots, so that a short distance is not lost among long ones.
 */
function scoreOf(distances: number[], enough: number, atMost: number): number {
  const roots = distances.map((distance) => {
    const excess = Math.max(distance - enough, 0);
    return (distance - excess + (excess * atMost) / (excess + atMost)) ** 0.1;
  });
  return Math.round(10 * roots.reduce((mean, root) => mean + root / roots.length, 0) ** 10);
}
