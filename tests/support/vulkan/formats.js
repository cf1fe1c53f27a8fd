// Formats of texels and attributes, by the names of WebGPU's texture formats.

/** The kind of number, its bits, `VkFormat` for one, two and four of them, and SPIR-V's `ImageFormat` for the same. */
const FAMILIES = [
  ['float', 32, [100, 103, 109], [3, 6, 1]],
  ['float', 16, [76, 83, 97], [9, 7, 2]],
  ['unorm', 8, [9, 16, 37], [15, 13, 4]],
  ['sint', 32, [99, 102, 108], [24, 25, 21]],
  ['sint', 8, [14, 21, 42], [29, 27, 23]],
  ['uint', 32, [98, 101, 107], [33, 35, 30]],
  ['uint', 8, [13, 20, 41], [39, 37, 32]],
];

export const FORMATS = {
  depth16unorm: { kind: 'unorm', bits: 16, bytes: 2, vulkan: 124 },
  depth32float: { kind: 'float', bits: 32, bytes: 4, vulkan: 126 },
};

for (const [kind, bits, vulkan, spirv] of FAMILIES) {
  ['r', 'rg', 'rgba'].forEach((channels, i) => {
    const bytes = (channels.length * bits) / 8;
    FORMATS[`${channels}${bits}${kind}`] = { kind, bits, bytes, vulkan: vulkan[i], spirv: spirv[i] };
  });
}
