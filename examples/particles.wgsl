// Moves particles under gravity, bounces them off the floor, and restarts each when its life runs out.
struct Particle {
  position: vec3f,
  life: f32,
  velocity: vec3f,
}

struct Step {
  gravity: vec3f,
  seconds: f32,
  frame: u32,
}

override groupSize: u32 = 64;
@id(1) override bounce: f32 = 0.6;

@group(0) @binding(0) var<uniform> tick: Step;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

var<private> seed: u32;

fn random() -> f32 {
  seed = seed * 1664525 + 1013904223;
  return f32(seed >> 8) / 16777216;
}

fn spawn() -> Particle {
  let angle = radians(360) * random();
  return Particle(vec3f(), 2 + random(), vec3(cos(angle), 4 + random(), sin(angle)));
}

@compute @workgroup_size(groupSize)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&particles) {
    return;
  }
  seed = id.x * 9781 + tick.frame;
  var particle = particles[id.x];
  particle.life -= tick.seconds;
  if particle.life <= 0 {
    particle = spawn();
  }
  particle.velocity += tick.gravity * tick.seconds;
  particle.position += particle.velocity * tick.seconds;
  if particle.position.y < 0 && particle.velocity.y < 0 {
    particle.velocity.y *= -bounce;
  }
  particles[id.x] = particle;
}
