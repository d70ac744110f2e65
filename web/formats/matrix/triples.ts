/** The most digits that surely fit 31 bits. */
const DIGITS = 9;
const BATCH = 1024;

/** A batch of plain lines: three short whole numbers, each after one space or tab but the first. */
export class Triples {
  readonly numbers = new Int32Array(3 * BATCH);
  count = 0;

  /** Stops early at any other kind of line. Gives the place of the first line that it left. */
  read(bytes: Uint8Array, from: number): number {
    const { numbers } = this;
    let done = from;
    let count = 0;
    for (let at = from, i = 0; count < BATCH && at < bytes.length; ) {
      const start = at;
      let value = 0;
      let code = bytes[at++];
      for (; code >= 48 && code <= 57; code = bytes[at++])
        value = (Math.imul(value, 10) + code - 48) | 0;
      if (at === start + 1 || at > start + DIGITS + 1) break;
      numbers[i++] = value;
      if (i < 3 * count + 3) {
        if (code !== 32 && code !== 9) break;
      } else {
        if (code !== 10) break;
        count++;
        done = at;
      }
    }
    this.count = count;
    return done;
  }
}
