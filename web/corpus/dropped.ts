/**
 * Tells whether a term is one of some words, or a phrase that has one. With `forms`, as `Tokenizing`
 * has them, a word stands for every form in its group.
 */
export function containing(words: string[], forms: string[] = []): (term: string) => boolean {
  const all = new Set(words);
  if (all.size === 0) return () => false;
  for (const group of forms.map((line) => line.split(" ")))
    if (group.some((form) => all.has(form))) for (const form of group) all.add(form);
  const phrases = words.filter((word) => word.includes(" "));
  return (term) =>
    all.has(term) ||
    (term.includes(" ") &&
      (term.split(" ").some((part) => all.has(part)) ||
        phrases.some((phrase) => ` ${term} `.includes(` ${phrase} `))));
}
