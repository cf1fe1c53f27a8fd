// The shaders in tests/glsl/vulkan/, each of which uses a group of Vulkan's extensions to GLSL.
import { readdirSync, readFileSync } from 'node:fs';
import { Spv } from '../../assembly/shared/spirv-grammar';
import { compile } from '../../src/entries';
import { operandsOf } from './assemble.js';

const FOLDER = new URL('../glsl/vulkan/', import.meta.url);

export const VULKAN_SHADERS = readdirSync(FOLDER);

export const vulkanSource = (name) => readFileSync(new URL(name, FOLDER), 'utf8');

export const compileVulkan = (name, options) =>
  compile(vulkanSource(name), {
    from: 'glsl',
    fileName: name,
    to: 'spirv',
    spirvVersion: '1.6',
    verify: true,
    ...options,
  });

export const capabilitiesOf = (words) => operandsOf(words, Spv.Capability).flat();
