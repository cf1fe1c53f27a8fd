// Where a script's strings come from and where they go, as far as the one file shows.
import type { Node, Program, TemplateElement } from 'oxc-parser';
import { MAX_SOURCE_LENGTH } from '../../../assembly/shared/limits';
import { joined, replaced, sliced, standingFor, type Traced, trimmed } from '../traced';

type Value = Traced | number | boolean | undefined;

/** They leave the value of what they hold as it is. */
const WRAPPERS = ['ParenthesizedExpression', 'TSAsExpression', 'TSSatisfiesExpression', 'TSNonNullExpression'];

const BINDERS = /^(VariableDeclarator|ArrayPattern|AssignmentPattern|RestElement)$/;

const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|u\{([\da-f]+)\}|(\r\n|[\s\S]))/gi;
const ESCAPED: Record<string, string> = { n: '\n', t: '\t', r: '\r', v: '\v', f: '\f', b: '\b', 0: '\0' };

const cooked = (raw: Traced): Traced =>
  replaced(raw, ESCAPE, ([, byte, unit, point, other]) => {
    if (other === undefined) return String.fromCodePoint(Number.parseInt(byte ?? unit ?? point, 16));
    return /[\n\r]/.test(other) ? '' : (ESCAPED[other] ?? other);
  });

const ARITHMETIC: Record<string, ((a: number, b: number) => number) | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '<<': (a, b) => a << b,
};

/** The last name in `a`, `a.b` or `{ b: ... }`. */
export function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'MemberExpression') return node.computed ? undefined : nameOf(node.property);
  if (node?.type === 'Property' || node?.type === 'PropertyDefinition')
    return node.computed ? undefined : nameOf(node.key);
  return node?.type === 'Identifier' ? node.name : node?.type === 'Literal' ? String(node.value) : undefined;
}

export const isString = (node: Node): boolean =>
  node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string');

export class Values {
  readonly nodes: Node[] = [];
  private readonly parents = new Map<Node, Node>();
  /** For each use of a variable, the name in its declaration; and for each such name, its uses. */
  private readonly declarations = new Map<Node, Node>();
  private readonly uses = new Map<Node, Node[]>();
  /** The names of the `var`s that have a second declaration. */
  private readonly redeclared = new Set<Node>();
  private readonly known = new Map<Node, Value>();

  constructor(
    program: Program,
    private readonly script: Traced,
    { walk, ScopeTracker, isReferenceIdentifier }: typeof import('oxc-walker'),
  ) {
    const scopeTracker = new ScopeTracker({ preserveExitedScopes: true });
    // A function may use a constant that is declared after it.
    walk(program, { scopeTracker });
    scopeTracker.freeze();
    walk(program, {
      scopeTracker,
      enter: (node, parent) => {
        this.nodes.push(node);
        if (parent) this.parents.set(node, parent);
        if (node.type !== 'Identifier') return;
        const declaration = scopeTracker.getDeclaration(node.name);
        if (declaration?.type !== 'Variable' || declaration.node === node) return;
        if (!isReferenceIdentifier(node, parent)) {
          const isBound = parent?.type === 'Property' ? parent.value === node : BINDERS.test(parent?.type ?? '');
          if (isBound) this.redeclared.add(declaration.node);
          return;
        }
        this.declarations.set(node, declaration.node);
        if (!this.uses.get(declaration.node)?.push(node)) this.uses.set(declaration.node, [node]);
      },
    });
  }

  parentOf(node: Node): Node | undefined {
    return this.parents.get(node);
  }

  /** What a name was given, if it is never given anything else. */
  private initialiserOf(use: Node): Node | undefined {
    const name = this.declarations.get(use);
    const declarator = name && this.parentOf(name);
    if (!name || declarator?.type !== 'VariableDeclarator' || declarator.id !== name) return undefined;
    const declaration = this.parentOf(declarator);
    if (declaration?.type === 'VariableDeclaration' && declaration.kind === 'const')
      return declarator.init ?? undefined;
    const changes = this.redeclared.has(name) || this.uses.get(name)?.some((each) => this.isWritten(each));
    return changes ? undefined : (declarator.init ?? undefined);
  }

  private isWritten(node: Node): boolean {
    const parent = this.parentOf(node) as Node;
    if (WRAPPERS.includes(parent.type)) return this.isWritten(parent);
    if (parent.type === 'AssignmentExpression' || parent.type === 'AssignmentPattern') return parent.left === node;
    if (parent.type === 'Property') return this.parentOf(parent)?.type === 'ObjectPattern';
    return /^(UpdateExpression|ArrayPattern|RestElement|For\w+Statement)$/.test(parent.type);
  }

  /** The expression that a node passes on unchanged, if it does. A shader's tag is taken to give its text. */
  private innerOf(node: Node): Node | undefined {
    if (WRAPPERS.includes(node.type)) return (node as { expression: Node }).expression;
    if (node.type === 'TaggedTemplateExpression')
      return /^(wgsl|glsl|raw)$/.test(nameOf(node.tag) ?? '') ? node.quasi : undefined;
    if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression')
      return /^trim(Start)?$/.test(nameOf(node.callee) ?? '') ? node.callee.object : undefined;
    return node.type === 'Identifier' ? this.initialiserOf(node) : undefined;
  }

  /** The expression that first has a node's value. */
  originOf(start: Node): Node {
    const passed = new Set([start]);
    let node = start;
    for (let inner = this.innerOf(node); inner && !passed.has(inner); inner = this.innerOf(node)) {
      passed.add(inner);
      node = inner;
    }
    return node;
  }

  /** The last nodes that have an expression's value. For one that is exported, its declaration is among them. */
  endsOf(node: Node, passed = new Set<Node>()): Node[] {
    if (passed.has(node)) return [];
    passed.add(node);
    const parent = this.parentOf(node);
    const outer = parent?.type === 'MemberExpression' ? this.parentOf(parent) : parent;
    if (outer && outer.type !== 'Identifier' && this.innerOf(outer) === node) return this.endsOf(outer, passed);
    if (parent?.type === 'ConditionalExpression' && parent.test !== node) return this.endsOf(parent, passed);
    if (parent?.type !== 'VariableDeclarator') return [node];
    const uses = this.uses.get(parent.id) ?? [];
    const isExported = this.parentOf(this.parentOf(parent) as Node)?.type === 'ExportNamedDeclaration';
    return [...(isExported || uses.length === 0 ? [parent] : []), ...uses.flatMap((use) => this.endsOf(use, passed))];
  }

  /** The range of a template's text between two of its delimiters. TypeScript's tree counts those in. */
  stretchOf({ start, end, value, tail }: TemplateElement): [number, number] {
    return /^[`}]$/.test(this.script.text[start]) &&
      this.script.text.slice(start, end).replaceAll('\r', '').length > value.raw.length
      ? [start + 1, end - (tail ? 1 : 2)]
      : [start, end];
  }

  valueOf(node: Node): Value {
    if (!this.known.has(node)) {
      // A constant that names itself has no value.
      this.known.set(node, undefined);
      this.known.set(node, this.evaluate(node));
    }
    return this.known.get(node);
  }

  textOf(node: Node): Traced | undefined {
    const value = this.valueOf(node);
    return value === undefined || typeof value === 'object'
      ? value
      : standingFor(`${value}`, this.script.placeAt(node.start));
  }

  private evaluate(node: Node): Value {
    const inner = this.innerOf(node);
    if (inner) {
      const value = this.valueOf(inner);
      if (node.type !== 'CallExpression' || typeof value !== 'object') return value;
      return nameOf(node.callee) === 'trim' ? trimmed(value) : sliced(value, value.text.search(/\S|$/));
    }
    switch (node.type) {
      case 'Literal':
        if (typeof node.value === 'string') return cooked(sliced(this.script, node.start + 1, node.end - 1));
        return typeof node.value === 'number' || typeof node.value === 'boolean' ? node.value : undefined;
      case 'TemplateLiteral': {
        const parent = this.parentOf(node);
        const isRaw = parent?.type === 'TaggedTemplateExpression' && nameOf(parent.tag) === 'raw';
        const parts = node.quasis.flatMap((quasi, i) => {
          const raw = sliced(this.script, ...this.stretchOf(quasi));
          const hole = node.expressions[i];
          const isFollowed = hole && (hole.type === 'Identifier' || isString(this.originOf(hole)));
          return [isRaw ? raw : cooked(raw), ...(hole ? [isFollowed ? this.textOf(hole) : undefined] : [])];
        });
        return concatenated(parts);
      }
      case 'UnaryExpression': {
        const value = this.valueOf(node.argument);
        return node.operator === '-' && typeof value === 'number' ? -value : undefined;
      }
      case 'BinaryExpression': {
        const [left, right] = [this.valueOf(node.left), this.valueOf(node.right)];
        if (typeof left === 'number' && typeof right === 'number') return ARITHMETIC[node.operator]?.(left, right);
        const isText = node.operator === '+' && (typeof left === 'object' || typeof right === 'object');
        return isText ? concatenated([this.textOf(node.left), this.textOf(node.right)]) : undefined;
      }
      default:
        return undefined;
    }
  }
}

function concatenated(parts: (Traced | undefined)[]): Traced | undefined {
  const known = parts.filter((part) => part !== undefined);
  const length = known.reduce((sum, { text }) => sum + text.length, 0);
  return known.length === parts.length && length <= MAX_SOURCE_LENGTH ? joined(known) : undefined;
}
