import { Takes } from '../../assembly/shared/reading';

/** What a reader is to take for a target. What that has no form of is refused where it stands in the source. */
export function takenFor(target: string): Takes {
  if (target === 'spirv' || target === 'ir') return Takes.Everything | Takes.OpenLengths;
  return target === 'wgsl' ? Takes.NarrowIntegers : Takes.None;
}
