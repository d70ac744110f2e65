import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import {
  CHAPTERS,
  FIGURES,
  type FigureName,
  isFigure,
  type Report,
  type Section,
  type SectionKind,
} from "../../../shared/report.ts";
import { countCodes } from "../../codes/counts.ts";
import type { Content } from "../../exports/report/blocks.ts";
import type { Subject } from "../../exports/report/figures.ts";
import { markOf } from "../../exports/report/html.ts";
import { Icon } from "../../ui/icon.tsx";
import { Note } from "../../ui/parts.tsx";
import { Popover } from "../../ui/popover.tsx";
import { addSection, editSection, removeSection, swapSections } from "./edits.ts";
import { EntryEditor } from "./entry.tsx";
import { drawMark, Writable } from "./sheet-parts.tsx";
import { columnsFor, firstWishes, WishChoices } from "./wishes.tsx";

const LABELS = { text: "Your own text", ...CHAPTERS, ...FIGURES };

export function AddMenu({
  subject,
  report,
  at,
}: {
  subject: Subject;
  report: Report;
  at: number;
}): JSX.Element {
  const chapters = (Object.keys(CHAPTERS) as SectionKind[]).filter(
    (kind) =>
      !report.sections.some((one) => one.kind === kind) &&
      (kind !== "codes" || countCodes(subject.brief.explored)),
  );
  const figures = (Object.keys(FIGURES) as FigureName[]).filter(
    (kind) =>
      kind === "tree" ||
      (kind === "map" ? subject.topics.documentShares : columnsFor(subject, kind).length > 0),
  );
  const item = (kind: SectionKind): JSX.Element => (
    <button
      key={kind}
      type="button"
      onClick={() => addSection(at, kind, isFigure(kind) ? firstWishes(subject, kind) : {})}
    >
      {LABELS[kind]}
    </button>
  );
  return (
    <div class="add tool">
      <Popover class="button quiet small" face="+ Add text or a figure" menu>
        {["text" as const, ...chapters].map(item)}
        <small class="divider">Figures</small>
        {figures.map(item)}
      </Popover>
    </div>
  );
}

/** Shows what will be saved, where a part that is left out changes it. */
export function AsSaved({
  subject,
  written,
}: {
  subject: Subject;
  written: string;
}): JSX.Element | null {
  const [sent, setSent] = useState<string | null>(null);
  useEffect(() => {
    // It may search every text, so it waits for a pause in the typing.
    const timer = setTimeout(() => {
      const saved = subject.brief.sent(written);
      setSent(saved === written ? null : saved);
    }, 500);
    return () => clearTimeout(timer);
  }, [subject.brief, written]);
  if (sent === null) return null;
  return (
    <Note warning>
      {sent
        ? `This repeats a part that is left out. It is saved as: ${sent}`
        : "This is left out, with your notes."}
    </Note>
  );
}

interface Props {
  subject: Subject;
  report: Report;
  section: Section;
  content: Content | string;
  /** Of a figure. */
  number: number;
  before?: Section;
  after?: Section;
}

export function SectionEditor({
  subject,
  report,
  section,
  content,
  number,
  before,
  after,
}: Props): JSX.Element {
  const { id, kind, title, text } = section;
  const { grey } = report;
  const [usual, blocks] =
    typeof content === "string" ? [LABELS[kind], null] : [content.title, content.blocks];
  const name = title || usual || "your text";
  const body = useMemo(
    () =>
      blocks?.map((block) =>
        block.kind === "entry" ? (
          <EntryEditor key={JSON.stringify(block.of)} entry={block} subject={subject} grey={grey} />
        ) : (
          drawMark(markOf(block, grey))
        ),
      ),
    [blocks, grey],
  );
  const tool = (label: string, icon: "up" | "down" | "close", act?: () => void): JSX.Element => (
    <button
      type="button"
      class="button quiet small"
      aria-label={`${label}: ${name}`}
      title={label}
      disabled={!act}
      onClick={act}
    >
      <Icon name={icon} />
    </button>
  );
  const findings = (
    <div class={text || kind === "text" || kind === "results" ? "findings" : "findings tool"}>
      <Writable
        long
        label={`Findings: ${name}`}
        value={text}
        placeholder={
          kind === "results" || kind === "text" ? "Write what you found…" : "Write about this…"
        }
        onWrite={(next) => editSection("Write in the report", id, { text: next }, { typing: true })}
      />
      <AsSaved subject={subject} written={text} />
    </div>
  );
  const last = isFigure(kind) || kind === "results";
  return (
    <section class={isFigure(kind) ? "exhibit" : undefined} aria-label={name}>
      <div class="handles tool">
        {tool("Move up", "up", before && (() => swapSections(section, before)))}
        {tool("Move down", "down", after && (() => swapSections(section, after)))}
        {tool("Take out", "close", () => removeSection(id))}
      </div>
      <h2>
        {isFigure(kind) && blocks && <span>Figure {number}.</span>}
        <Writable
          label={`Title: ${usual || "your text"}`}
          value={title}
          usual={Boolean(usual)}
          placeholder={usual || "A heading, if you want one"}
          onWrite={(next) => editSection("Title a section", id, { title: next }, { typing: true })}
        />
      </h2>
      <AsSaved subject={subject} written={title} />
      {isFigure(kind) && <WishChoices subject={subject} section={section} />}
      {!last && findings}
      {body ?? <Note warning>This is not in the saved report. {content as string}</Note>}
      {last && findings}
    </section>
  );
}
