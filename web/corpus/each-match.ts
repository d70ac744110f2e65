/**
 * Visits the matches of a global pattern, none of which may be empty. `matchAll` would first copy
 * the pattern, which takes longer than searching a short text.
 */
export function eachMatch(
  text: string,
  pattern: RegExp,
  visit: (found: string, index: number) => void,
): void {
  for (let from = 0; from < text.length; ) {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (!match) return;
    from = pattern.lastIndex;
    visit(match[0], match.index);
  }
}
