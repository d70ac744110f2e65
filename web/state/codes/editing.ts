import { computed } from "@preact/signals";
import type { Category } from "../../../shared/changes.ts";
import type { Answer, Code, Coding, Quotation } from "../../../shared/codes.ts";
import type { Corpus } from "../../../shared/corpus.ts";
import type { Project } from "../../../shared/project.ts";
import {
  categoriesOf,
  NO_CODING,
  renamed,
  withAnswers,
  withCodebook,
  withLines,
  withoutVerdict,
} from "../../codes/coding.ts";
import { countCodes } from "../../codes/counts.ts";
import { lineFrom } from "../../codes/from-topic.ts";
import { documentName } from "../../documents/documents.ts";
import { annotated, clashIn, sameName } from "../../editing/annotate.ts";
import { checkCodebook } from "../../editing/codebook.ts";
import { topicsOf } from "../../topics/sources.ts";
import type { Node } from "../../topics/topics.ts";
import { passes } from "../address/filter.ts";
import { NOTHING } from "../address/place.ts";
import { navigate } from "../address/url.ts";
import { clearProblem, report } from "../messages.ts";
import { commit } from "../project/history.ts";
import { explored, project } from "../project/project.ts";
import { learnCodes } from "./follow.ts";

// What the user does to the codes. Each takes one Undo.

export const codingOf = (open: Project): Coding => open.coding ?? NO_CODING;

/** The open project's figures, over the documents that pass the filter. */
export const counts = computed(() => explored.value && countCodes(explored.value, passes.value));

/** Gives whether it was done. `edit` may refuse, by throwing. */
export function recode(
  label: string,
  edit: (coding: Coding, corpus: Corpus) => Coding,
  announce?: string,
): boolean {
  try {
    clearProblem();
    commit(label, (open) => ({ ...open, coding: edit(codingOf(open), open.corpus as Corpus) }), {
      announce,
    });
    learnCodes();
    return true;
  } catch (error) {
    report(error);
    return false;
  }
}

export function showCode(name: string): void {
  const at = project.value?.coding?.codes.findIndex((code) => sameName(code.name, name)) ?? -1;
  navigate({ ...NOTHING, view: "codes", line: at + 1 || null, uncoded: null });
}

/** Each line becomes a code, or gives new words to the one of its name. */
export const writeLines = (label: string, lines: Category[], announce?: string): boolean =>
  recode(
    label,
    (coding, { counts }) => withLines(coding, checkCodebook(lines), counts.documents),
    announce,
  );

/** The codes become exactly these. */
export const writeCodebook = (label: string, codebook: Category[], announce?: string): boolean =>
  recode(label, (coding, { counts }) => withCodebook(coding, codebook, counts.documents), announce);

export function deleteCode({ name }: Code): void {
  const others = categoriesOf(codingOf(project.value as Project)).filter(
    (one) => one.name !== name,
  );
  writeCodebook(`Delete the code ${name}`, others, `Deleted the code ${name}.`);
}

/** A theme that the code guides takes the name too. */
export function renameCode({ name: from }: Code, to: string): void {
  if (!to || to === from) return;
  const open = project.value as Project;
  const topics = topicsOf(open);
  const theme = open.mine?.themes.find(({ id }) => sameName(topics.node(id)?.name ?? "", from));
  const coding = { ...renamed(codingOf(open), from, to), pending: true };
  const clash = coding.codes.filter(({ name }) => sameName(name, to)).length > 1;
  try {
    const fault = clash
      ? `There is a code named “${to}” already.`
      : theme && clashIn(topics, new Map([[theme.id, to]]));
    if (fault) throw new Error(fault);
    checkCodebook([{ name: to, seeds: [] }]);
    clearProblem();
    commit(`Rename the code ${from}`, (now) => ({
      ...annotated(now, theme ? [[theme.id, { name: to }]] : []),
      coding,
    }));
    learnCodes();
  } catch (error) {
    report(error);
  }
}

/** If there is a code of its name already, that one is shown. */
export function codeFromTopic(node: Node): void {
  const open = project.value as Project;
  const line = lineFrom(topicsOf(open), open.corpus as Corpus, node);
  const known = codingOf(open).codes.some(({ name }) => sameName(name, line.name));
  if (known || writeLines(`Make a code from ${node.title.toLowerCase()}`, [line]))
    showCode(line.name);
}

const labelFor = (verb: string, d: number): string =>
  `${verb} ${documentName(project.value?.corpus as Corpus, d)}`;

export function answer(given: Answer): void {
  recode(labelFor("Answer for", given.document), (coding) => withAnswers(coding, [given]));
}

/** Says whether one document has one code. Null leaves that to the machine again. */
export function judge(document: number, name: string, has: boolean | null): void {
  if (has === null)
    recode(labelFor("Withdraw the answer for", document), (coding) =>
      withoutVerdict(coding, document, name),
    );
  else answer({ document, yes: has ? [name] : [], no: has ? [] : [name] });
}

/** A code has one quotation from a document at most. Null takes it away. */
export function quote(name: string, d: number, quotation: Quotation | null): void {
  const quoted = (code: Code): Code => ({
    ...code,
    quotations: code.quotations.filter(({ document }) => document !== d).concat(quotation ?? []),
  });
  recode(labelFor(quotation ? "Quote" : "Drop the quotation of", d), (coding) => ({
    ...coding,
    codes: coding.codes.map((code) => (code.name === name ? quoted(code) : code)),
  }));
}
