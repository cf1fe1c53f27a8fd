// Seeded scenes and rays, and what a ray hits by Vulkan's rules ("Ray Traversal"), found by trying every primitive.
import { Random } from '../random.js';
import { fromFloat } from '../wave/bits.js';
import { range } from '../wave/wave.js';
import { AXES, cross, dot, entryTo, inverseOf, minus, moved, turned } from './vectors.js';

export const RayFlag = {
  Opaque: 1,
  NoOpaque: 2,
  EndAtFirstHit: 4,
  CullBack: 16,
  CullFront: 32,
  CullOpaque: 64,
  CullNoOpaque: 128,
  SkipTriangles: 256,
  SkipAabbs: 512,
};

export const HitKind = { None: 0, Triangle: 1, Aabb: 2 };

function between(random, low, high) {
  return Math.fround(low + ((random.word() >>> 8) / 2 ** 24) * (high - low));
}

/**
 * Rays go along z, through AABBs and then through triangles. A chain is a tree so deep that every stack overflows.
 * An instance's `opacity` overrules that of its geometry, unless it is undefined.
 */
export function sceneFor(seed, { triangles = 10, instances = 6, isChain = false } = {}) {
  const random = new Random(seed);
  const around = (spread) => between(random, -spread, spread);
  const geometryOf = (i) => ({ geometry: 3 + (i & 3), isOpaque: (i & 2) === 0 });
  const triangle = (i) => {
    const centre = [around(1.5), around(1.5), between(random, 3, 8)];
    return {
      corners: range(3, () => centre.map((at, axis) => Math.fround(at + around(axis < 2 ? 2 : 0.5)))),
      ...geometryOf(i),
    };
  };
  const aabb = (i) => {
    const [x, y] = [around(1), around(1)];
    return {
      box: [
        [x - 0.25, y - 0.25, 0.5],
        [x + 0.25, y + 0.25, 1],
      ],
      ...geometryOf(i),
    };
  };
  const instance = (id) => ({
    mesh: id % 6 === 4 ? { primitives: range(5, aabb) } : { primitives: range(triangles, triangle), isChain },
    toWorld: AXES.map((row) => [...AXES.map((column) => Number(row === column) + around(0.1)), around(0.25)]),
    mask: 1 << (id % 3),
    customIndex: 0xabc000 + id,
    record: 0x123400 + id,
    opacity: [undefined, true, false][Math.floor(id / 2) % 3 === 2 ? 0 : id % 3],
    isTwoSided: id % 4 === 2,
    isFlipped: id % 4 === 1,
  });
  return { instances: range(instances, instance), isChain };
}

/** Each set of flags that Vulkan allows has at most one from each row. */
const FLAG_CHOICES = [
  [0, 0, RayFlag.Opaque, RayFlag.NoOpaque, RayFlag.CullOpaque, RayFlag.CullNoOpaque],
  [0, 0, RayFlag.CullBack, RayFlag.CullFront, RayFlag.SkipTriangles, RayFlag.SkipAabbs],
  [0, 0, 0, RayFlag.EndAtFirstHit],
];

export function raysFor(seed, count) {
  const random = new Random(seed);
  const pick = (items) => items[(random.word() >>> 8) % items.length];
  return range(count, (i) => ({
    origin: [between(random, -1, 1), between(random, -1, 1), 0],
    near: pick([0, 0, 3.5]),
    direction: [between(random, -0.2, 0.2), between(random, -0.2, 0.2), 1],
    // Neighbours can swap it.
    far: i & 6 ? 20 : 5.5,
    flags: FLAG_CHOICES.reduce((flags, choices) => flags | pick(choices), 0),
    mask: pick([0xff, 0xff, 3, 6, 0x102]),
  }));
}

export const RAY_WORDS = 12;

export const packRays = (rays) =>
  Int32Array.from(
    rays.flatMap(({ origin, near, direction, far, flags, mask }) => [
      ...[...origin, near, ...direction, far].map(fromFloat),
      ...[flags, mask, 0, 0],
    ]),
  );

function meetTriangle([a, b, c], origin, direction) {
  const normal = cross(minus(b, a), minus(c, a));
  const t = dot(normal, minus(a, origin)) / dot(normal, direction);
  const point = AXES.map((i) => origin[i] + t * direction[i]);
  const weight = (from, to) => dot(normal, cross(minus(from, point), minus(to, point))) / dot(normal, normal);
  const weights = [weight(b, c), weight(c, a), weight(a, b)];
  return (
    weights.every((each) => each >= 0) && { t, barycentrics: weights.slice(1), isFront: dot(normal, direction) < 0 }
  );
}

/**
 * The hits that a query may end with, if its shader confirms each triangle whose number is no multiple of 3, and puts
 * a hit in an AABB at 2 plus its number plus an eighth of its instance's. That is the nearest, or any, or none.
 */
export function hitsOf(scene, ray) {
  const has = (flag) => (ray.flags & flag) !== 0;
  const hits = scene.instances.flatMap((instance, id) => {
    const toObject = inverseOf(instance.toWorld);
    const [origin, direction] = [moved(toObject, ray.origin), turned(toObject, ray.direction)];
    return instance.mesh.primitives.flatMap((primitive, number) => {
      const isOpaque = has(RayFlag.Opaque) || (!has(RayFlag.NoOpaque) && (instance.opacity ?? primitive.isOpaque));
      if (!(instance.mask & ray.mask) || has(isOpaque ? RayFlag.CullOpaque : RayFlag.CullNoOpaque)) return [];
      const common = { ...instance, ...primitive, id, number, isOpaque, toObject, origin, direction };
      if (primitive.box) {
        const inverse = direction.map((along) => 1 / along);
        const isMet = !has(RayFlag.SkipAabbs) && entryTo(primitive.box, origin, inverse, ray.far) !== undefined;
        return isMet ? { ...common, kind: HitKind.Aabb, t: number + 2 + id / 8 } : [];
      }
      const met = meetTriangle(primitive.corners, origin, direction);
      if (!met || has(RayFlag.SkipTriangles) || !(isOpaque || number % 3 !== 0)) return [];
      const isFront = met.isFront !== instance.isFlipped;
      const isCulled = !instance.isTwoSided && has(isFront ? RayFlag.CullFront : RayFlag.CullBack);
      return isCulled ? [] : { ...common, ...met, isFront, kind: HitKind.Triangle };
    });
  });
  const inReach = hits.filter(({ t }) => t >= ray.near && t <= ray.far).sort((a, b) => a.t - b.t);
  return has(RayFlag.EndAtFirstHit) ? inReach : inReach.slice(0, 1);
}
