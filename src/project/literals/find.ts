// Finds the shaders in a script, or in the `<script>` elements of a page.
import type { DefaultTreeAdapterTypes as Tree } from 'parse5';
import { isPage, stageOfName } from '../kinds';
import { type SourceFile, sliced, tracedOf } from '../traced';
import type { Literal } from './literal';
import { literalsInScript, SHADER_HINT } from './script';

const SHADER_TYPE = /wgsl|glsl|shader|^(?:\w+\/)?(?:x-)?(?:vertex|fragment)$/i;
const SCRIPT_TYPE = /^(?:module|(?:text|application)\/(?:java|type)script|)$/i;

/** A file without this has no shader. */
export const LITERAL_HINT = new RegExp(`${SHADER_HINT.source}|<script[^>]+(?:[wg][gl]sl|shader|vertex|fragment)`, 'i');

function* scriptsIn(node: Tree.Node): Generator<Tree.Element> {
  if (node.nodeName === 'script') yield node as Tree.Element;
  for (const child of 'childNodes' in node ? node.childNodes : []) yield* scriptsIn(child);
}

/** `path` gives the kind of the file. */
export async function literalsIn(file: SourceFile, path = file.name): Promise<Literal[]> {
  if (!isPage(path)) return literalsInScript(tracedOf(file), path);
  if (!LITERAL_HINT.test(file.text)) return [];
  const page = (await import('parse5')).parse(file.text, { sourceCodeLocationInfo: true });
  const literals: Literal[] = [];
  for (const { attrs, childNodes } of scriptsIn(page)) {
    const range = childNodes[0]?.sourceCodeLocation;
    const attribute = (name: string) => attrs.find((each) => each.name === name)?.value.trim() ?? '';
    const type = attribute('type');
    const text = range && sliced(tracedOf(file), range.startOffset, range.endOffset);
    if (!text?.text.trim()) continue;
    if (SCRIPT_TYPE.test(type)) literals.push(...(await literalsInScript(text, `script.${attribute('lang') || 'js'}`)));
    else if (SHADER_TYPE.test(type)) {
      const isWgsl = /wgsl/i.test(type) || /\bfn\s+\w+\s*\(/.test(text.text);
      const stage = stageOfName(type.replace('/', '-')) ?? stageOfName(attribute('id'));
      literals.push({ language: isWgsl ? 'wgsl' : 'glsl', start: text.placeAt(0).offset, text, stage });
    }
  }
  return literals;
}
