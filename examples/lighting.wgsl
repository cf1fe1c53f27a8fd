// A textured mesh under a few point lights, written with the small helpers and switches that an engine would use.
const LIGHT_COUNT = 2;
const USE_FOG = false;

struct Light {
  position: vec3f,
  range: f32,
  colour: vec3f,
}

struct Scene {
  viewProjection: mat4x4f,
  eye: vec3f,
  fogDensity: f32,
  lights: array<Light, LIGHT_COUNT>,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

struct Surface {
  albedo: vec3f,
  normal: vec3f,
  toEye: vec3f,
  shininess: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var<uniform> model: mat4x4f;
@group(1) @binding(1) var albedoMap: texture_2d<f32>;
@group(1) @binding(2) var albedoSampler: sampler;

@vertex
fn vertexMain(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f) -> Varyings {
  var out: Varyings;
  out.position = (model * vec4(position, 1)).xyz;
  out.clip = scene.viewProjection * vec4(out.position, 1);
  out.normal = (model * vec4(normal, 0)).xyz;
  out.uv = uv;
  return out;
}

fn square(x: f32) -> f32 {
  return x * x;
}

fn addLight(total: ptr<function, vec3f>, surface: Surface, light: Light, position: vec3f) {
  let toLight = normalize(light.position - position);
  let falloff = square(saturate(1 - distance(light.position, position) / light.range));
  let diffuse = max(dot(surface.normal, toLight), 0);
  let specular = pow(max(dot(surface.normal, normalize(toLight + surface.toEye)), 0), surface.shininess);
  *total += light.colour * falloff * (surface.albedo * diffuse + specular);
}

fn withFog(colour: vec3f, position: vec3f) -> vec3f {
  if !USE_FOG {
    return colour;
  }
  return mix(vec3(0.7), colour, exp(-square(scene.fogDensity * distance(scene.eye, position))));
}

@fragment
fn fragmentMain(in: Varyings) -> @location(0) vec4f {
  let texel = textureSample(albedoMap, albedoSampler, in.uv);
  var surface: Surface;
  surface.albedo = texel.rgb;
  surface.normal = normalize(in.normal);
  surface.toEye = normalize(scene.eye - in.position);
  surface.shininess = 32;

  var colour = 0.03 * surface.albedo;
  for (var i = 0; i < LIGHT_COUNT; i++) {
    addLight(&colour, surface, scene.lights[i], in.position);
  }
  return vec4(withFog(colour, in.position), texel.a);
}
