/** Reads a stream of bytes in pieces of the reader's choosing. */
export class Cursor {
  private rest: Uint8Array = new Uint8Array(0);
  private readonly chunks: AsyncIterator<Uint8Array>;

  constructor(chunks: AsyncIterable<Uint8Array>) {
    this.chunks = chunks[Symbol.asyncIterator]();
  }

  async more(): Promise<boolean> {
    while (this.rest.length === 0) {
      const next = await this.chunks.next();
      if (next.done) return false;
      this.rest = next.value;
    }
    return true;
  }

  /** Says whether there were enough bytes. */
  async fill(target: Uint8Array): Promise<boolean> {
    for (let at = 0; at < target.length; ) {
      if (this.rest.length === 0 && !(await this.more())) return false;
      const piece = this.rest.subarray(0, target.length - at);
      target.set(piece, at);
      at += piece.length;
      this.rest = this.rest.subarray(piece.length);
    }
    return true;
  }

  /** The text up to a byte, which is passed over; null at the end, or if it is not within `most`. */
  async until(byte: number, most: number): Promise<string | null> {
    const seen: number[] = [];
    while (seen.length <= most && (await this.more())) {
      const end = this.rest.subarray(0, most).indexOf(byte);
      const piece = this.rest.subarray(0, end < 0 ? most : end);
      seen.push(...piece);
      this.rest = this.rest.subarray(piece.length + (end < 0 ? 0 : 1));
      if (end >= 0) return new TextDecoder().decode(Uint8Array.from(seen));
    }
    return null;
  }
}
