import { RESERVED_NAME, takenWords } from '../../glsl/words';

let taken: Set<string> | undefined;

/** Hands out names that GLSL allows, each once. The writer keeps the names of the interface as they are. */
export class LegalNames {
  private readonly given = new Set<string>();

  claim(wanted: string): string {
    taken ??= new Set(takenWords());
    const plain = wanted.replace(/[\W_]+/g, '_').replace(/_$/, '') || 'x';
    const base = taken.has(plain) || RESERVED_NAME.test(plain) ? `x${plain}` : plain;
    let name = base;
    for (let n = 2; this.given.has(name); n++) name = `${base}_${n}`;
    this.given.add(name);
    return name;
  }
}
