// The wasm build of `sinter/wgsl`: the writer of WGSL, and the legalisers that WGSL to WGSL needs.

export { makeParameters } from '../legalize/make-parameters';
export { mappings } from '../text/source-map';
export { writeWgsl, writeWgslLibrary } from '../wgsl/write';
export { barredPasses } from '../wgsl/write/hiding';
export { lostHostName } from '../wgsl/write/host-names';
export { addLibraryBinding, addLibraryCall, addLibraryItem, addLibraryLine, beginLibrary } from '../wgsl/write/library';
export * from './optimizer';
