/**
 * Every topic's log-odds in every document, topic by topic: codes[topic * documents + document].
 * Log-odds tell documents apart where their probabilities all round to 1. A code is
 * round(CODE_SCALE * asinh(log-odds)): two bytes, three significant digits, and the same order.
 * An empty document has log-odds 0, since nothing is known of it.
 */
export interface Posteriors {
  documents: number;
  topics: number;
  codes: Int16Array;
  /** Each document's tokens among the model's words. */
  lengths: Uint32Array;
}

export const CODE_SCALE = 3000;

export function logOdds(code: number): number {
  return Math.sinh(code / CODE_SCALE);
}

let table: Float32Array | undefined;

/** Probabilities by code + 32768, for loops over many documents. */
function probabilityTable(): Float32Array {
  table ??= Float32Array.from({ length: 65536 }, (_, i) => 1 / (1 + Math.exp(-logOdds(i - 32768))));
  return table;
}

function probability(code: number): number {
  return probabilityTable()[code + 32768];
}

/** Each unit's probability in a document; null if the document is empty. */
export function probabilitiesOf(
  { documents, topics, codes, lengths }: Posteriors,
  d: number,
): number[] | null {
  if (lengths[d] === 0) return null;
  const row: number[] = [];
  for (let unit = 0; unit < topics; unit++) row.push(probability(codes[unit * documents + d]));
  return row;
}

/** Each unit's mean probability over the documents that are not empty. */
export function prevalenceIn({ documents, topics, codes, lengths }: Posteriors): Float32Array {
  const filled = lengths.filter((length) => length > 0).length || 1;
  return Float32Array.from({ length: topics }, (_, unit) => {
    let total = 0;
    for (let d = 0; d < documents; d++)
      if (lengths[d] > 0) total += probability(codes[unit * documents + d]);
    return total / filled;
  });
}
