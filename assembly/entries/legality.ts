// The checks that a translation to WGSL has to pass.
export {};
