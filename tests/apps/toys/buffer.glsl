// A pass that another reads. It is different at the top and at the bottom, and so is its slope.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 uv = fragCoord / iResolution.xy;
  fragColor = vec4(uv.y * uv.y, step(uv.y, 0.3), 0.5 + 20.0 * dFdy(uv.y * uv.x), uv.x);
}
