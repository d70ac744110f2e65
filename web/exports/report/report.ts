import { version } from "../../../package.json";
import type { Flags } from "../../../shared/changes.ts";
import { InputError, isInputError } from "../../../shared/errors.ts";
import type { Project } from "../../../shared/project.ts";
import { CHAPTERS, isFigure, type Report, type Section } from "../../../shared/report.ts";
import type { Themes } from "../../../shared/theme-options.ts";
import { topicsOf } from "../../topics/sources.ts";
import { commandsFor, flag, MODEL } from "../commands.ts";
import { type Block, type Content, paragraphs, type Written } from "./blocks.ts";
import type { Brief } from "./brief.ts";
import {
  codeEntries,
  describeScope,
  nounOf,
  results,
  themeEntries,
  themesOpening,
  topicTable,
} from "./chapters.ts";
import { EXHIBITS, type Subject } from "./figures.ts";
import { CITATIONS, listOf, methodsOf, settingsOf } from "./methods.ts";

// Works out each section of a report, and puts them together with what the user wrote.

export function subjectOf(brief: Brief, themes: Themes | null): Subject {
  const topics = topicsOf(brief.explored);
  return { brief, topics, themes: topics.themes(themes) };
}

function repeating(project: Project, { without, filter, flags }: Brief): Block[] {
  const commands = commandsFor(project);
  if (!commands)
    return paragraphs(
      "text",
      without.length > 0
        ? "The commands that repeat this result, and the list of any edits, name files and words that were to be left out, so they are not given."
        : "No commands can repeat this result exactly: its learning was stopped early, or the record of how its files were read does not go back to the start.",
    );
  const given = Object.entries({ ...filter, ...flags }).flatMap(([name, value]) =>
    value ? flag(name, value as Flags[string]) : [],
  );
  const last = ["espalier export", MODEL, "--as report", ...given, "--out report.html"].join(" ");
  return [
    ...paragraphs(
      "text",
      `These commands learn the same topics with Espalier ${version}, in a folder that holds the same files.${project.coding?.codes.length ? " The codes and their answers are kept in the project's own file." : ""}`,
    ),
    ...paragraphs("commands", [...commands, ...(flags ? [last] : [])].join("\n")),
  ];
}

function methods({ brief, themes }: Subject, { sections }: Report): Block[] {
  const { explored, without } = brief;
  if (!explored.fit)
    return paragraphs(
      "text",
      "This was made from a link, which does not say how its topics were learned.",
    );
  const texts = methodsOf(
    explored,
    brief,
    themes,
    sections.map(({ kind }) => kind),
  );
  const cited = Object.values(CITATIONS).filter(({ short }) =>
    texts.some((text) => text.includes(short)),
  );
  return [
    ...paragraphs(
      "text",
      ...texts,
      without.length > 0 && `Left out of this report: ${listOf(without)}.`,
    ),
    ...paragraphs("heading", "Settings"),
    { kind: "settings", rows: settingsOf(explored) },
    ...paragraphs("heading", "To repeat it"),
    ...repeating(explored, brief),
    ...paragraphs("heading", "References"),
    ...paragraphs("reference", ...cited.map(({ full }) => full).sort()),
  ];
}

function worked(subject: Subject, report: Report, { kind, wishes }: Section): Content {
  const { brief, topics, themes } = subject;
  if (kind === "text") return { title: "", blocks: [] };
  if (isFigure(kind)) return EXHIBITS[kind](subject, wishes);
  const blocks = {
    results: () => results(brief, topics, themes),
    codes: () => codeEntries(brief),
    themes: () => [
      ...themesOpening(brief, topics, themes),
      ...themeEntries(brief, topics, themes, report.quotations),
    ],
    methods: () => methods(subject, report),
    topics: () => [topicTable(topics, themes)],
  }[kind]();
  if (blocks.length === 0) throw new InputError(`There are no ${kind} yet.`);
  return {
    title: kind === "themes" && nounOf(themes) === "topic" ? "Topics" : CHAPTERS[kind],
    blocks,
  };
}

/** A section's content, or else why it can have none. */
export function contentOf(subject: Subject, report: Report, section: Section): Content | string {
  try {
    return worked(subject, report, section);
  } catch (error) {
    if (isInputError(error)) return error.message;
    throw error;
  }
}

/** The report as it is saved. A section that cannot be drawn goes only if the user wrote in it. */
export function writtenOf(
  subject: Subject,
  report: Report,
  contents: (Content | string)[],
): Written {
  const { brief, topics } = subject;
  let figures = 0;
  const sections = report.sections.flatMap(({ kind, title, text }, i): Written["sections"] => {
    const content = contents[i];
    const findings = paragraphs("text", ...brief.sent(text).split("\n"));
    if (typeof content === "string")
      return findings.length > 0 ? [{ kind: "text", title: "", blocks: findings }] : [];
    const name = brief.sent(title).trim() || content.title;
    if (isFigure(kind))
      return [
        { kind, title: `Figure ${++figures}. ${name}`, blocks: content.blocks },
        ...(findings.length > 0 ? [{ kind: "text" as const, title: "", blocks: findings }] : []),
      ];
    const blocks =
      kind === "results" ? [...content.blocks, ...findings] : [...findings, ...content.blocks];
    return name || blocks.length > 0 ? [{ kind, title: name, blocks }] : [];
  });
  return {
    title: brief.sent(report.title).trim() || brief.explored.name,
    scope: describeScope(brief, topics),
    grey: report.grey,
    sections,
  };
}
