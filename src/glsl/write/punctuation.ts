// Takes the braces and repeated types out of compact text, once it is known which declarations became assignments.
import type { Output } from '../../text/output';

export const enum Form {
  /** May be an operand of the comma operator. */
  Expression,
  Declaration,
  /** Ends in its own semicolon, as a jump does. */
  Other,
  /** May end in an `if` that would take the next `else`. */
  Construct,
}

export const enum Braces {
  Needed,
  Optional,
  /** ANGLE looks up the name after an `if` while it checks for an `else`, and so inside the scope of a bare loop. */
  OfLoop,
}

interface Statement {
  form: Form;
  /** The piece that holds all of a declaration's type, or 0. */
  head: number;
  semicolon: number;
}

interface Block {
  statements: Statement[];
  braces: Braces;
  /** Its first and last pieces. */
  opening: number;
  closing: number;
}

export class Punctuation {
  private readonly blocks: Block[] = [];
  private statements: Statement[] = [];

  constructor(private readonly out: Output) {}

  /** Ends a statement. */
  end(form: Form, head = 0): void {
    const semicolon = form === Form.Construct ? 0 : this.out.text(';');
    if (this.out.compact) this.statements.push({ form, head, semicolon });
  }

  /** A run of statements. Braces that it may lose must be its first and last pieces. */
  block(braces: Braces, write: () => void): void {
    const { pieces, compact } = this.out;
    const outer = this.statements;
    const opening = pieces.length;
    this.statements = [];
    write();
    if (compact) this.blocks.push({ statements: this.statements, braces, opening, closing: pieces.length - 1 });
    this.statements = outer;
  }

  tighten(): void {
    for (const block of this.blocks) {
      if (block.braces !== Braces.Needed) this.unbrace(block);
      this.joinDeclarations(block.statements);
    }
  }

  private unbrace({ statements, braces, opening, closing }: Block): void {
    const { pieces } = this.out;
    const isExpression = ({ form, head }: Statement): boolean =>
      form === Form.Expression || (form === Form.Declaration && head > 0 && pieces[head] === '');
    const form = statements.length === 1 && statements[0].form;
    const standsAlone =
      form === Form.Other || (form === Form.Construct && braces !== Braces.OfLoop && pieces[closing + 1] !== 'else');
    if (!standsAlone && !statements.every(isExpression)) return;
    for (let i = 0; i < statements.length - 1; i++) pieces[statements[i].semicolon] = ',';
    pieces[opening] = pieces[opening - 1] === 'else' ? ' ' : '';
    pieces[closing] = statements.length === 0 ? ';' : '';
  }

  private joinDeclarations(statements: readonly Statement[]): void {
    const { pieces } = this.out;
    let open = '';
    statements.forEach(({ head }, i) => {
      const type = head ? pieces[head] : '';
      if (type && type === open) {
        pieces[statements[i - 1].semicolon] = ',';
        pieces[head] = '';
      }
      open = type;
    });
  }
}
