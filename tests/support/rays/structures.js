// Lays a scene out in memory as RADV's acceleration structures are (Mesa 25.0, bvh.h).
import { fromFloat, pair } from '../wave/bits.js';
import { NO_NODE, NodeKind } from '../wave/rays.js';
import { range } from '../wave/wave.js';
import { STRUCTURES } from '../wave/world.js';
import { boundsOf, inverseOf, moved } from './vectors.js';

const UNIT_WORDS = 16;
const BOX_WORDS = 32;
const LEAF_WORDS = { [NodeKind.Triangle]: 16, [NodeKind.Aabb]: 16, [NodeKind.Instance]: 32 };
/** Holds every scene, so every ray meets it. */
const EVERYWHERE = [-99, 99].map((end) => [end, end, end]);

const floats = (numbers) => numbers.flat().map(fromFloat);
const cornersOf = (box) => range(8, (corner) => range(3, (axis) => box[(corner >> axis) & 1][axis]));

/** The children of a box, as a list of leaves each. In a chain, the first has all but three leaves. */
function split(leaves, isChain) {
  if (leaves.length <= 4) return leaves.map((leaf) => [leaf]);
  if (isChain) return [leaves.slice(3), ...leaves.slice(0, 3).map((leaf) => [leaf])];
  return range(4, (quarter) => leaves.filter((_, i) => Math.floor((4 * i) / leaves.length) === quarter));
}

class Builder {
  words = [];

  addressAt = (word) => STRUCTURES + BigInt(4 * word);

  /** A header, the links to parents, the root, the leaves, and the other boxes. A leaf has `words` and `bounds`. */
  structure(kind, leaves, isChain) {
    const { words } = this;
    const header = words.length;
    const tree = header + UNIT_WORDS * (1 + leaves.length);
    const nameOf = (word, nodeKind) => (word - tree) / 2 + nodeKind;
    const link = (child, parent) => {
      words[tree - 1 - (child >> 3)] = parent;
    };
    const put = (at, content) => {
      for (const [i, word] of content.entries()) words[at + i] = word;
    };
    let end = tree + BOX_WORDS;
    const take = (count) => {
      end += count;
      return end - count;
    };
    const placed = leaves.map((leaf) => ({ ...leaf, at: take(LEAF_WORDS[kind]) }));
    const box = (at, members) => {
      const groups = split(members, isChain);
      const children = groups.map((group) =>
        group.length > 1 ? box(take(BOX_WORDS), group) : nameOf(group[0].at, kind),
      );
      const bounds = groups.map((group) => (isChain ? EVERYWHERE : boundsOf(group.flatMap((leaf) => leaf.bounds))));
      put(at, [...range(4, (i) => children[i] ?? NO_NODE), ...bounds.flatMap(floats)]);
      for (const child of children) link(child, nameOf(at, NodeKind.Box));
      return nameOf(at, NodeKind.Box);
    };
    for (const leaf of placed) put(leaf.at, leaf.words);
    link(box(tree, placed), NO_NODE);
    words[header] = 4 * (tree - header);
    words.length = end;
    const bounds = boundsOf(leaves.flatMap((leaf) => leaf.bounds));
    return { address: this.addressAt(header), tree: (this.addressAt(tree) >> 3n) & ((1n << 45n) - 1n), bounds };
  }

  mesh({ primitives, isChain }) {
    const leaves = primitives.map(({ corners, box, geometry, isOpaque }, number) => {
      const numbers = [number, geometry | (isOpaque << 31)];
      return corners
        ? { words: [...floats(corners), 0, 0, 0, ...numbers], bounds: boundsOf(corners) }
        : { words: numbers, bounds: box };
    });
    return this.structure(primitives[0].corners ? NodeKind.Triangle : NodeKind.Aabb, leaves, isChain);
  }

  scene({ instances, isChain }) {
    const leaves = instances.map(({ mesh, toWorld, mask, customIndex, record, opacity, isTwoSided, isFlipped }, id) => {
      const { tree, bounds } = this.mesh(mesh);
      const flags = ((opacity === true) << 3) | ((opacity !== false) << 2) | (isTwoSided << 1) | isFlipped;
      const head = [...pair(tree), customIndex | (mask << 24), record | (flags << 28)];
      return {
        words: [...head, ...floats(inverseOf(toWorld)), id, 0, 0, 0, ...floats(toWorld)],
        bounds: boundsOf(cornersOf(bounds).map((corner) => moved(toWorld, corner))),
      };
    });
    return this.structure(NodeKind.Instance, leaves, isChain);
  }
}

/** The simulator's `structures`, and a binding for each scene. */
export function buildStructures(scenes) {
  const builder = new Builder();
  const bindings = scenes.map((scene) => ({ address: pair(builder.scene(scene).address) }));
  return { structures: Int32Array.from(builder.words), bindings };
}
