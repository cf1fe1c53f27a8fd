// Nothing in it looks the same upside down, and it shows each of the inputs.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 uv = fragCoord / iResolution.xy;
  fragColor = vec4(uv.y, fract(gl_FragCoord.y / 16.0), float((int(fragCoord.x) / 8 + iFrame) % 4) / 3.0, 1.0);
  if (distance(fragCoord, iMouse.xy) < 9.0) fragColor = vec4(1.0, 1.0, iResolution.z, 1.0);
  if (distance(fragCoord, abs(iMouse.zw)) < 5.0 && iMouse.w < 0.0) fragColor = vec4(0.0, 1.0, 0.0, 1.0);
  if (fragCoord.y < 6.0) fragColor.rgb = vec3(iTimeDelta, iFrameRate / 100.0, iDate.y / 12.0 + iSampleRate / 1e5);
}
