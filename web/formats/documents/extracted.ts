import type { Fields } from "../records/record.ts";

/** The kinds of text that stand beside a document's own, and are read only on request. */
export const ASIDES = ["footnotes", "comments", "hidden-text", "page-headers"] as const;

export type Aside = (typeof ASIDES)[number];

/** What a document's reader finds. */
export interface Extracted {
  /** With a blank line between paragraphs. */
  text: string;
  asides?: Partial<Record<Aside, string[]>>;
  /** Its title, date and the like, where the file states them. */
  fields?: Fields;
  /** How many of its pages are pictures of text. */
  scanned?: number;
}

/** Sends each piece of text to the body, or to the aside that is open. */
export class Collector {
  private readonly body: string[] = [];
  readonly asides: Partial<Record<Aside, string[]>> = {};

  /** Begins another footnote, comment or the like. */
  begin(aside: Aside): void {
    this.asides[aside] ??= [];
    if (this.asides[aside].at(-1) !== "") this.asides[aside].push("");
  }

  add(text: string, aside?: Aside): void {
    if (!aside) return void this.body.push(text);
    if (!this.asides[aside]) this.begin(aside);
    const all = this.asides[aside] as string[];
    all[all.length - 1] += text;
  }

  finish(): Extracted {
    return { text: this.body.join(""), asides: this.asides };
  }
}

/** A raised number or sign refers to a note, and is no part of the word before it. */
export function apartIfMark(raised: string): string {
  return /^\s*[\d*†‡[]/.test(raised) ? ` ${raised}` : raised;
}
