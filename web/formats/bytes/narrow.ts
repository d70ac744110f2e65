const FEED = 10;
/** A shorter stretch of ASCII is not worth a string of its own. */
const SHORTEST = 128;

const ascii = new TextDecoder();
let room = new Uint8Array(0);

/** The place of the first byte beyond ASCII from `from` on, or else the length. */
function nextWide(view: DataView, from: number): number {
  const size = view.byteLength;
  let at = from;
  while (
    at + 8 <= size &&
    ((view.getInt32(at, true) | view.getInt32(at + 4, true)) & 0x80808080) === 0
  )
    at += 8;
  while (at < size && view.getInt8(at) >= 0) at++;
  return at;
}

/** Where the runs of lines that are not all ASCII begin and end. */
function wideLines(bytes: Uint8Array): [from: number, to: number][] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const runs: [number, number][] = [];
  for (let at = nextWide(view, 0); at < bytes.length; ) {
    const from = bytes.lastIndexOf(FEED, at) + 1;
    const to = bytes.indexOf(FEED, at) + 1 || bytes.length;
    const last = runs.at(-1);
    if (last && from - last[1] < SHORTEST) last[1] = to;
    else runs.push([from, to]);
    at = nextWide(view, to);
  }
  return runs;
}

/**
 * Decodes UTF-8 in pieces that are cut after line feeds. One curly quotation mark doubles the size
 * of a string, and of every slice of it, and slows all work on them; so it is kept to its own line.
 */
export function narrowPieces(bytes: Uint8Array, decoder: TextDecoder): string[] {
  const runs = wideLines(bytes);
  const wide = runs.reduce((sum, [from, to]) => sum + to - from, 0);
  if (wide === 0 || wide > bytes.length / 2) return [decoder.decode(bytes)];
  // Slices of one large string, unlike many small ones, are never moved by the garbage collector.
  if (room.length < bytes.length) room = new Uint8Array(bytes.length);
  const blanked = room.subarray(0, bytes.length);
  blanked.set(bytes);
  for (const [from, to] of runs) blanked.fill(0, from, to);
  const narrow = ascii.decode(blanked);
  const pieces: string[] = [];
  let done = 0;
  for (const [from, to] of runs) {
    pieces.push(narrow.slice(done, from), decoder.decode(bytes.subarray(from, to)));
    done = to;
  }
  return [...pieces, narrow.slice(done)];
}
