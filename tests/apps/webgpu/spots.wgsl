#include ./lib.wgsl

struct Scene { turn: mat3x3f, spots: array<Spot> }

@group(0) @binding(0) var<storage> scene: Scene;
override striped = false;

@fragment
fn paint(@location(0) place: vec2f, @builtin(position) pixel: vec4f) -> @location(0) vec4f {
  var colour = vec3f();
  for (var i = 0u; i < arrayLength(&scene.spots); i++) {
    colour += cover(scene.spots[i], (scene.turn * vec3(place, 1)).xy);
  }
  return vec4(select(colour, colour.bgr, striped && (u32(pixel.x) & 8) != 0), 1);
}
