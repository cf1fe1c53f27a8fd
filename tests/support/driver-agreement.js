// How close `analyze` comes to what the RADV driver reports of the same modules.

const within = (field, share, least) => (ours, theirs) =>
  Math.abs(ours[field] - theirs[field]) <= Math.max(share * theirs[field], least);

const shareOf = (pairs, holds) => pairs.filter(([ours, theirs]) => holds(ours, theirs)).length / pairs.length;

/** Ties share the mean of their ranks. Centred on zero. */
function ranksOf(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value) - values.length + 1) / 2);
}

/** Spearman's coefficient. */
function rankCorrelation(pairs, field) {
  const [a, b] = [0, 1].map((side) => ranksOf(pairs.map((pair) => pair[side][field] ?? 0)));
  const dot = (x, y) => x.reduce((total, value, i) => total + value * y[i], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

/** `pairs` holds our statistics and the driver's for each entry point. One that we refuse has none, and disagrees. */
export function agreementOf(pairs) {
  const mostWaves = Math.max(...pairs.map(([, theirs]) => theirs.waves_per_simd));
  const sameWaves = within('waves_per_simd', 0, 0);
  return {
    liveVgprs: shareOf(pairs, within('pre_sched_vgprs', 0.1, 2)),
    liveSgprs: shareOf(pairs, within('pre_sched_sgprs', 0.2, 4)),
    waves: shareOf(pairs, sameWaves),
    wavesBelowMost: shareOf(
      pairs.filter(([, theirs]) => theirs.waves_per_simd < mostWaves),
      sameWaves,
    ),
    instructions: shareOf(pairs, within('instructions', 0.15, 3)),
    codeSize: shareOf(pairs, within('code_size', 0.15, 0)),
    throughputRanks: rankCorrelation(pairs, 'inverse_throughput'),
  };
}

/** What Mesa calls each GPU that has final code. */
export const FAMILIES = { navi21: 'navi21', gfx1100: 'navi31', gfx1200: 'gfx1200' };

/**
 * Without a GPU, Mesa 25 compiles for the 768 VGPRs that a SIMD of gfx1200 has, but reports waves as if it had 512
 * (radv_null_winsys.c). This is its own sum, in `radv_get_max_waves`, with the true figure.
 */
function wavesOnGfx1200({ wave_size, workgroup_size, vgprs, lds_size }) {
  const roundUp = (count, granule) => Math.ceil(count / granule) * granule;
  const widths = 64 / wave_size;
  const ldsPerWave = workgroup_size ? Math.floor(roundUp(lds_size, 1024) / Math.ceil(workgroup_size / wave_size)) : 0;
  return Math.min(16, Math.floor((768 * widths) / roundUp(vgprs, 12 * widths)), Math.ceil(32768 / ldsPerWave));
}

export const withTrueWaves = (line) =>
  line.gpu === 'gfx1200' ? { ...line, waves_per_simd: wavesOnGfx1200(line) } : line;

/** Pairs each line that the driver compiled with our statistics. `analyses` has those of each file. */
export function pairWithDriver(analyses, lines) {
  const statisticsFor = ({ file, entry }) => analyses.get(file).find((ours) => ours.entry === entry)?.statistics ?? {};
  return lines.filter(({ error }) => !error).map((line) => [statisticsFor(line), withTrueWaves(line)]);
}

export const parseLines = (text) => text.trim().split('\n').map(JSON.parse);
