import type { Category } from "../../shared/changes.ts";
import type { Answer, Check, Code, Coding, Judgement } from "../../shared/codes.ts";

// What a person does to a coding. Each gives a new one, which the machine has yet to learn from.

export const NO_CODING: Coding = {
  codes: [],
  answers: [],
  earlier: [],
  check: null,
  vectors: false,
  pending: false,
  summary: null,
};

export const categoriesOf = ({ codes }: Coding): Category[] =>
  codes.map(({ name, seeds }) => ({ name, seeds }));

/** Null if the code was not judged. */
export function verdict({ yes, no }: Judgement, name: string): boolean | null {
  return yes.includes(name) || (no.includes(name) ? false : null);
}

/** The documents that were judged for a code, and how. */
export function verdicts(answers: Answer[], name: string): Map<number, boolean> {
  const found = new Map<number, boolean>();
  for (const answer of answers) {
    const said = verdict(answer, name);
    if (said !== null) found.set(answer.document, said);
  }
  return found;
}

/** What is said later of a code replaces what was said before, and the rest stays. */
export function merged(before: Answer[], later: Answer[]): Answer[] {
  const all = new Map(before.map((answer) => [answer.document, answer]));
  for (const answer of later) {
    const { yes = [], no = [] } = all.get(answer.document) ?? {};
    const kept = (name: string): boolean => verdict(answer, name) === null;
    all.set(answer.document, {
      document: answer.document,
      yes: [...yes.filter(kept), ...answer.yes],
      no: [...no.filter(kept), ...answer.no],
    });
  }
  return [...all.values()].filter(({ yes, no }) => yes.length + no.length > 0);
}

/** The codes, with every answer laid over the machine's guess. */
export function obeying(codes: Code[], answers: Answer[]): Code[] {
  return codes.map((code) => {
    const wrong = [...verdicts(answers, code.name)].filter(([d, yes]) => code.has[d] !== +yes);
    if (wrong.length === 0) return code;
    const has = code.has.slice();
    for (const [d, yes] of wrong) has[d] = Number(yes);
    return { ...code, has };
  });
}

export function withAnswers(coding: Coding, given: Answer[]): Coding {
  const answers = merged(coding.answers, given);
  return { ...coding, answers, codes: obeying(coding.codes, given), pending: true };
}

/** Leaves one code of one document to the machine again. */
export function withoutVerdict(coding: Coding, d: number, name: string): Coding {
  const others = (names: string[]): string[] => names.filter((one) => one !== name);
  const answers = coding.answers.map((answer) =>
    answer.document === d
      ? { document: d, yes: others(answer.yes), no: others(answer.no) }
      : answer,
  );
  return { ...coding, answers: merged([], answers), pending: true };
}

/** Whatever was said of a code follows it to its new name. */
export function renamed(coding: Coding, from: string, to: string): Coding {
  if (from === to) return coding;
  const named = <Item extends Category>(item: Item): Item =>
    item.name === from ? { ...item, name: to } : item;
  const judged = <Item extends Judgement>(item: Item): Item => {
    const list = (names: string[]): string[] =>
      names.filter((name) => name !== to).map((name) => (name === from ? to : name));
    return { ...item, yes: list(item.yes), no: list(item.no) };
  };
  const { codes, answers, earlier, check } = coding;
  return {
    ...coding,
    codes: codes.map(named),
    answers: answers.map(judged),
    earlier: earlier.map(judged),
    check: check && {
      ...check,
      answers: check.answers.map(judged),
      second: check.second.map(judged),
      codebook: check.codebook.filter(({ name }) => name !== to).map(named),
    },
  };
}

const sameSeeds = (a: Category, b: Category): boolean =>
  JSON.stringify(a.seeds.toSorted()) === JSON.stringify(b.seeds.toSorted());

/** Whether a check was made under this line of the codebook. */
export const checkedUnder = ({ codebook }: Check, code: Category): boolean =>
  codebook.some((one) => one.name === code.name && sameSeeds(one, code));

/** A new name is an old code's if that one is gone, and differs only in case or had most of its words. */
function renamings({ codes }: Coding, codebook: Category[]): Map<string, string> {
  const among = (all: Category[], { name }: Category): boolean => all.some((c) => c.name === name);
  const found = new Map<string, string>();
  for (const line of codebook.filter((one) => !among(codes, one))) {
    const old = codes.find(({ name, seeds }, i) => {
      if (among(codebook, codes[i]) || found.has(name)) return false;
      const common = seeds.filter((seed) => line.seeds.includes(seed)).length;
      return (
        name.toLowerCase() === line.name.toLowerCase() ||
        2 * common > Math.max(seeds.length, line.seeds.length)
      );
    });
    if (old) found.set(old.name, line.name);
  }
  return found;
}

/** The codes become exactly these. `documents` is how many the corpus has. */
export function withCodebook(coding: Coding, codebook: Category[], documents: number): Coding {
  const next = [...renamings(coding, codebook)].reduce(
    (all, [from, to]) => renamed(all, from, to),
    coding,
  );
  const blank = new Uint8Array(documents);
  const codes = codebook.map(({ name, seeds }): Code => {
    const old = next.codes.find((code) => code.name === name);
    const fresh = { has: blank, chances: blank, forms: [], cues: [], quotations: [] };
    return { ...(old ?? fresh), name, seeds };
  });
  const same =
    codes.length === next.codes.length &&
    codes.every((code, i) => code.name === next.codes[i].name && sameSeeds(code, next.codes[i]));
  return { ...next, codes: obeying(codes, next.answers), pending: next.pending || !same };
}

/** Each line becomes a code, or gives new words to the one of its name. */
export function withLines(coding: Coding, lines: Category[], documents: number): Coding {
  const byName = new Map(
    [...categoriesOf(coding), ...lines].map((one) => [one.name.toLowerCase(), one]),
  );
  return withCodebook(coding, [...byName.values()], documents);
}

/** Adds blind answers to the check, which then stands for their codes as these are now. */
export function withChecks(coding: Coding, given: Answer[], outgrown = false): Coding {
  const { answers = [], second = [], codebook = [] } = coding.check ?? {};
  const judged = categoriesOf(coding).filter(({ name }) => verdicts(given, name).size > 0);
  return {
    ...coding,
    check: {
      ...coding.check,
      answers: merged(answers, given),
      second,
      codebook: [...codebook.filter((old) => !judged.some((c) => c.name === old.name)), ...judged],
      answered: coding.answers.length,
      outgrown,
    },
  };
}

export function withSecondCoder(coding: Coding, given: Answer[]): Coding {
  const check = coding.check ?? (withChecks(coding, []).check as Check);
  return { ...coding, check: { ...check, second: merged(check.second, given) } };
}

/** The part that a person made. The rest follows from it. */
export function handmade({ codes, answers, earlier, check }: Coding): object {
  const written = codes.map(({ name, seeds, quotations }) => ({ name, seeds, quotations }));
  return { written, answers, earlier, check };
}

/** What the machine makes of one code. */
export type Reading = Pick<Code, "has" | "chances" | "forms" | "cues">;

export interface Learned {
  codes: Reading[];
  vectors: boolean;
}

export function withLearned(coding: Coding, { codes, vectors }: Learned): Coding {
  const all = coding.codes.map((code, i) => ({ ...code, ...codes[i] }));
  return { ...coding, codes: all, vectors, pending: false };
}
