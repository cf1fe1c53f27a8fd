// The conditionals of a GLSL text, and the macros that would lead into each of their arms.
import { directiveOf, type Line, RESERVED_MACRO } from '../../glsl/lines';
import { wordsIn } from '../kinds';

/** `null` says that a macro is not defined. */
export type Macros = Record<string, string | number | boolean | null>;

export interface Arm {
  /** The indices of the directive that opens it, and of the one that ends it. */
  start: number;
  end: number;
  /** A likely way in. Only a run of the preprocessor can say whether it is one. */
  macros: Macros;
}

export const looksLikeMacro = (name: string): boolean => /^_*[A-Z][A-Z\d_]*$/.test(name);

const TERM = /(!\s*)?(?:defined\b[\s(]*(\w+)|\b([A-Za-z_]\w*)(?:\s*([<>=!]=?)\s*(\d+))?)/g;

const conditionOf = (line: Line): string => {
  const [name, word] = directiveOf(line);
  if (name.endsWith('def')) return `${name === 'ifndef' ? '!' : ''}defined ${word}`;
  return line.code.replace(/^#\s*\w+/, '');
};

function macrosFor(condition: string, truth: boolean): Macros {
  const macros: Macros = {};
  const deciding = condition.split(truth ? '||' : '&&')[0];
  for (const [, not, tested, compared, operator = '!=', digits = '0'] of deciding.matchAll(TERM)) {
    const [holds, bound] = [truth === !not, Number(digits)];
    const compare = (x: number) =>
      ({ '==': x === bound, '!=': x !== bound, '<': x < bound, '>': x > bound, '<=': x <= bound, '>=': x >= bound })[
        operator
      ];
    if (tested) macros[tested] = holds ? 1 : null;
    else macros[compared] = [bound, bound + 1, bound - 1].find((x) => compare(x) === holds) ?? bound;
  }
  return macros;
}

export class Conditionals {
  readonly arms: Arm[] = [];
  /** By line, the innermost arm that holds it. */
  readonly armAt: (Arm | undefined)[] = [];
  /** The macros that `defined` or `#ifdef` asks about, and all that a condition names. */
  readonly tested = new Set<string>();
  readonly named = new Set<string>();
  /** The macros that the text defines somewhere, and those that it defines outside any conditional. */
  readonly defined = new Set<string>();
  private readonly fixed = new Set<string>();

  constructor(lines: readonly Line[]) {
    /** For each open conditional: its current arm, and the macros that keep out of its arms so far. */
    const open: { arm: Arm; past: Macros }[] = [];
    for (const [index, line] of lines.entries()) {
      const [name, word] = line.code[0] === '#' ? directiveOf(line) : [''];
      const last = /^(el|endif)/.test(name) ? open.pop() : undefined;
      if (last) last.arm.end = index;
      if (/^(if|el)/.test(name)) {
        const condition = conditionOf(line);
        const before = last?.past ?? open.at(-1)?.arm.macros;
        const arm = { start: index, end: lines.length, macros: { ...before, ...macrosFor(condition, true) } };
        open.push({ arm, past: { ...before, ...macrosFor(condition, false) } });
        this.arms.push(arm);
        for (const [, , tested] of condition.matchAll(TERM)) if (tested) this.tested.add(tested);
        for (const word of wordsIn(condition)) if (word !== 'defined') this.named.add(word);
      } else if (name === 'define') {
        this.defined.add(word);
        if (open.length === 0) this.fixed.add(word);
      }
      this.armAt.push(open.at(-1)?.arm);
    }
  }

  /** Whether a host could define the macro. */
  isOpen(name: string): boolean {
    return !this.fixed.has(name) && !RESERVED_MACRO.test(name);
  }
}
