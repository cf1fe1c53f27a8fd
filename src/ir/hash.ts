/** Random, so that no source can aim at one slot. What is interned is numbered as it comes, whatever the seed. */
export const HASH_SEED = (Math.random() * 2 ** 30) | 0;

export const mixHash = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);
