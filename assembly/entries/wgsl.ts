// The wasm build of `sinter/wgsl`: the reader and the writer of WGSL, and the legalisers that WGSL to WGSL needs.

export { makeParameters } from '../legalize/make-parameters';
export { mappings } from '../text/source-map';
export { addLibraryLine, libraryExtents } from '../wgsl/read/library';
export { lowerWgsl } from '../wgsl/read/lower';
export { writeWgsl, writeWgslLibrary } from '../wgsl/write';
export { barredPasses } from '../wgsl/write/hiding';
export { lostHostName } from '../wgsl/write/host-names';
export * from './check';
export * from './optimizer';
