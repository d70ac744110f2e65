import type { Coding } from "../../shared/codes.ts";

/** The coding of some of a corpus's documents. Nothing of the others is left in it. */
export function codingWith(coding: Coding, rows: number[]): Coding {
  const places = new Map(rows.map((d, i) => [d, i]));
  const pick = (all: Uint8Array): Uint8Array => Uint8Array.from(rows, (d) => all[d]);
  const moved = <Item extends { document: number }>(items: Item[]): Item[] =>
    items.flatMap((item) => {
      const document = places.get(item.document);
      return document === undefined ? [] : [{ ...item, document }];
    });
  const { codes, answers, check } = coding;
  return {
    ...coding,
    codes: codes.map((code) => ({
      ...code,
      has: pick(code.has),
      chances: pick(code.chances),
      quotations: moved(code.quotations),
    })),
    answers: moved(answers),
    earlier: [],
    check: check && { ...check, answers: moved(check.answers), second: moved(check.second) },
  };
}
