import { apartIfMark } from "./extracted.ts";

/** A run of text on a page. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  height: number;
}

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
const isRightToLeft = ({ text }: Piece): boolean => RIGHT_TO_LEFT.test(text.replace(/\p{N}/gu, ""));

/** Many programs draw Arabic and Hebrew from the left. Figures and Latin words within keep their order. */
function inReadingOrder(pieces: Piece[]): Piece[] {
  if (!pieces.some(isRightToLeft)) return pieces;
  const letters = (test: (piece: Piece) => boolean): number =>
    pieces.reduce((sum, piece) => sum + (test(piece) ? piece.text.trim().length : 0), 0);
  const isLeftToRight = (piece: Piece): boolean =>
    !isRightToLeft(piece) && /[\p{L}\p{N}]/u.test(piece.text);
  const backwards = letters(isRightToLeft) >= letters(isLeftToRight);
  const [along, against] = backwards
    ? [isRightToLeft, isLeftToRight]
    : [isLeftToRight, isRightToLeft];
  const all = pieces.toSorted((a, b) => (backwards ? b.x - a.x : a.x - b.x));
  for (let from = 0; from < all.length; from++) {
    if (!against(all[from])) continue;
    let to = from;
    for (let at = from; at < all.length && !along(all[at]); at++) if (against(all[at])) to = at;
    for (const [i, piece] of all.slice(from, to + 1).entries()) all[to - i] = piece;
    from = to;
  }
  return all;
}

/** The pieces of one line as one, which stands where the first does. */
export function lineOf(pieces: Piece[]): Piece | undefined {
  const ordered = inReadingOrder(pieces);
  const first = ordered.find(({ text }) => text.trim());
  if (!first) return;
  let last = first;
  const texts = ordered.map((piece) => {
    const raised = piece.height < 0.9 * last.height && piece.y > last.y + 0.2 * last.height;
    if (piece.text.trim()) last = piece;
    return raised ? apartIfMark(piece.text) : piece.text;
  });
  // Arabic letters come in the shapes that they take within a word.
  const text = texts.join("").replace(/[\ufb1d-\ufefc]+/g, (shapes) => shapes.normalize("NFKC"));
  return { ...first, text: text.trim() };
}

/** A page's lines, with a blank one where a gap or an indent begins a paragraph. */
export function pageText(lines: Piece[]): string {
  const drops = lines.slice(1).map((line, i) => lines[i].y - line.y);
  const usual = drops.filter((drop) => drop > 0).sort((a, b) => a - b)[drops.length >> 2] ?? 0;
  return lines
    .map((line, i) => {
      if (i === 0) return line.text;
      const indent = line.x - lines[i - 1].x;
      const indented =
        indent > 0.7 * line.height &&
        indent < 5 * line.height &&
        /[.!?:”"]$/.test(lines[i - 1].text);
      const apart = drops[i - 1] > 1.35 * usual || indented;
      return `${apart && !lines[i - 1].text.endsWith("-") ? "\n\n" : "\n"}${line.text}`;
    })
    .join("");
}

const LOOSE_HYPHEN = /(?<=(\p{L}{2,40})) [-‐\u00ad](?=\n\f?(\p{Ll}{2,40}))/gu;

/** Justifying may set a hyphen apart from the word that it breaks. The other lines tell it from a dash. */
export function withHyphensClosed(text: string): string {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const loose = count(/ [-‐\u00ad]\n/g);
  if (loose === 0) return text;
  const usesDashes = count(/\p{L} - \p{L}/gu) >= loose;
  const words = new Set(
    text
      .toLowerCase()
      .replace(/\p{L}{1,40} ?[-‐\u00ad]\n\f?\p{L}+/gu, " ")
      .match(/\p{L}+/gu),
  );
  return text.replace(LOOSE_HYPHEN, (hyphen, first: string, second: string) => {
    const [before, after] = [words.has(first.toLowerCase()), words.has(second)];
    const broken =
      words.has(first.toLowerCase() + second) ||
      (usesDashes ? !before && !after : !before || !after);
    return broken ? hyphen.trim() : hyphen;
  });
}
