// For node-ids.js: has the compiler keep each column that the WGSL checker fills in a `Map` of its own.
import { Transform } from 'assemblyscript/transform';

const TREE = 'assembly/wgsl/read/tree';

const MAP_COLUMN = `
let maps: Map<Node, i32>[] = [];

@unmanaged
class MapColumn {
  @inline @operator('[]')
  get(node: Node): i32 {
    const map = unchecked(maps[changetype<i32>(this)]);
    return map.has(node) ? map.get(node) : 0;
  }

  @inline @operator('[]=')
  set(node: Node, fact: i32): void {
    unchecked(maps[changetype<i32>(this)]).set(node, fact);
  }
}`;

const NEW_MAPS = 'maps = []; for (let i = 0; i < SyntaxField.Size; i++) maps.push(new Map<Node, i32>());';

function rewritten(text) {
  const [parsers, checkers] = text.split('// The checker fills these.');
  const withMaps = checkers.replaceAll('<Column>', '<MapColumn>').replace(/function resetTree.*\{/, `$& ${NEW_MAPS}`);
  return parsers + withMaps + MAP_COLUMN;
}

export default class MapColumns extends Transform {
  afterParse(parser) {
    const at = parser.sources.findIndex(({ internalPath }) => internalPath === TREE);
    const [{ text }] = parser.sources.splice(at, 1);
    parser.donelog.delete(TREE);
    parser.parseFile(rewritten(text), `${TREE}.ts`, false);
    parser.sources.splice(at, 0, parser.sources.pop());
  }
}
