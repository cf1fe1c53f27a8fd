/** Stands in for a column of the checker's facts. `absent` is what a row holds until it is written. */
export class MapColumn {
  facts = new Map();

  constructor(absent) {
    this.absent = absent;
  }

  get(node) {
    return this.facts.get(node) ?? this.absent;
  }

  set(node, fact) {
    this.facts.set(node, fact);
    return fact;
  }
}
