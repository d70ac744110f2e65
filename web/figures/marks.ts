import { xmlSafe } from "../base/wording.ts";

// Figures and pages as plain data, so that the same ones are drawn on the page and written under Node.

export interface Mark {
  tag: string;
  attributes: Record<string, string | number | undefined>;
  /** A string is always text, and never markup. */
  children: (Mark | string)[];
  onSelect?: () => void;
}

export type Content = Mark | string | false | null | undefined | Content[];

export function mark(
  tag: string,
  attributes: Mark["attributes"] = {},
  ...content: Content[]
): Mark {
  const flat = (item: Content): Mark["children"] =>
    Array.isArray(item) ? item.flatMap(flat) : item ? [item] : [];
  const rounded = Object.entries(attributes).map(([name, value]) => [
    name,
    typeof value === "number" ? Math.round(100 * value) / 100 : value,
  ]);
  return { tag, attributes: Object.fromEntries(rounded), children: flat(content) };
}

/** A mark that names itself under the pointer, and may be clicked. */
export function live(shape: Mark, about: string, onSelect?: () => void): Mark {
  return { ...shape, children: [mark("title", {}, about), ...shape.children], onSelect };
}

export interface Figure {
  /** For a screen reader. */
  label: string;
  height: number;
  marks: Mark[];
  /** Each mark has its name beside it, so without colour they need no greys to tell them apart. */
  named?: boolean;
}

const EMPTY_TAGS = ["meta", "br"];

export function markup(item: Mark | string): string {
  if (typeof item === "string")
    return xmlSafe(item).replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
  const attributes = Object.entries(item.attributes).map(([name, value]) =>
    value === undefined ? "" : ` ${name}="${markup(String(value))}"`,
  );
  const start = `<${item.tag}${attributes.join("")}>`;
  return EMPTY_TAGS.includes(item.tag)
    ? start
    : `${start}${item.children.map(markup).join("")}</${item.tag}>`;
}

const WIDTHS: [RegExp, number][] = [
  [/[ ,.;:'!|Iijlftr()-]/, 4.2],
  [/[mwMW%\u2e80-\u{10ffff}]/u, 11.6],
  [/[A-Z]/, 8.8],
];

const widths = new Map<string, number>();

function widthOf(char: string): number {
  if (!widths.has(char))
    widths.set(char, WIDTHS.find(([letters]) => letters.test(char))?.[1] ?? 7.5);
  return widths.get(char) as number;
}

/** The width of a text in a wide font, since the reader's is not known. */
export function roughWidth(text: string, size = 12): number {
  let width = 0;
  for (const char of text) width += widthOf(char);
  return (width * size) / 12;
}

/** Bold letters are so much wider. */
export const BOLD = 1.12;

/** The whole of a text, in lines of at most this width. A word that is wider is broken. */
export function wrapped(text: string, width: number, size = 12): string[] {
  const lines = [""];
  for (const word of text.trim().split(/\s+/)) {
    const pieces = roughWidth(word, size) > width ? Array.from(word) : [word];
    for (const [i, piece] of pieces.entries()) {
      const last = lines[lines.length - 1];
      const longer = last + (last && i === 0 ? " " : "") + piece;
      if (last && roughWidth(longer, size) > width) lines.push(piece);
      else lines[lines.length - 1] = longer;
    }
  }
  return lines;
}

/** A name in the parts that may be left off its end. One that the user gave is a single part. */
export const phrasesOf = ({ given, name }: { given: string; name: string }): string[] =>
  given ? [given] : name.split(", ");

/** As many phrases as fit a width, and at least one. */
export function shortened(phrases: string[], width: number, size = 12): string {
  const whole = phrases.join(", ");
  return phrases.length > 1 && roughWidth(whole, size) > width
    ? shortened(phrases.slice(0, -1), width, size)
    : whole;
}

export function clipped(text: string, width: number): string {
  if (roughWidth(text) <= width) return text;
  const letters = Array.from(text).slice(0, width / 4);
  while (letters.length > 1 && roughWidth(letters.join("")) > width - 11) letters.pop();
  // A list of words loses its last whole, and not by halves.
  return `${letters.join("").replace(/(,[^,]*| +)$/, "")}…`;
}

/** How many colours base.css has for themes. */
const COLOURS = 20;

export function themeColour(hue: number): string {
  return hue < 0 ? "var(--edge)" : `var(--theme-${hue % COLOURS})`;
}

export const text = (x: number, y: number, words: string, more: Mark["attributes"] = {}): Mark =>
  mark("text", { x, y, ...more }, words);

export const SERIF = '"Iowan Old Style", Charter, "Bitstream Charter", Georgia, serif';
export const MUTED = { class: "muted" };
export const END = { "text-anchor": "end" };
export const MIDDLE = { "text-anchor": "middle" };

export const gridLine = (d: string, colour = "var(--line)"): Mark =>
  mark("path", { d, fill: "none", stroke: colour });
