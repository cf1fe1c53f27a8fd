// Finds the shaders in JavaScript and TypeScript: strings that are tagged or commented as such, and those that reach
// `createShaderModule`.
import type { Comment, Node, ObjectExpression } from 'oxc-parser';
import { stageOfName } from '../kinds';
import type { Macros } from '../pieces/conditionals';
import type { Traced } from '../traced';
import type { Literal } from './literal';
import { isString, nameOf, Values } from './values';

/** A script without this has no shader, and is not parsed. */
export const SHADER_HINT = /\b[wg][gl]sl\s*(?:\*\/|`|[\n\r])|createShaderModule/i;

const SEARCHES = /^(replace|replaceAll|includes|indexOf|lastIndexOf|startsWith|endsWith|split|search|match|matchAll)$/;

/** `name` gives the dialect. A script with a syntax error is left to the tool that runs it, and has no literals. */
export async function literalsInScript(script: Traced, name: string): Promise<Literal[]> {
  if (!SHADER_HINT.test(script.text)) return [];
  const [{ parseSync }, walker] = await Promise.all([import('oxc-parser'), import('oxc-walker')]);
  const lang = /\.tsx$/i.test(name) ? 'tsx' : /\.[cm]?ts$/i.test(name) ? 'ts' : 'jsx';
  const { program, comments } = parseSync(name, script.text, { lang, sourceType: 'unambiguous' });
  try {
    return new Finder(script, new Values(program, script, walker), comments).literals();
  } catch (error) {
    // An expression that is too deep to walk is no fault of the script's.
    if (error instanceof RangeError) return [];
    throw error;
  }
}

class Finder {
  /** By the offset of the code that follows it, the language that a comment names. */
  private readonly commented = new Map<number, Literal['language']>();
  /** The `code` of each call of `createShaderModule`. */
  private readonly codes = new Set<Node>();
  /** What the script searches for; and of that, the strings and patterns that may be words of a shader. */
  private readonly sought = new Set<Node>();
  private readonly needles = new Set<string | RegExp>();
  private importsThree = false;

  constructor(
    private readonly script: Traced,
    private readonly values: Values,
    comments: Comment[],
  ) {
    for (const { value, end } of comments) {
      const language = /^\*?\s*(?:language=)?(wgsl|glsl)\s*$/i.exec(value)?.[1].toLowerCase();
      if (language) this.commented.set(end + script.text.slice(end).search(/\S|$/), language as Literal['language']);
    }
    for (const node of values.nodes) {
      if (node.type === 'ImportDeclaration' && node.source.value === 'three') this.importsThree = true;
      if (node.type !== 'CallExpression' || node.arguments.length === 0) continue;
      const [callee, argument] = [nameOf(node.callee) ?? '', values.originOf(node.arguments[0])];
      const code = callee === 'createShaderModule' ? this.propertyOf(argument, 'code') : undefined;
      if (code) this.codes.add(code);
      if (SEARCHES.test(callee)) this.noteSearch(argument);
      else if (/^(test|exec)$/.test(callee) && node.callee.type === 'MemberExpression')
        this.noteSearch(values.originOf(node.callee.object));
    }
  }

  private noteSearch(node: Node): void {
    this.sought.add(node);
    const isPattern = node.type === 'Literal' && node.value instanceof RegExp;
    const needle = isPattern ? (node.value as RegExp) : (this.values.textOf(node)?.text ?? '');
    if (/\w{3}/.test(typeof needle === 'string' ? needle : needle.source)) this.needles.add(needle);
  }

  private propertyOf(object: Node | undefined, name: string): Node | undefined {
    if (object?.type !== 'ObjectExpression') return undefined;
    const property = object.properties.findLast((each) => nameOf(each) === name);
    return property?.type === 'Property' ? property.value : undefined;
  }

  private tagOf(node: Node): Literal['language'] | undefined {
    if (!isString(node)) return undefined;
    const parent = this.values.parentOf(node);
    if (parent?.type !== 'TaggedTemplateExpression') return this.commented.get(node.start);
    const tag = nameOf(parent.tag);
    return tag === 'wgsl' || tag === 'glsl'
      ? tag
      : (this.commented.get(node.start) ?? this.commented.get(parent.start));
  }

  /** The strings and sums of strings that an expression may have the value of. */
  private stringsBehind(start: Node, passed = new Set<Node>()): Node[] {
    const node = this.values.originOf(start);
    if (passed.has(node)) return [];
    passed.add(node);
    if (node.type === 'ConditionalExpression')
      return [node.consequent, node.alternate].flatMap((arm) => this.stringsBehind(arm, passed));
    const isSum =
      node.type === 'BinaryExpression' &&
      [node.left, node.right].some((side) => this.stringsBehind(side, passed).length > 0);
    return isSum || isString(node) ? [node] : [];
  }

  literals(): Literal[] {
    const modules = new Set([...this.codes].flatMap((code) => this.stringsBehind(code)));
    const roots = new Set(
      this.values.nodes.filter((node) => modules.has(node) || (this.tagOf(node) && !this.sought.has(node))),
    );
    return Array.from(roots, (node) => this.literalOf(node, modules.has(node), roots));
  }

  private literalOf(node: Node, isModule: boolean, roots: Set<Node>): Literal {
    const { values, script } = this;
    const tag = this.tagOf(node);
    const ends = values.endsOf(node);
    const users = ends.map((end) => values.parentOf(end) as Node);
    const parent = values.parentOf(node) as Node;
    // Any other tag may do anything with the text.
    const hasOtherTag =
      parent.type === 'TaggedTemplateExpression' &&
      values.valueOf(parent) === undefined &&
      values.valueOf(node) !== undefined;
    const text = hasOtherTag ? undefined : values.textOf(node);
    const content = text?.text ?? script.text.slice(node.start + 1, node.end - 1);
    const isSought = (needle: string | RegExp) =>
      typeof needle === 'string' ? content.includes(needle) : content.search(needle) >= 0;
    const isEdited =
      hasOtherTag ||
      users.some((user) => user.type === 'MemberExpression' && nameOf(user) !== 'length') ||
      [...this.needles].some(isSought);
    const joiners = users.filter(
      (user) =>
        /^(TemplateLiteral|BinaryExpression|ArrayExpression)$/.test(user.type) ||
        (user.type === 'AssignmentExpression' && user.operator === '+='),
    );
    const isChecked = (joiner: Node | undefined): boolean =>
      joiner !== undefined &&
      values.valueOf(joiner) !== undefined &&
      (roots.has(joiner) || values.endsOf(joiner).some((end) => isChecked(values.parentOf(end))));
    const base = script.placeAt(0).offset;
    const stretches =
      tag && node.type === 'TemplateLiteral' ? node.quasis.map((quasi) => values.stretchOf(quasi)) : undefined;
    return {
      language: isModule ? 'wgsl' : (tag as Literal['language']),
      start: base + node.start,
      text,
      isModule: isModule && ends.some((end) => this.codes.has(end)),
      isPrivate: ends.every((end) => this.codes.has(end)),
      joining: joiners.length === 0 ? undefined : joiners.some(isChecked) ? 'checked' : 'unknown',
      isEdited,
      stretches: stretches?.map(([start, end]) => [base + start, base + end]),
      fragments: text ? undefined : this.fragmentsOf(node).map(([start, end]) => [base + start, base + end]),
      ...this.contextOf(node, users),
    };
  }

  private fragmentsOf(start: Node, passed = new Set<Node>()): [number, number][] {
    const node = this.values.originOf(start);
    if (passed.has(node)) return [];
    passed.add(node);
    if (node.type === 'TemplateLiteral') return node.quasis.map((quasi) => this.values.stretchOf(quasi));
    if (node.type === 'BinaryExpression')
      return [node.left, node.right].flatMap((side) => this.fragmentsOf(side, passed));
    return isString(node) ? [[node.start + 1, node.end - 1]] : [];
  }

  /** What the names around a literal say of it. */
  private contextOf(node: Node, users: Node[]): Pick<Literal, 'stage' | 'isForThree' | 'defines'> {
    const { values } = this;
    let holder = values.parentOf(node);
    while (holder && /^(TaggedTemplate|Member|Call|Parenthesized|TS\w+)Expression$/.test(holder.type))
      holder = values.parentOf(holder);
    const names = [...users, holder?.type === 'VariableDeclarator' ? holder.id : holder].map((user) =>
      user?.type === 'MemberExpression' ? undefined : nameOf(user),
    );
    const stage = names.map((name) => stageOfName(name ?? '')).find((stage) => stage !== undefined);
    const key = users.find((user) => user.type === 'Property' && /^(vertex|fragment)Shader$/.test(nameOf(user) ?? ''));
    const object = key && values.parentOf(key);
    if (!object) return { stage };
    const made = values.parentOf(object);
    const isForThree =
      this.importsThree || (made?.type === 'NewExpression' && /ShaderMaterial$/.test(nameOf(made.callee) ?? ''));
    const defines = this.propertyOf(object, 'defines');
    const table = defines && values.originOf(defines);
    return { stage, isForThree, defines: table?.type === 'ObjectExpression' ? this.macrosIn(table) : undefined };
  }

  /** three.js leaves out a macro that is `false`. */
  private macrosIn({ properties }: ObjectExpression): Macros {
    return Object.fromEntries(
      properties.flatMap((property) => {
        const [name, value] = [
          nameOf(property),
          property.type === 'Property' ? this.values.textOf(property.value)?.text : undefined,
        ];
        return name && /^[A-Za-z_]\w*$/.test(name) && value !== undefined && value !== 'false' ? [[name, value]] : [];
      }),
    );
  }
}
