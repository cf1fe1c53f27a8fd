// Reads attributes and directives: which may stand where, and what their arguments may be.
import { Builtin, Interpolation, Sampling, type Stage } from '../../../../assembly/shared/attributes';
import { Flag } from '../../../../assembly/shared/stream';
import { type Attributes, NO_ATTRIBUTES } from '../../../ir/attributes';
import {
  BUILTIN_NAMES,
  DEPTH_MODE_NAMES,
  INTERPOLATION_NAMES,
  SAMPLING_NAMES,
  STAGE_NAMES,
} from '../../../ir/enum-names';
import { alternatives, didYouMean } from '../../../text/suggest';
import { words } from '../../../text/words';
import type { Code } from '../codes';
import { Token } from '../parse/tokens';
import { NONE, type Node } from '../parse/tree';
import { type Checker, Phase } from './checker';
import { checkExpression } from './expressions';
import { concretize, requireInteger, requirePhase } from './values';

/** A place where attributes stand. */
export interface Site {
  name: string;
  allowed: string[];
}

const site = (name: string, allowed = ''): Site => ({ name, allowed: words(allowed) });
const IO = 'location builtin interpolate invariant';

export const SITES = {
  resource: site('a resource variable', 'group binding'),
  override: site('an override', 'id'),
  member: site('a struct member', `align size blend_src ${IO}`),
  function: site('a function', 'vertex fragment compute workgroup_size subgroup_size must_use diagnostic'),
  stageValue: site("an entry point's parameter or result", IO),
  plainValue: site('a parameter or result of a function that is no entry point'),
  statement: site('a statement', 'diagnostic'),
  other: site('this declaration'),
};

export function findAttribute(c: Checker, owner: Node, name: string): Node {
  let node = c.tree.attributes[owner];
  while (node !== NONE && c.tree.name(node) !== name) node = c.tree.next[node];
  return node;
}

export function argumentsOf(c: Checker, attribute: Node, least: number, most = least): Node[] {
  const args = c.tree.list(c.tree.first[attribute]);
  if (args.length < least || args.length > most) {
    const count = least === most ? `${least} argument${most > 1 ? 's' : ''}` : `${least} to ${most} arguments`;
    c.fail(attribute, 'invalid-attribute', `${c.quote(attribute)} takes ${count}`);
  }
  return args;
}

/** The index in `names` of a word. */
function choose(
  c: Checker,
  word: Node,
  names: readonly string[],
  what: string,
  code: Code = 'invalid-attribute',
): number {
  const text = c.tree.text(word);
  const index = names.indexOf(text);
  if (index >= 0) return index;
  return c.fail(word, code, `${c.quote(word)} is not ${what}`, {
    help: didYouMean(text, names) ?? `use ${alternatives(names)}`,
  });
}

function integerArgument(c: Checker, attribute: Node, low: number, high = 2 ** 32): number {
  const node = checkExpression(c, argumentsOf(c, attribute, 1)[0]);
  const what = `the argument of @${c.tree.name(attribute)}`;
  requireInteger(c, node, what);
  requirePhase(c, node, Phase.Const, what);
  concretize(c, node);
  const value = c.values[node] as number;
  if (value < low || value > high) {
    c.fail(node, 'invalid-attribute', `${what} must be at ${value < low ? `least ${low}` : `most ${high}`}`);
  }
  return value;
}

export const isPowerOfTwo = (value: number): boolean => value > 0 && (value & (value - 1)) === 0;

/** Leaves filters to `applyFilters`, and an entry point's sizes to its own check. */
export function readAttributes(c: Checker, head: Node, { name: place, allowed }: Site): Readonly<Attributes> {
  if (head === NONE) return NO_ATTRIBUTES;
  const attributes: Attributes = {};
  const seen: string[] = [];
  for (const node of c.tree.list(head)) {
    const name = c.tree.name(node);
    if (!allowed.includes(name)) {
      const known = Object.values(SITES).flatMap((other) => other.allowed);
      if (known.includes(name)) c.fail(node, 'invalid-attribute', `@${name} does not apply to ${place}`);
      c.fail(node, 'invalid-attribute', `there is no attribute @${name}`, { help: didYouMean(name, known) });
    }
    if (seen.includes(name)) c.fail(node, 'invalid-attribute', `@${name} is given twice`);
    if (name !== 'diagnostic') seen.push(name);
    readAttribute(c, node, name, attributes);
  }
  return attributes;
}

function readAttribute(c: Checker, node: Node, name: string, attributes: Attributes): void {
  switch (name) {
    case 'group':
    case 'binding':
    case 'location':
      attributes[name] = integerArgument(c, node, 0);
      break;
    case 'id':
      attributes.id = integerArgument(c, node, 0, 65535);
      break;
    case 'size':
    case 'align':
      attributes[name] = integerArgument(c, node, 1);
      if (!isPowerOfTwo(attributes.align ?? 1))
        c.fail(node, 'invalid-attribute', 'an alignment must be a power of two');
      break;
    case 'blend_src':
      c.requireExtension(node, 'dual_source_blending');
      attributes.blendSource = integerArgument(c, node, 0, 1);
      break;
    case 'builtin': {
      const [value, mode] = argumentsOf(c, node, 1, 2);
      attributes.builtin = choose(c, value, BUILTIN_NAMES.slice(0, Builtin.PointSize), 'a builtin value');
      if (mode === undefined) break;
      if (attributes.builtin !== Builtin.FragDepth) c.fail(mode, 'invalid-attribute', "only 'frag_depth' takes a mode");
      attributes.depthMode = choose(c, mode, DEPTH_MODE_NAMES, 'a depth mode');
      break;
    }
    case 'interpolate': {
      const [type, sampling] = argumentsOf(c, node, 1, 2);
      attributes.interpolation = choose(c, type, INTERPOLATION_NAMES, 'an interpolation type');
      if (sampling === undefined) break;
      const [from, to] =
        attributes.interpolation === Interpolation.Flat ? [Sampling.First] : [Sampling.Center, Sampling.First];
      attributes.sampling =
        from + choose(c, sampling, SAMPLING_NAMES.slice(from, to), `a sampling for ${c.quote(type)}`);
      break;
    }
    case 'invariant':
      attributes.invariant = 1;
      break;
    case 'must_use':
      attributes.mustUse = 1;
      break;
    default:
      if (!STAGE_NAMES.includes(name)) break;
      if (attributes.stage !== undefined) c.fail(node, 'invalid-attribute', 'a function has at most one stage');
      attributes.stage = STAGE_NAMES.indexOf(name) as Stage;
  }
}

/** In the order of the filter flags, and of `Rule`. */
export const SEVERITY_NAMES = ['error', 'warning', 'info', 'off'] as const;
export const RULE_NAMES = ['derivative_uniformity', 'subgroup_uniformity'];

/** Puts the `@diagnostic` attributes of a list in force. Whoever calls it restores `filters` afterwards. */
export function applyFilters(c: Checker, head: Node): void {
  if (head === NONE) return;
  const controls = c.tree.list(head).filter((node) => c.tree.name(node) === 'diagnostic');
  applyControls(c, controls, false);
}

function applyControls(c: Checker, controls: Node[], mayRepeat: boolean): void {
  const { tree } = c;
  const filters = [...c.filters];
  const severities = new Map<string, number>();
  for (const control of controls) {
    const [severityWord, ruleWord] = argumentsOf(c, control, 2);
    const severity = choose(c, severityWord, SEVERITY_NAMES, 'a severity');
    const suffix = tree.first[ruleWord];
    const rule = tree.name(ruleWord) + (suffix === NONE ? '' : `.${tree.name(suffix)}`);
    if (severities.has(rule) && !(mayRepeat && severities.get(rule) === severity)) {
      c.fail(control, 'conflicting-filters', `'${rule}' already has a filter here`);
    }
    severities.set(rule, severity);
    if (RULE_NAMES.includes(rule)) filters[RULE_NAMES.indexOf(rule)] = severity * Flag.FilterWarning;
    else if (suffix === NONE) {
      c.reporter.report(
        'warning',
        'unknown-rule',
        tree.starts[ruleWord],
        tree.ends[ruleWord],
        `there is no rule '${rule}'`,
        {
          help: `the rules are ${RULE_NAMES.join(' and ')}`,
        },
      );
    }
  }
  c.filters = filters;
}

const EXTENSIONS = words('f16 clip_distances dual_source_blending subgroups primitive_index subgroup_size_control');

const LANGUAGE_FEATURES = words(`readonly_and_readwrite_storage_textures packed_4x8_integer_dot_product
unrestricted_pointer_parameters pointer_composite_access uniform_buffer_standard_layout subgroup_id subgroup_uniformity
texture_and_sampler_let texture_formats_tier1 linear_indexing immediate_address_space fragment_depth swizzle_assignment`);

export function checkDirectives(c: Checker): void {
  const { tree } = c;
  const wordsAfter = (keyword: Token) =>
    tree.directives.flatMap((node) => (tree.data[node] === keyword ? tree.list(tree.first[node]) : []));
  for (const word of wordsAfter(Token.Enable)) {
    c.extensions.add(EXTENSIONS[choose(c, word, EXTENSIONS, 'a supported extension', 'unknown-extension')]);
  }
  if (c.extensions.has('subgroup_size_control')) c.extensions.add('subgroups');
  for (const word of wordsAfter(Token.Requires)) {
    if (tree.name(word) === 'buffer_view')
      c.fail(word, 'unsupported', "the language feature 'buffer_view' is not supported");
    choose(c, word, LANGUAGE_FEATURES, 'a language feature', 'unknown-extension');
  }
  const controls = tree.directives.filter((node) => tree.data[node] === Token.Diagnostic);
  applyControls(c, controls, true);
}
