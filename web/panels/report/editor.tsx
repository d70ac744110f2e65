import { range } from "d3";
import { Fragment, type JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Exploration } from "../../../shared/project.ts";
import { isFigure, type Report, type Section } from "../../../shared/report.ts";
import { figurePng } from "../../charts/figure.ts";
import { download } from "../../exports/download.ts";
import type { Content } from "../../exports/report/blocks.ts";
import type { Brief } from "../../exports/report/brief.ts";
import { describeScope } from "../../exports/report/chapters.ts";
import type { Subject } from "../../exports/report/figures.ts";
import { EYEBROW, reportPage } from "../../exports/report/html.ts";
import { contentOf, subjectOf, writtenOf } from "../../exports/report/report.ts";
import { COLOURS, SHEET_STYLE } from "../../exports/report/style.ts";
import { picturesOf } from "../../exports/report/svg.ts";
import { describeBytes } from "../../jobs/estimate.ts";
import { briefFor } from "../../jobs/report.ts";
import { filter } from "../../state/address/filter.ts";
import { attempt, confirmThat } from "../../state/messages.ts";
import { hasInline, singleFile } from "../../state/packaging.ts";
import * as current from "../../state/project/project.ts";
import { sending } from "../../state/storage/sending.ts";
import { fileWorker, measurer } from "../../state/workers.ts";
import { Checkbox, Field, Select } from "../../ui/fields.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Empty } from "../../ui/parts.tsx";
import { Popover } from "../../ui/popover.tsx";
import { HistoryButtons } from "../history-buttons.tsx";
import { PartChoices } from "../share/parts.tsx";
import { Stored } from "../top.tsx";
import { editReport, reportIn } from "./edits.ts";
import { leaveReport } from "./open.ts";
import { AddMenu, AsSaved, SectionEditor } from "./section.tsx";
import { Writable } from "./sheet-parts.tsx";

/** A shared page goes without the library. */
const WRITES_WORD = !singleFile || hasInline("reader");

/** The sheet has the saved report's own rules, and its colours whichever look the page has. */
function useSheetStyle(): void {
  useLayoutEffect(() => {
    const sheet = new CSSStyleSheet();
    const colours = Object.entries(COLOURS).map(([name, colour]) => `--${name}:${colour};`);
    sheet.replaceSync(`${SHEET_STYLE} .sheet { ${colours.join("")} }`);
    document.adoptedStyleSheets = [sheet];
    return () => {
      document.adoptedStyleSheets = [];
    };
  }, []);
}

/** The last brief that was made, and whether it is of the project as it is now. Writing makes no new one. */
function useBrief(
  explored: Exploration,
  mapped: boolean,
): { brief?: Brief | string; fresh: boolean } {
  const { report: _, id: __, ...rest } = explored;
  const parts = Object.entries(rest)
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, part]) => part);
  const { without, names } = sending.value;
  const asked = useMemo(
    () => ({ filter: filter.value, without, names, mapped }),
    [JSON.stringify([filter.value, without, names]), mapped, ...parts],
  );
  const [made, setMade] = useState<{ asked: object | null; brief: Brief | string }>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const make = (withMap: boolean): Promise<void> =>
      briefFor(measurer({ signal }), explored, { ...asked, mapped: withMap }, { signal })
        .catch(({ message }: Error) => message)
        .then((brief) => {
          const whole = withMap === mapped;
          if (!signal.aborted)
            setMade((last) =>
              last?.asked === asked ? last : { asked: whole ? asked : null, brief },
            );
        });
    // The map can take seconds, and the rest does not wait for it.
    const slow = mapped ? setTimeout(() => make(false), 300) : undefined;
    make(mapped).finally(() => clearTimeout(slow));
    return () => controller.abort();
  }, [asked]);
  return { brief: made?.brief, fresh: made?.asked === asked };
}

/** A section is worked out again only when something that it is drawn from has changed. */
function useContents(subject: Subject | null, report: Report): (Content | string)[] {
  const known = useMemo(() => new Map<string, Content | string>(), [subject]);
  const keyOf = ({ kind, wishes }: Section): string =>
    JSON.stringify([
      kind,
      wishes,
      kind === "themes" && report.quotations,
      kind === "methods" && report.sections.map((one) => one.kind),
    ]);
  return (subject ? report.sections : []).map((section) => {
    const content = known.get(keyOf(section)) ?? contentOf(subject as Subject, report, section);
    known.set(keyOf(section), content);
    return content;
  });
}

function Options({ explored, report }: { explored: Exploration; report: Report }): JSX.Element {
  const { all, hasOwn } = current.topics.value as Subject["topics"];
  const counts = range(2, all.length + 1).map((count) => ({
    value: String(count),
    label: count < all.length ? String(count) : "None: every topic by itself",
  }));
  return (
    <Popover class="button" face="Options">
      <div class="report-options">
        <Field label="Themes">
          {(id) => (
            <Select
              id={id}
              value={report.themes ? String(Math.min(report.themes, all.length)) : ""}
              choices={[
                { value: "", label: hasOwn ? "Your own" : "As they were found" },
                ...counts,
              ]}
              onChange={(value) =>
                editReport("Choose the report's themes", () => ({ themes: Number(value) || null }))
              }
            />
          )}
        </Field>
        <Checkbox
          checked={!report.grey}
          onChange={(on) => editReport("Change the report's colour", () => ({ grey: !on }))}
        >
          In colour
        </Checkbox>
        <h3>What it may hold</h3>
        <PartChoices saved={{ ...explored, report }} />
      </div>
    </Popover>
  );
}

function Sheet({
  subject,
  report,
  contents,
}: {
  subject: Subject;
  report: Report;
  contents: (Content | string)[];
}): JSX.Element {
  const { brief, topics } = subject;
  const scope = describeScope(brief, topics);
  // The place for codes waits unseen until there are some.
  const shown = report.sections.filter(
    ({ kind }, i) => kind !== "codes" || typeof contents[i] !== "string",
  );
  const figures = report.sections.filter(
    ({ kind }, i) => isFigure(kind) && typeof contents[i] !== "string",
  );
  return (
    <div class="sheet">
      <small>{EYEBROW}</small>
      <h1>
        <Writable
          usual
          label="Title of the report"
          value={report.title}
          placeholder={brief.explored.name}
          onWrite={(title) => editReport("Title the report", () => ({ title }), { typing: true })}
        />
      </h1>
      <AsSaved subject={subject} written={report.title} />
      {scope && <p>{scope}</p>}
      <AddMenu subject={subject} report={report} at={0} />
      {shown.map((section, i) => {
        const at = report.sections.indexOf(section);
        return (
          <Fragment key={section.id}>
            <SectionEditor
              subject={subject}
              report={report}
              section={section}
              content={contents[at]}
              number={figures.indexOf(section) + 1}
              before={shown[i - 1]}
              after={shown[i + 1]}
            />
            <AddMenu subject={subject} report={report} at={at + 1} />
          </Fragment>
        );
      })}
    </div>
  );
}

/** The report as it will be saved, to be edited where it stands. */
export function ReportEditor(): JSX.Element {
  const explored = current.explored.value as Exploration;
  const report = reportIn(explored);
  useSheetStyle();
  const { brief, fresh } = useBrief(
    explored,
    report.sections.some(({ kind }) => kind === "map"),
  );
  const subject = useMemo(
    () => (typeof brief === "object" ? subjectOf(brief, report.themes) : null),
    [brief, report.themes],
  );
  const contents = useContents(subject, report);
  const save = async (extension: "html" | "docx"): Promise<void> => {
    const written = writtenOf(subject as Subject, report, contents);
    const file = await attempt("Writing the report", async () =>
      extension === "html"
        ? reportPage(written)
        : fileWorker.run("word", { written, pictures: await picturesOf(written, figurePng) }),
    );
    if (!file) return;
    download(file, report.title ? written.title : `${written.title} report`, extension);
    confirmThat(`Saved a report of ${describeBytes(file.size)}.`);
  };
  const ready = fresh && subject !== null;
  return (
    <main class="workspace report">
      <header class="top">
        <button type="button" class="button quiet" onClick={leaveReport}>
          <Icon name="back" /> Back
        </button>
        <small class="grow">Type over any title, and write where you like.</small>
        <Stored />
        <HistoryButtons />
        <Options explored={explored} report={report} />
        <button type="button" class="button" disabled={!ready} onClick={() => save("html")}>
          Save to print
        </button>
        {WRITES_WORD && (
          <button
            type="button"
            class="button primary"
            disabled={!ready}
            onClick={() => save("docx")}
          >
            Save for Word
          </button>
        )}
      </header>
      <div class="scroll" aria-busy={!fresh}>
        {subject ? (
          <Sheet subject={subject} report={report} contents={contents} />
        ) : (
          brief && <Empty title="There is nothing to report">{brief as string}</Empty>
        )}
      </div>
    </main>
  );
}
