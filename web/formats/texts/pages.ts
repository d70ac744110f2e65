// Text that was laid out on pages, with a form feed between them.

/** The lines that head or foot most pages, page numbers among them, as places in the text. */
export function runningLines(text: string): { from: number; to: number }[] {
  const lines: { from: number; to: number; letters: string }[] = [];
  const pages = text.split("\f");
  let start = 0;
  for (const page of pages) {
    const all = [...page.matchAll(/\S[^\n]*/g)];
    for (const [i, { 0: line, index }] of all.entries()) {
      if (all.length <= 4 || (i >= 2 && i < all.length - 2)) continue;
      const from = start + index;
      lines.push({
        from,
        to: from + line.length,
        letters: line.toLowerCase().replace(/\P{L}+/gu, ""),
      });
    }
    start += page.length + 1;
  }
  const uses = new Map<string, number>();
  for (const { letters } of lines) uses.set(letters, (uses.get(letters) ?? 0) + 1);
  // Left and right pages often differ.
  return lines.filter(
    ({ letters }) => (uses.get(letters) as number) >= Math.max(3, 0.4 * pages.length),
  );
}

/** The text without these lines, and with its pages joined where a sentence runs over. */
export function joinPages(text: string, running: { from: number; to: number }[]): string {
  const kept = running.map(({ from }, i) => text.slice(running[i - 1]?.to ?? 0, from));
  const pages = (kept.join("") + text.slice(running.at(-1)?.to ?? 0))
    .split("\f")
    .map((page) => page.trim())
    .filter(Boolean);
  return pages
    .map((page, i) => {
      if (i === 0) return page;
      const runsOn = /^\p{Ll}/u.test(page) || /[\p{Ll},-]$/u.test(pages[i - 1].slice(-1));
      return (runsOn ? "\n" : "\n\n") + page;
    })
    .join("");
}

/** An item of a list, or a speaker's or a field's name. */
const OWN_LINE = /^(?:[•▪◦*–-] |\d{1,2}[.)] |[QA]\. |[[(]?\d\d?:\d\d|\p{Lu}[^:.,]{0,30}:(?:\s|$))/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}。、，]$/u;

/** Joins the lines that end only because the page does. A break after a hyphen stays, for cleaning to judge. */
export function flowed(text: string): string {
  const lines = text.split("\n");
  const lengths = lines.flatMap((line) => line.length || []).sort((a, b) => a - b);
  const full = 0.7 * lengths[Math.floor(0.8 * lengths.length)];
  return lines
    .map((line, i) => {
      const next = lines[i + 1];
      if (next === undefined) return line;
      const wraps =
        line && next && !OWN_LINE.test(next) && (line.length >= full || /^\p{Ll}/u.test(next));
      if (!wraps || /\S[-‐\u00ad¬]$/.test(line.slice(-2))) return `${line}\n`;
      return UNSPACED.test(line.slice(-1)) ? line : `${line} `;
    })
    .join("");
}
