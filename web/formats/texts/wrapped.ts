// Prose wrapped at a fixed width, whose lines are not texts.

const ENDS_SENTENCE = /[.!?:。…]["”’')]?$/;
const indentOf = (line: string): number => line.search(/\S/);

/** The width that few lines pass. */
function widthOf(full: string[]): number {
  return (
    full.map((line) => line.trimEnd().length).sort((a, b) => a - b)[
      Math.floor(0.95 * (full.length - 1))
    ] ?? 0
  );
}

export function looksWrapped(lines: string[]): boolean {
  const full = lines.filter((line) => line.trim());
  const breaks = lines.filter((line, i) => i > 0 && !line.trim() && lines[i - 1].trim()).length;
  const unfinished = full.filter(
    (line) => line.length > 50 && line.length < 100 && !/[.!?]\s*$/.test(line),
  );
  if (
    breaks >= 3 &&
    full.length > breaks * 2.5 &&
    full.length < breaks * 30 &&
    unfinished.length > full.length / 2
  )
    return true;
  // Without blank lines, it shows in full lines whose sentences run on into the next.
  const width = widthOf(full);
  const runOn = full.filter(
    (line, i) =>
      line.length > 0.75 * width &&
      !ENDS_SENTENCE.test(line.trimEnd()) &&
      /^\s*\p{Ll}/u.test(full[i + 1] ?? ""),
  );
  const sentences = full.filter((line) => /\p{Ll}[.!?] +\p{Lu}/u.test(line));
  return (
    full.length >= 8 &&
    width >= 40 &&
    width <= 135 &&
    runOn.length > 0.4 * full.length &&
    sentences.length > 0.08 * full.length &&
    !full.some((line) => /\S\t/.test(line))
  );
}

/** Paragraphs are parted by blank lines or, where those are rare, by an indent or a short last line. */
export function paragraphsOf(lines: string[], blankLinesOnly: boolean): string[][] {
  const full = lines.filter((line) => line.trim());
  const width = widthOf(full);
  const breaks = lines.filter((line, i) => i > 0 && !line.trim() && lines[i - 1].trim()).length;
  const margin = full.map(indentOf).sort((a, b) => a - b)[full.length >> 2];
  const indents = full.filter((line) => indentOf(line) > margin).length;
  const spaced =
    blankLinesOnly || (breaks * 30 > full.length && indents < 3 * breaks) || width > 135;
  const begins = (line: string, last: string): boolean => {
    if (spaced) return false;
    if (indents * 50 > full.length)
      return (
        indentOf(line) > margin && (indentOf(last) <= margin || ENDS_SENTENCE.test(last.trimEnd()))
      );
    // The next word would have fitted.
    return (
      ENDS_SENTENCE.test(last.trimEnd()) &&
      last.trimEnd().length + line.trim().search(/\s|$/) + 1 < 0.9 * width
    );
  };
  const paragraphs: string[][] = [];
  for (const [i, line] of lines.entries()) {
    if (!line.trim()) continue;
    if (!lines[i - 1]?.trim() || begins(line, lines[i - 1])) paragraphs.push([]);
    paragraphs.at(-1)?.push(line.trim());
  }
  return paragraphs;
}
