// Vulkan's GLSL on the wave simulator.
import { inEveryForm, TARGETS } from './index.js';

const EXTENSIONS = [
  'EXT_shader_explicit_arithmetic_types',
  'EXT_nonuniform_qualifier',
  'EXT_control_flow_attributes',
  'KHR_memory_scope_semantics',
  ...['arithmetic', 'ballot', 'clustered', 'rotate', 'shuffle'].map((name) => `KHR_shader_subgroup_${name}`),
  ...['int8', 'int16', 'float16'].map((name) => `EXT_shader_subgroup_extended_types_${name}`),
];
const HEADER = `#version 450\n${EXTENSIONS.map((name) => `#extension GL_${name} : require\n`).join('')}`;
const ROOMY = { vgprs: 24, sgprs: 32 };

/** As `inEveryForm`, for a source without its version and the usual extensions. */
export const inGlsl = (stage, source, work, targets = TARGETS) =>
  inEveryForm(HEADER + source, { registerLimit: ROOMY, from: 'glsl', stage }, work, targets);
