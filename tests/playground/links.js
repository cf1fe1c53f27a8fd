// Links in the forms that have been handed out, which must go on opening.

/** As version 0.1.0 wrote it, with no control but the language at its default. */
export const FIRST_FORM =
  'lY_NTsQwDIRfxfKpRWXVFrhkBdoXQELiyiUUJ0TKOqv8tCxV3x0HtBdue5zxzGd7xRRKnAgVhplidB8EVjuGRxh2_f6NDyZqeyTOYBgCU9PC7RMcfJh0doGbvoWZpnsDK0TKJfKfbCqk3cP2j5CXcA0BbmCsFOzQa7ZF23rpYpMXR5Dx_BIcZ_EELNblh4RqxQpA1e_Gh63DrKOlGrT-t-xpJi8yuW8SeXTszBlVjoU6NDrlZ50_L9qeSm2ar2Hoe0kveqbXWlR3Y0W_y_SkU5K92w8';

/** With a host's choices. */
export const SECOND_FORM = {
  fragment:
    'NZBPSwMxEMW_SogXhR621tMWT4onBUEQhILE3dns0GwmTv60ddnv7sTWS-D33pt5Q2YdKXMHutVXBTgiebVpGgVx5wNDh3_KiHYManBk0nbnKSdVoLtTHTkZFqUQ9moy6K9v1HyR1b2y7vOJjX0g4n6rFr3Sznibja11gzgT-CSqvHx6JRRotTDJJYw9RN3Oy0onwxaqdbDR1SVQwAl-Z-z2whN6HE66TZxBSCoc_NPgMHxItjO-mCjhwFRoj96-Ayc4igWYRmCxGCYTHiGkUdQ6LlrEuu353HhZaWJ6MTV0Zhuy5O1wXK-bRkYOpsAb_sgJm9t6_Je48mUhJ738Ag',
  state: {
    source: '#version 300 es\nprecision highp float;\nout vec4 colour;\nvoid main() { colour = gl_FragCoord; }',
    language: 'fragment',
    entryPoint: '',
    overrides: {},
    target: 'wgsl',
    level: 'quick',
    minify: true,
    mangle: true,
    flipY: 'canvas',
    provokingVertex: 'either',
    remapDepth: 'true',
    singleLevel: true,
    fastMath: true,
    gpu: 'gfx1100',
    waveSize: 32,
    tab: 'output',
  },
};
