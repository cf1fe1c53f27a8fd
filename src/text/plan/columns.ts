/** Zeroed columns with a row for each node, cut from one buffer: for a small shader, allocating is most of their cost. */
export class Columns {
  private readonly buffer: ArrayBuffer;
  private readonly rows: number;
  private used = 0;

  constructor(nodeCount: number, bytesPerRow: number) {
    // A multiple of four keeps every column aligned.
    this.rows = (nodeCount + 4) & ~3;
    this.buffer = new ArrayBuffer(this.rows * bytesPerRow);
  }

  words(): Int32Array {
    return new Int32Array(this.buffer, this.take(4), this.rows);
  }

  bytes(): Uint8Array {
    return new Uint8Array(this.buffer, this.take(1), this.rows);
  }

  private take(width: number): number {
    this.used += width * this.rows;
    return this.used - width * this.rows;
  }
}
