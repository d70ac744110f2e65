/** For each word of a corpus, its position in a model's vocabulary, or -1. */
export function matchWords(corpusWords: string[], modelWords: string[]): Int32Array {
  const positions = new Map(modelWords.map((word, position) => [word, position]));
  const matched = Int32Array.from(corpusWords, (word) => positions.get(word) ?? -1);
  const claimed = new Set(matched);
  // Texts are read in lower case, while a matrix may have kept capitals.
  const spare = new Map(
    modelWords.flatMap((word, position) =>
      claimed.has(position) ? [] : [[word.toLowerCase(), position] as const],
    ),
  );
  for (let word = 0; word < matched.length && spare.size > 0; word++) {
    if (matched[word] >= 0) continue;
    const lower = corpusWords[word].toLowerCase();
    matched[word] = spare.get(lower) ?? -1;
    spare.delete(lower);
  }
  return matched;
}
