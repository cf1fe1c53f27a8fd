// A disc with a soft edge. Edit this while Vite runs: a mistake shows in the page, at its line.
struct Disc {
  radius: f32,
  colour: vec3f,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) position: vec2f,
}

@group(0) @binding(0) var<uniform> disc: Disc;

@vertex
fn vertexMain(@builtin(vertex_index) index: u32) -> Varyings {
  let corner = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[index];
  return Varyings(vec4(corner, 0, 1), corner);
}

@fragment
fn fragmentMain(in: Varyings) -> @location(0) vec4f {
  let coverage = 1 - smoothstep(disc.radius - 0.02, disc.radius, length(in.position));
  return vec4(disc.colour * coverage, 1);
}
