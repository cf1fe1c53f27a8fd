#define TAU 6.2831853

mat2 turn(float angle) {
  return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

vec2 centred(vec2 fragCoord, vec3 iResolution) {
  return (2.0 * fragCoord - iResolution.xy) / iResolution.y;
}
