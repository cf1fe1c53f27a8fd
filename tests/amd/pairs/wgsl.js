// Kernels in WGSL. An edit is a list of texts, each with what replaces it everywhere.

const convolution = {
  source: `
    alias Sum = vec4f;
    const PIXELS = 8u;
    struct Shape { width: u32, height: u32, channels: u32 }
    @group(0) @binding(0) var<uniform> shape: Shape;
    @group(0) @binding(1) var<storage> image: array<vec4f>;
    @group(0) @binding(2) var<storage> weights: array<mat4x4f>;
    @group(0) @binding(3) var<storage, read_write> result: array<vec4f>;
    @compute @workgroup_size(8, 8)
    fn main(@builtin(global_invocation_id) id: vec3u) {
      var sums: array<Sum, PIXELS>;
      for (var line = 0u; line < shape.channels * 3; line++) {
        let start = (line / 3 * shape.height + id.y + line % 3) * shape.width + id.x * PIXELS;
        for (var tap = 0u; tap < 3; tap++) {
          let weight = weights[(id.z * shape.channels * 3 + line) * 3 + tap];
          for (var x = 0u; x < PIXELS; x++) { sums[x] += Sum(weight * image[start + x + tap]); }
        }
      }
      for (var x = 0u; x < PIXELS; x++) {
        result[(id.z * shape.height + id.y) * shape.width + id.x * PIXELS + x] = max(vec4f(sums[x]), vec4f());
      }
    }`,
  edits: {
    'half the pixels': [['PIXELS = 8u', 'PIXELS = 4u']],
    'sums in f16': [['alias Sum = vec4f', 'enable f16;\nalias Sum = vec4h']],
    'two output slices in a workgroup': [['workgroup_size(8, 8)', 'workgroup_size(8, 4, 2)']],
  },
};

const fft = {
  source: `
    const STAGES = 4u;
    const POINTS = 1u << STAGES;
    @group(0) @binding(0) var<uniform> span: u32;
    @group(0) @binding(1) var<storage> signal: array<vec2f>;
    @group(0) @binding(2) var<storage> twiddles: array<vec2f>;
    @group(0) @binding(3) var<storage, read_write> spectrum: array<vec2f>;
    fn times(a: vec2f, b: vec2f) -> vec2f { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
    fn turn(part: f32) -> vec2f { return vec2(cos(6.2831853 * part), -sin(6.2831853 * part)); }
    @compute @workgroup_size(64)
    fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
      var points: array<vec2f, POINTS>;
      for (var i = 0u; i < POINTS; i++) { points[i] = signal[id.x + i * span]; }
      for (var stage = 0u; stage < STAGES; stage++) {
        let reach = POINTS >> (stage + 1);
        for (var pair = 0u; pair < POINTS / 2; pair++) {
          let i = pair / reach * reach * 2 + pair % reach;
          let j = i + reach;
          let difference = points[i] - points[j];
          points[i] += points[j];
          points[j] = times(difference, turn(f32(pair % reach) / f32(2 * reach)));
        }
      }
      for (var i = 0u; i < POINTS; i++) {
        let k = reverseBits(i) >> (32 - STAGES);
        spectrum[id.x * POINTS + k] = times(points[i], twiddles[id.x * k]);
      }
    }`,
  edits: {
    'radix 8': [['STAGES = 4u', 'STAGES = 3u']],
    'twiddles computed': [['twiddles[id.x * k]', 'turn(f32(id.x * k) / f32(span * POINTS))']],
    'points in shared memory': [
      ['var points: array<vec2f, POINTS>;', ''],
      ['@compute', 'var<workgroup> points: array<array<vec2f, 64>, POINTS>;\n@compute'],
      ['let reach', 'workgroupBarrier();\nlet reach'],
      ['points[i]', 'points[i][lane]'],
      ['points[j]', 'points[j][lane]'],
    ],
  },
};

const blur = {
  source: `
    const RADIUS = 4;
    const RUN = 8;
    const TAPS = 2 * RADIUS + 1;
    @group(0) @binding(0) var picture: texture_2d<f32>;
    @group(0) @binding(1) var blurred: texture_storage_2d<rgba16float, write>;
    @group(0) @binding(2) var<uniform> sharpness: f32;
    @compute @workgroup_size(8, 8)
    fn main(@builtin(global_invocation_id) id: vec3u) {
      let first = vec2i(id.xy) * vec2(RUN, 1);
      var window: array<vec4f, RUN + TAPS - 1>;
      for (var i = 0; i < RUN + TAPS - 1; i++) { window[i] = textureLoad(picture, first + vec2(i - RADIUS, 0), 0); }
      for (var x = 0; x < RUN; x++) {
        var sum = vec4f();
        for (var tap = 0; tap < TAPS; tap++) {
          let texel = window[x + tap];
          let gap = f32(tap - RADIUS) / RADIUS;
          sum += vec4(texel.rgb, 1) * exp2(-gap * gap - sharpness * abs(texel.a - window[x + RADIUS].a));
        }
        textureStore(blurred, first + vec2(x, 0), sum / sum.a);
      }
    }`,
  edits: {
    'a shorter run': [['RUN = 8', 'RUN = 2']],
    'a wider radius': [['RADIUS = 4', 'RADIUS = 6']],
    'texels loaded where they are used': [
      ['window[x + tap]', 'textureLoad(picture, first + vec2(x + tap - RADIUS, 0), 0)'],
      ['window[x + RADIUS]', 'textureLoad(picture, first + vec2(x, 0), 0)'],
    ],
  },
};

const skinning = {
  source: `
    alias Bone = mat4x4f;
    struct Vertex { position: vec4f, normal: vec4f, tangent: vec4f, weights: vec4f, joints: vec4u }
    struct Skinned { position: vec3f, normal: vec3f, tangent: vec3f, motion: vec3f }
    struct Counts { vertices: u32, bones: u32, morphs: u32 }
    @group(0) @binding(0) var<uniform> counts: Counts;
    @group(0) @binding(1) var<storage> vertices: array<Vertex>;
    @group(0) @binding(2) var<storage> bones: array<Bone>;
    @group(0) @binding(3) var<storage> morphs: array<mat3x4f>;
    @group(0) @binding(4) var<storage> amounts: array<f32>;
    @group(0) @binding(5) var<storage, read_write> skinned: array<Skinned>;
    fn blend(joints: vec4u, weights: vec4f) -> Bone {
      return bones[joints.x] * weights.x + bones[joints.y] * weights.y + bones[joints.z] * weights.z + bones[joints.w] * weights.w;
    }
    fn apply(bone: Bone, point: vec4f) -> vec3f { return (bone * point).xyz; }
    @compute @workgroup_size(64)
    fn main(@builtin(global_invocation_id) id: vec3u) {
      if (id.x >= counts.vertices) { return; }
      let rest = vertices[id.x];
      let now = blend(rest.joints, rest.weights);
      let before = blend(rest.joints + counts.bones, rest.weights);
      var shape = mat3x4f(rest.position, rest.normal, rest.tangent);
      for (var i = 0u; i < counts.morphs; i++) { shape += morphs[i * counts.vertices + id.x] * amounts[i]; }
      let position = apply(now, shape[0]);
      let motion = position - apply(before, shape[0]);
      skinned[id.x] = Skinned(position, normalize(apply(now, shape[1])), normalize(apply(now, shape[2])), motion);
    }`,
  edits: {
    'the last pose blended after the morphs': [
      ['apply(before,', 'apply(blend(rest.joints + counts.bones, rest.weights),'],
    ],
    'no motion vector': [['position - apply(before, shape[0])', 'vec3f()']],
    'two bones for a vertex': [[' + bones[joints.z] * weights.z + bones[joints.w] * weights.w', '']],
  },
};

const marching = {
  source: `
    const BLOBS = 8;
    struct Scene { eye: vec3f, time: f32, steps: i32, blobs: array<vec4f, 16> }
    @group(0) @binding(0) var<uniform> scene: Scene;
    var<private> centres: array<vec3f, BLOBS>;
    fn centre(i: i32) -> vec3f { return scene.blobs[i].xyz + sin(scene.blobs[i].yzx * scene.time); }
    fn field(point: vec3f) -> f32 {
      var nearest = point.y + 2;
      for (var i = 0; i < BLOBS; i++) {
        let gap = distance(point, centres[i]) - scene.blobs[i].w;
        let overlap = max(0.5 - abs(gap - nearest), 0);
        nearest = min(gap, nearest) - overlap * overlap * 0.5;
      }
      return nearest;
    }
    fn slope(point: vec3f) -> vec3f {
      let step = vec2(0.001, 0);
      return vec3(field(point + step.xyy), field(point + step.yxy), field(point + step.yyx)) - field(point);
    }
    @fragment
    fn main(@location(0) ray: vec3f) -> @location(0) vec4f {
      for (var i = 0; i < BLOBS; i++) { centres[i] = centre(i); }
      var point = scene.eye;
      var way = normalize(ray);
      var tint = vec3(1.0);
      var colour = vec3f();
      for (var bounce = 0; bounce < 2; bounce++) {
        for (var i = 0; i < scene.steps; i++) {
          let gap = field(point);
          if (gap < 0.001) { break; }
          point += way * gap;
        }
        let normal = normalize(slope(point));
        colour += tint * max(normal.y, 0.1);
        tint *= 0.3 + 0.2 * cos(point);
        way = reflect(way, normal);
        point += normal * 0.01;
      }
      return vec4(colour, 1);
    }`,
  edits: {
    'centres computed where they are used': [['distance(point, centres[i])', 'distance(point, centre(i))']],
    'twice the blobs': [['BLOBS = 8', 'BLOBS = 16']],
    'no reflection': [['bounce < 2', 'bounce < 1']],
  },
};

export const WGSL = { convolution, fft, blur, skinning, marching };
