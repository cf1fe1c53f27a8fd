// The inputs in tests/faults, each of which stands for a kind of mistake that a compiler can make.
import { readFileSync } from 'node:fs';
import { compile } from '../../src/entries';

export const fault = (name) => readFileSync(new URL(`../faults/${name}`, import.meta.url), 'utf8');

export const LEVELS = ['none', 'quick', 'speed', 'size'];

/** Compiles a WGSL or GLSL input, whose name gives its language and stage. */
export const compileFault = (fileName, options) =>
  compile(fault(fileName), { from: fileName.endsWith('.wgsl') ? 'wgsl' : 'glsl', fileName, verify: true, ...options });
