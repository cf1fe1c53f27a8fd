export interface SpirvOptions {
  /** By default, that of a SPIR-V source, or else '1.3'. */
  spirvVersion?: '1.0' | '1.1' | '1.2' | '1.3' | '1.4' | '1.5' | '1.6';
  /** `false` leaves out the bounds checks that WGSL asks for. */
  robust?: boolean;
  /** Adds the source's names and lines. */
  debug?: boolean;
  /** Leaves out the resources that no code uses, which changes the layouts that `layout: 'auto'` gives. */
  dropUnusedBindings?: boolean;
}
