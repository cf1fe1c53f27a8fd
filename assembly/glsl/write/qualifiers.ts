// Precision qualifiers. Each declaration is written with its own. At the end, the commonest for each type becomes the
// default, and leaves the declarations that have it.
import { Precision } from '../../analysis/text-precision';
import { draft, lengthOfName, Name, NO_NAME } from '../../support/names';
import { literal } from '../../text/literals';
import { isCompact, pieces, putName, startLine } from '../../text/output';
import { isVertex } from './context';

/** What one `precision` statement covers: `float`, `int`, or one type of sampler. */
class Family {
  /** By precision, how many declarations have it. */
  readonly counts: i32[] = [0, 0, 0, 0];
  chosen: Precision = Precision.None;

  constructor(readonly name: Name) {}
}

class Qualified {
  constructor(
    readonly family: Family,
    readonly precision: Precision,
    readonly piece: i32,
    /** The piece without its qualifier. */
    readonly bare: Name,
  ) {}
}

let families: Family[] = [];
let declarations: Qualified[] = [];
let highest: Precision = Precision.High;

/** What only literals feed has no precision in the source, so it can do without `highp` where the device may. */
export function resetQualifiers(mayLackHighp: bool): void {
  families = [];
  declarations = [];
  highest = mayLackHighp ? Precision.Medium : Precision.High;
}

function qualifierFor(precision: Precision): string {
  return precision === Precision.High ? 'highp ' : precision === Precision.Medium ? 'mediump ' : 'lowp ';
}

/** Writes `prefix`, the qualifier and `rest` as one piece, and returns that. */
export function putQualified(prefix: Name, precision: Precision, rest: Name, familyName: Name): i32 {
  let index = 0;
  while (index < families.length && families[index].name !== familyName) index++;
  if (index === families.length) families.push(new Family(familyName));
  precision = min(precision, highest);
  families[index].counts[precision]++;
  const piece = putName(draft().name(prefix).text(qualifierFor(precision)).name(rest).intern());
  declarations.push(new Qualified(families[index], precision, piece, draft().name(prefix).name(rest).intern()));
  return piece;
}

/** Writes the `precision` statements that pay, and takes out the qualifiers that they make needless. */
export function writeDefaultPrecisions(): void {
  for (let i = 0; i < families.length; i++) {
    const family = families[i];
    family.chosen = bestDefault(family);
    const statement = statementFor(family, family.chosen);
    if (statement === NO_NAME) continue;
    startLine();
    putName(statement);
  }
  for (let i = 0; i < declarations.length; i++) {
    const declaration = declarations[i];
    if (declaration.precision === declaration.family.chosen) pieces[declaration.piece] = declaration.bare;
  }
}

function isOfNumbers(family: Family): bool {
  return family.name === literal('float') || family.name === literal('int');
}

/** GLSL ES 3.00, section 4.5.4. */
function predeclaredDefault(family: Family): Precision {
  if (family.name === literal('sampler2D') || family.name === literal('samplerCube')) return Precision.Low;
  if (isOfNumbers(family) && isVertex()) return Precision.High;
  return family.name === literal('int') ? Precision.Medium : Precision.None;
}

function statementFor(family: Family, precision: Precision): Name {
  if (precision === predeclaredDefault(family)) return NO_NAME;
  return draft().text('precision ').text(qualifierFor(precision)).name(family.name).text(';').intern();
}

/** Literals that nothing else gives a precision take the default, so numbers always get one, and never `lowp`. */
function bestDefault(family: Family): Precision {
  const isNumber = isOfNumbers(family);
  let best = predeclaredDefault(family);
  if (best === Precision.None && isNumber) best = highest;
  for (let precision = isNumber ? Precision.Medium : Precision.Low; precision <= Precision.High; precision++)
    if (savingOf(family, precision) > savingOf(family, best)) best = precision;
  return best;
}

/** In characters. A reader expects a statement for numbers, so in readable text that costs nothing. */
function savingOf(family: Family, precision: Precision): i32 {
  const cost = isOfNumbers(family) && !isCompact() ? 0 : lengthOfName(statementFor(family, precision));
  return family.counts[precision] * qualifierFor(precision).length - cost;
}
