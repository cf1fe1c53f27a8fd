export const COMMANDS = ['compile', 'check', 'reflect', 'types', 'link', 'stats', 'pressure', 'asm', 'report'] as const;
export type Command = (typeof COMMANDS)[number];

export interface Flag {
  type: 'string' | 'boolean';
  short?: string;
  multiple?: boolean;
  /** What the help calls its value. */
  value?: string;
  /** The commands that take it, if not just the default one and `link`. */
  commands?: readonly Command[];
  help: string;
}

const ANALYSING = ['stats', 'pressure', 'asm'] as const;
export const isAnalysing = (command: string): boolean => ANALYSING.some((name) => name === command);

const ONE_AT_A_TIME = ['compile', 'check', 'reflect', 'types', ...ANALYSING] as const;
const READING_SHADERS = [...ONE_AT_A_TIME, 'link'] as const;
const TAKING_SETS = ['compile', 'check', 'types', 'stats'] as const;
const TRANSLATING = ['compile', 'reflect', 'link'] as const;

/** Both what `parseArgs` needs and what `--help` prints. */
export const FLAGS = {
  output: {
    type: 'string',
    short: 'o',
    value: 'FILE',
    commands: ['compile'],
    help: 'write the one output here, in the language of its name',
  },
  'out-dir': {
    type: 'string',
    value: 'DIR',
    commands: ['compile', 'link', 'types'],
    help: 'write each output under this folder',
  },
  overwrite: { type: 'boolean', help: 'let an output replace its input, or an included file' },
  from: {
    type: 'string',
    value: 'wgsl|glsl|spirv',
    commands: ONE_AT_A_TIME,
    help: 'the language, if not that of the extension',
  },
  stage: { type: 'string', value: 'STAGE', commands: ONE_AT_A_TIME, help: 'vertex, fragment or compute' },
  define: {
    type: 'string',
    short: 'D',
    multiple: true,
    value: 'NAME[=VALUE]',
    commands: READING_SHADERS,
    help: 'define a GLSL macro',
  },
  undefine: {
    type: 'string',
    short: 'U',
    multiple: true,
    value: 'NAME',
    commands: READING_SHADERS,
    help: 'say that a GLSL macro is not defined',
  },
  'runtime-macros': { type: 'boolean', help: 'keep the conditionals on macros that a host may define' },
  'include-dir': {
    type: 'string',
    short: 'I',
    multiple: true,
    value: 'DIR',
    commands: READING_SHADERS,
    help: 'look here for #include',
  },
  preset: {
    type: 'string',
    value: 'HOST',
    commands: READING_SHADERS,
    help: 'take GLSL as pieces for three or shadertoy, or for none',
  },
  prelude: {
    type: 'string',
    value: 'FILE',
    commands: READING_SHADERS,
    help: 'the text that the host puts before each shader',
  },
  config: {
    type: 'string',
    value: 'FILE',
    commands: READING_SHADERS,
    help: 'use this in place of the nearest sinter.config.js',
  },
  'no-config': { type: 'boolean', commands: READING_SHADERS, help: 'use no config' },
  'list-unchecked': {
    type: 'boolean',
    commands: ['check'],
    help: 'name each literal that is left unchecked, and say why',
  },
  to: { type: 'string', value: 'LANGUAGE', commands: TRANSLATING, help: 'write wgsl, glsl, spirv or ir' },
  optimize: {
    type: 'string',
    short: 'O',
    value: 'LEVEL',
    help: 'none, quick, speed (default) or size (when minifying)',
  },
  minify: { type: 'boolean', help: 'write the shortest text with the same interface' },
  'minify-whitespace': { type: 'boolean', help: 'only strip comments and spaces; takes fragments too' },
  mangle: { type: 'boolean', help: 'let --minify rename bindings, and the structs and members of the interface' },
  'keep-name': { type: 'string', multiple: true, value: 'NAME', help: 'spare this name when minifying' },
  override: {
    type: 'string',
    multiple: true,
    value: 'KEY=VALUE',
    commands: ['compile', 'check', 'link', ...ANALYSING],
    help: 'give an override, by name or @id, its value',
  },
  'entry-point': {
    type: 'string',
    value: 'NAME',
    commands: ['compile', 'reflect', ...ANALYSING],
    help: 'keep only this entry point',
  },
  function: {
    type: 'string',
    multiple: true,
    value: 'NAME',
    commands: ['compile', 'reflect'],
    help: 'of a GLSL library, keep only this function and what it calls',
  },
  unroll: { type: 'string', value: 'N|off', help: 'unroll loops of up to N trips, or none' },
  'fast-math': { type: 'boolean', help: 'allow rewrites that change float results' },
  'drop-unused-bindings': { type: 'boolean', help: 'let bindings go with the dead code that used them' },
  workaround: { type: 'string', multiple: true, value: 'NAME', help: 'avoid a driver bug: vectorize-vector-scalar' },
  'flip-y': {
    type: 'string',
    value: 'TARGET',
    commands: TRANSLATING,
    help: 'make up for the Y axis: texture, canvas, uniform or none',
  },
  'provoking-vertex': {
    type: 'string',
    value: 'WHICH',
    commands: TRANSLATING,
    help: 'the vertex that gives a flat value: first or either',
  },
  'single-level': { type: 'boolean', commands: TRANSLATING, help: 'say that every shadow texture has one mip level' },
  'single-level-texture': {
    type: 'string',
    multiple: true,
    value: 'NAME',
    commands: TRANSLATING,
    help: 'say so of this texture',
  },
  'transform-feedback': {
    type: 'string',
    multiple: true,
    value: 'NAME',
    commands: ['link'],
    help: 'a captured vertex output; other unread ones may go',
  },
  'no-transform-feedback': { type: 'boolean', commands: ['link'], help: 'let every unread vertex output go' },
  'remap-depth': { type: 'boolean', help: 'map depth, where the source does not say which API it is for' },
  'keep-depth': { type: 'boolean', help: "do not map depth between WebGL's range and WebGPU's" },
  group: { type: 'string', value: 'N', commands: TRANSLATING, help: "the group of GLSL's resources that have no set" },
  binding: {
    type: 'string',
    multiple: true,
    value: 'NAME=[GROUP:]N[,SAMPLER]',
    commands: TRANSLATING,
    help: 'give a resource, and its sampler, these bindings',
  },
  location: {
    type: 'string',
    multiple: true,
    value: 'NAME=N',
    commands: TRANSLATING,
    help: 'give an input or output this location',
  },
  'image-format': {
    type: 'string',
    multiple: true,
    value: '[NAME=]FORMAT',
    commands: TRANSLATING,
    help: 'the format of this storage image, or of all that state none',
  },
  'push-constants': {
    type: 'string',
    value: 'KIND',
    commands: TRANSLATING,
    help: 'make them immediate or uniform in WGSL',
  },
  'base-indices': {
    type: 'string',
    value: 'KIND',
    commands: TRANSLATING,
    help: "take a draw's bases from an override or a uniform",
  },
  points: {
    type: 'string',
    value: 'quads|none',
    commands: TRANSLATING,
    help: 'link points as quads for WGSL, or say that none are drawn',
  },
  'uniform-layout': {
    type: 'string',
    value: 'RULES',
    commands: TRANSLATING,
    help: 'pad the gathered uniforms as std140 or wgsl',
  },
  'no-robust': {
    type: 'boolean',
    commands: ['compile', 'link', ...ANALYSING],
    help: "leave out bounds checks; for statistics, all of a browser's guards",
  },
  'spirv-version': { type: 'string', value: '1.N', help: '1.0 to 1.6; by default that of the input, or 1.3' },
  debug: { type: 'boolean', help: 'put names and lines in SPIR-V' },
  'source-map': { type: 'boolean', help: 'write FILE.map beside each output' },
  verify: { type: 'boolean', commands: ['compile', 'link', ...ANALYSING], help: 'check the IR after each pass' },
  'print-after': { type: 'string', multiple: true, value: 'PASS', help: 'print the IR after this pass' },
  'skip-pass': { type: 'string', multiple: true, value: 'PASS', help: 'leave this pass out' },
  'time-passes': { type: 'boolean', commands: ['compile'], help: 'print the time of each phase and pass' },
  json: {
    type: 'boolean',
    commands: ['check', 'link', 'stats'],
    help: "print statistics, check's diagnostics or link's reflection as JSON",
  },
  jobs: { type: 'string', short: 'j', value: 'N', commands: TAKING_SETS, help: 'work on N threads' },
  batch: { type: 'string', value: 'FILE', commands: ['compile'], help: 'make the call on each line of this file' },
  watch: { type: 'boolean', short: 'w', commands: TAKING_SETS, help: 'stay, and redo each file when it changes' },
  gpu: { type: 'string', value: 'GPU', commands: ANALYSING, help: 'raven, navi21 (default), gfx1100 or gfx1200' },
  wave: {
    type: 'string',
    value: '32|64',
    commands: ANALYSING,
    help: 'the lanes in a wave; by default, as the driver chooses',
  },
  variant: {
    type: 'string',
    value: 'NAME',
    commands: ['pressure', 'asm'],
    help: "take this one of the config's variants",
  },
  root: { type: 'string', value: 'DIR', commands: ['stats'], help: 'name the files in statistics from this folder' },
  dot: { type: 'boolean', commands: ['pressure'], help: 'draw the control-flow graphs, for Graphviz' },
  markdown: { type: 'boolean', commands: ['report'], help: 'write the report as Markdown' },
  budget: { type: 'boolean', commands: ['report'], help: 'exit with 1 if a shader got worse' },
  tolerance: {
    type: 'string',
    multiple: true,
    value: '[STAT=]N',
    commands: ['report'],
    help: 'let the budget pass what is up to N% worse',
  },
  'at-least': {
    type: 'string',
    multiple: true,
    value: 'STAT=N',
    commands: ['stats', 'report'],
    help: 'exit with 1 if a shader has less, as in waves=4',
  },
  'at-most': {
    type: 'string',
    multiple: true,
    value: 'STAT=N',
    commands: ['stats', 'report'],
    help: 'exit with 1 if a shader has more, as in spills=0',
  },
  help: { type: 'boolean', short: 'h', commands: COMMANDS, help: 'print this' },
  version: { type: 'boolean', short: 'v', commands: COMMANDS, help: 'print the version' },
} as const satisfies Record<string, Flag>;

export function isFlagOf(command: Command, name: string): boolean {
  const { commands = ['compile', 'link'] }: Flag = FLAGS[name as keyof typeof FLAGS];
  return commands.includes(command);
}
