// A picture, a cube, a volume and a buffer, one in each quarter.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 uv = fragCoord / iResolution.xy, p = centred(fragCoord, iResolution);
  vec3 ray = vec3(p * 3.0 + vec2(-2.0, 1.5), 0.7 * sin(TAU * uv.x * 2.0));
  vec4 picture = texture(iChannel0, turn(iChannelTime[1]) * uv * 16.0 / iChannelResolution[0].xy);
  vec4 cube = texture(iChannel1, ray);
  vec4 volume = textureLod(iChannel2, vec3(uv * 2.0, iChannelResolution[2].z * uv.x / 3.0), 0.0);
  vec4 buffer = texelFetch(iChannel3, ivec2(fragCoord * 2.0) % textureSize(iChannel3, 0), 0);
  fragColor = uv.y < 0.5 ? (uv.x < 0.5 ? picture : cube) : (uv.x < 0.5 ? volume : buffer * buffer.a);
}
