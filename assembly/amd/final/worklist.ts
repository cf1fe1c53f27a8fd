// The blocks that a forward analysis has yet to visit, lowest first, so that a loop settles before what follows it.
import { make, Vec } from '../machine/arena';
import { Block, program } from '../machine/program';

@unmanaged
export class Worklist {
  private isDone!: Vec<i32>;
  private lowest!: i32;

  static ofAllBlocks(): Worklist {
    const list = make<Worklist>();
    list.isDone = Vec.zeros<i32>(program.blocks.length);
    return list;
  }

  add(block: Block): void {
    this.isDone[block.id] = 0;
    this.lowest = min(this.lowest, block.id);
  }

  take(): Block | null {
    while (this.lowest < this.isDone.length && this.isDone[this.lowest]) this.lowest++;
    if (this.lowest === this.isDone.length) return null;
    this.isDone[this.lowest] = 1;
    return program.blocks[this.lowest];
  }
}
