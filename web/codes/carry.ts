import type { Answer, Coding, EarlierAnswer } from "../../shared/codes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import type { Project } from "../../shared/project.ts";
import type { Shares } from "../../shared/shares.ts";
import {
  categoriesOf,
  type Learned,
  merged,
  NO_CODING,
  obeying,
  withCodebook,
  withLearned,
} from "./coding.ts";

// Takes a coding to other documents. An id alone proves nothing: next month's file counts from 1 again.

/** A document's text, or a matrix's words, one a line. */
export function contentOf({ texts, counts, vocabulary }: Corpus, d: number): string {
  if (texts) return texts[d];
  const ids = counts.ids.subarray(counts.offsets[d], counts.offsets[d + 1]);
  return Array.from(ids, (id) => vocabulary[id])
    .sort()
    .join("\n");
}

/** Under the same id, a text with this share of its words unchanged was only mended. */
const MENDED = 0.8;

function isMended(a: string, b: string): boolean {
  const [first, second] = [a, b].map(
    (text) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu)),
  );
  const common = [...first].filter((word) => second.has(word)).length;
  return common > 0 && common >= MENDED * Math.max(first.size, second.size);
}

/** Gives each of some documents its row in a corpus, or -1. No row is given twice. */
function rowsIn(corpus: Corpus, wanted: { id: string; text: string }[]): number[] {
  const byId = new Map(corpus.documentIds.map((id, d) => [id, d]));
  const rows = wanted.map(({ id, text }) => {
    const d = byId.get(id) ?? -1;
    const now = d < 0 ? null : contentOf(corpus, d);
    if (now === null || (now !== text && !isMended(now, text))) return -1;
    byId.delete(id);
    return d;
  });
  const free = new Map(
    wanted.filter((_, i) => rows[i] < 0).map(({ text }) => [text, [] as number[]]),
  );
  const taken = new Set(rows);
  for (let d = 0; free.size > 0 && d < corpus.counts.documents; d++)
    if (!taken.has(d)) free.get(contentOf(corpus, d))?.push(d);
  return rows.map((d, i) => (d >= 0 ? d : (free.get(wanted[i].text)?.shift() ?? -1)));
}

function sameDocuments(a: Corpus, b: Corpus): boolean {
  return (
    a === b ||
    (a.counts.documents === b.counts.documents &&
      a.documentIds.every(
        (id, d) => id === b.documentIds[d] && contentOf(a, d) === contentOf(b, d),
      ))
  );
}

/** With the same documents nothing changes. Answers about those that have gone are kept, and teach on. */
export function carried(coding: Coding, from: Corpus | null, to: Corpus): Coding {
  if (from && sameDocuments(from, to)) return coding;
  const { codes, answers, earlier, check } = coding;
  const placed = [
    ...answers,
    ...(check ? [...check.answers, ...check.second] : []),
    ...codes.flatMap(({ quotations }) => quotations),
  ];
  const old = [...new Set(placed.map(({ document }) => document))];
  const identity = (d: number) => ({
    id: from?.documentIds[d] ?? "",
    text: from ? contentOf(from, d) : "",
  });
  const rows = rowsIn(to, [...old.map(identity), ...earlier]);
  const places = new Map(old.map((d, i) => [d, identity(d).text ? rows[i] : -1]));
  const moved = <Item extends { document: number }>(items: Item[]): Item[] =>
    items
      .map((item) => ({ ...item, document: places.get(item.document) as number }))
      .filter(({ document }) => document >= 0);
  const back = earlier.map(
    ({ yes, no }, i): Answer => ({ document: rows[old.length + i], yes, no }),
  );
  const gone = answers
    .filter(({ document }) => places.get(document) === -1)
    .map(({ document, yes, no }): EarlierAnswer => ({ ...identity(document), yes, no }));
  const now = merged(
    back.filter(({ document }) => document >= 0),
    moved(answers),
  );
  const blank = new Uint8Array(to.counts.documents);
  const unchanged = ({ document: d }: { document: number }): boolean =>
    identity(d).text === to.texts?.[places.get(d) as number];
  return {
    codes: obeying(
      codes.map((code) => ({
        ...code,
        has: blank,
        chances: blank,
        quotations: moved(code.quotations.filter(unchanged)),
      })),
      now,
    ),
    answers: now,
    earlier: [
      ...earlier.filter((_, i) => back[i].document < 0),
      ...gone.filter(({ text }) => text),
    ],
    check: check && {
      ...check,
      answers: moved(check.answers),
      second: moved(check.second),
      outgrown: true,
    },
    vectors: coding.vectors,
    pending: true,
    summary: null,
  };
}

/** Takes over another project's codebook, and its answers. Where both have answered, this one's stand. */
export function adopted(coding: Coding, corpus: Corpus, other: Project): Coding {
  if (!other.coding?.codes.length) throw new InputError(`“${other.name}” has no codes.`);
  if (!other.corpus?.counts.words)
    throw new InputError(
      `“${other.name}” is a copy without its codes' words. Ask for the full file.`,
    );
  const theirs = carried(other.coding, other.corpus, corpus);
  const own = withCodebook(coding, categoriesOf(theirs), corpus.counts.documents);
  const answers = merged(theirs.answers, own.answers);
  const earlier = new Map(
    [...theirs.earlier, ...own.earlier].map((one) => [one.id + one.text, one]),
  );
  return {
    ...own,
    codes: obeying(own.codes, answers),
    answers,
    earlier: [...earlier.values()],
    pending: true,
  };
}

/** The project with other documents in place of its own, coded as the machine has read them, and unchecked. */
export function withOthers(
  project: Project,
  others: { corpus: Corpus; shares: Shares },
  learned: Learned,
): Project {
  const { codes } = withLearned(project.coding ?? NO_CODING, learned);
  return {
    ...project,
    ...others,
    posteriors: null,
    fit: { ...project.fit, heldOut: new Uint32Array() },
    coding: {
      ...NO_CODING,
      vectors: learned.vectors,
      codes: codes.map((code) => ({ ...code, quotations: [] })),
    },
  };
}
