import { Identifier, type Output } from '../../text/output';

interface Abbreviation {
  identifier: Identifier;
  /** The characters that its mentions take when spelled out. */
  spent: number;
}

/** What a name is expected to take, and the least that one must save: repeated text costs a compressor little. */
const NAME_LENGTH = 1.5;
const LEAST_SAVING = 8;

/** Types or literals that compact text may mention by a name, if they turn out to be frequent enough. */
export class Abbreviations {
  private readonly byMeaning = new Map<string, Abbreviation>();

  constructor(
    private readonly out: Output,
    private readonly keyword: 'alias' | 'const',
  ) {}

  /** `spelling` is how this place can do without the name. */
  write(meaning: string, spelling = meaning): void {
    if (!this.out.compact) {
      this.out.text(spelling);
      return;
    }
    let abbreviation = this.byMeaning.get(meaning);
    if (!abbreviation) {
      abbreviation = { identifier: new Identifier(''), spent: 0 };
      this.byMeaning.set(meaning, abbreviation);
    }
    abbreviation.spent += spelling.length;
    this.out.mention(abbreviation.identifier, spelling);
  }

  /** Declares those that pay, and returns them. */
  declare(): Identifier[] {
    const { out, keyword } = this;
    const declared: Identifier[] = [];
    for (const [meaning, { identifier, spent }] of this.byMeaning) {
      const cost = `${keyword} =${meaning};`.length + NAME_LENGTH * (identifier.mentions + 1);
      if (spent - cost < LEAST_SAVING) continue;
      out.text(`${keyword} `);
      out.mention(identifier);
      out.text(`=${meaning};`);
      declared.push(identifier);
    }
    return declared;
  }
}
