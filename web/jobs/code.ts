import type { Category } from "../../shared/changes.ts";
import type { CodeNotice, Coding } from "../../shared/codes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { hasCounts, type Project } from "../../shared/project.ts";
import { adopted, withOthers } from "../codes/carry.ts";
import { categoriesOf, NO_CODING, withCodebook, withLearned, withLines } from "../codes/coding.ts";
import { requireCodes } from "../codes/columns.ts";
import { staleness } from "../codes/counts.ts";
import type { SheetRows } from "../codes/sheet.ts";
import { SHEET_KINDS, type SheetKind, takeSheet } from "../codes/take.ts";
import { termsOf } from "../codes/terms.ts";
import type { CodesEngine } from "../engine/codes.ts";
import { divide } from "../engine/shares.ts";
import type { TopicsEngine } from "../engine/topics-module.ts";
import { Coder } from "./coder.ts";
import { type Material, materialOf } from "./coding-material.ts";

// Does in one go, for the command line and the API, what the page's Codes do step by step.

type Engine = () => Promise<CodesEngine>;

export interface CodingEdit extends Partial<Record<SheetKind, SheetRows>> {
  /** The codes become these. Another project's come with its answers. */
  codebook?: Category[] | Project;
  /** Lines that guide the topics, and so are in the codebook too. */
  seeds?: Category[];
}

function withCounts(project: Project): Project & { corpus: Corpus } {
  if (hasCounts(project)) return project;
  throw new InputError(
    "This copy lacks its documents' words, so it cannot be coded. Ask for the full file.",
  );
}

/** Gives the terms that no document has, too. */
async function learned(
  engine: Engine,
  material: Material,
  coding: Coding,
): Promise<[Coding, string[]]> {
  const coder = await Coder.of(await engine(), material);
  try {
    const codebook = categoriesOf(coding);
    const absent = codebook.flatMap(({ seeds }) =>
      termsOf(seeds).filter((term) => !coder.finds(term)),
    );
    return [withLearned(coding, coder.learn({ ...coding, codebook })), absent];
  } finally {
    coder.delete();
  }
}

/** Makes the changes, and brings the machine's codes up to date. With nothing to do, the project stays. */
export async function code(
  engine: Engine,
  project: Project,
  asked: CodingEdit = {},
): Promise<{ model: Project; notices: CodeNotice[] }> {
  const { codebook, seeds = [] } = asked;
  const rewritten = codebook !== undefined || seeds.length > 0;
  const edits = rewritten || SHEET_KINDS.some((kind) => asked[kind]);
  if (!edits && !(project.coding?.pending && hasCounts(project)))
    return { model: project, notices: [] };
  const whole = withCounts(project);
  const { corpus } = whole;
  const { documents } = corpus.counts;
  const before = project.coding ?? NO_CODING;
  const notices: CodeNotice[] = [];
  const note = (kind: CodeNotice["code"], names: string[]): unknown =>
    names.length > 0 && notices.push({ code: kind, names });

  let coding = before;
  if (Array.isArray(codebook)) coding = withCodebook(coding, codebook, documents);
  else if (codebook) coding = adopted(coding, corpus, codebook);
  if (seeds.length > 0) coding = withLines(coding, seeds, documents);
  for (const kind of SHEET_KINDS) {
    const taken = asked[kind] && takeSheet(corpus, coding, kind, asked[kind]);
    coding = taken?.coding ?? coding;
    notices.push(...(taken?.notices ?? []));
  }
  const changed = coding.pending;
  if (changed) {
    const [next, absent] = await learned(engine, materialOf({ ...whole, coding }), coding);
    coding = next;
    if (codebook) note("not-found", absent);
    if (before.vectors && !coding.vectors) notices.push({ code: "no-vectors" });
    if (coding.earlier.length > 0)
      notices.push({ code: "earlier-answers", count: coding.earlier.length });
  }
  const named = new Set(
    [...coding.answers, ...coding.earlier].flatMap(({ yes, no }) => [...yes, ...no]),
  );
  note(
    "codes-gone",
    before.codes
      .map(({ name }) => name)
      .filter((name) => named.has(name) && !coding.codes.some((one) => one.name === name)),
  );
  const stale = staleness(corpus, coding);
  const rescored = changed && !asked.checks && coding.check?.answers.length && stale.length === 0;
  notices.push(...stale, ...(rescored ? [{ code: "check-rescored" as const }] : []));
  return { model: { ...project, coding }, notices };
}

async function codeOthers(
  engine: CodesEngine & TopicsEngine,
  project: Project,
  corpus: Corpus,
): Promise<Project> {
  requireCodes(project);
  const material = materialOf(withCounts(project));
  const others = { corpus, shares: await divide(engine, { model: project.fit.model, corpus }) };
  const [coding] = await learned(
    async () => engine,
    { ...material, others },
    project.coding ?? NO_CODING,
  );
  return withOthers(project, others, coding);
}

/** The project as the machine codes it, or some other documents as it would. */
export async function upToDate(
  engine: () => Promise<CodesEngine & TopicsEngine>,
  project: Project,
  others?: Corpus,
): Promise<Project> {
  return others ? codeOthers(await engine(), project, others) : (await code(engine, project)).model;
}
