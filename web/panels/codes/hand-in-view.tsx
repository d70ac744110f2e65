import type { JSX } from "preact";
import type { CodeCounts } from "../../../shared/codes.ts";
import type { Project } from "../../../shared/project.ts";
import { plural } from "../../base/wording.ts";
import { categoriesOf } from "../../codes/coding.ts";
import { countCodes, describeCount } from "../../codes/counts.ts";
import { codingMethods } from "../../codes/methods.ts";
import { filtered } from "../../documents/subset.ts";
import { codebookText } from "../../editing/codebook.ts";
import { download } from "../../exports/download.ts";
import { filter } from "../../state/address/filter.ts";
import { place } from "../../state/address/url.ts";
import { codingOf, counts as counted } from "../../state/codes/editing.ts";
import { codeOthers, importSheet, others, saveCoded } from "../../state/codes/files.ts";
import { FileButton } from "../../ui/files.tsx";
import { Note } from "../../ui/parts.tsx";
import type { Whole } from "../explore/rows.tsx";
import { openReport } from "../report/open.ts";

function SaveButtons({ of, disabled }: { of(): Project; disabled?: boolean }): JSX.Element {
  return (
    <>
      {(["xlsx", "csv"] as const).map((kind) => (
        <button
          key={kind}
          type="button"
          class={kind === "xlsx" ? "button primary" : "button"}
          disabled={disabled}
          onClick={() => saveCoded(of(), kind)}
        >
          {kind === "xlsx" ? "Save a workbook" : "Save as CSV"}
        </button>
      ))}
    </>
  );
}

function Others({ project }: { project: Project }): JSX.Element | null {
  if (!others.value) return null;
  const { coded, notices } = others.value;
  const both = [project, coded].map((one) => countCodes(one) as CodeCounts);
  return (
    <section aria-label={coded.name}>
      {notices.map((notice) => (
        <Note key={notice}>{notice}</Note>
      ))}
      <div class="across">
        <table class="code-figures">
          <thead>
            <tr>
              <th>Code</th>
              <th>{project.name}</th>
              <th>
                {coded.name} <em class="badge warning">unchecked</em>
              </th>
            </tr>
          </thead>
          <tbody>
            {both[0].codes.map(({ name }, i) => (
              <tr key={name}>
                <th>{name}</th>
                {both.map((all, side) => (
                  <td key={side}>{describeCount(all.codes[i], all)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="buttons">
        <SaveButtons of={() => coded} />
      </div>
    </section>
  );
}

export function HandInView({ project }: Whole): JSX.Element {
  const coding = codingOf(project);
  const counts = counted.value as CodeCounts;
  const some = (): Project => ({
    ...filtered(project, place.value),
    name: filter.value ? `${project.name} filtered` : project.name,
  });
  const quotations = coding.codes.flatMap((code) => code.quotations).length;
  const saveCodebook = (): void =>
    download(new Blob([codebookText(categoriesOf(coding))]), `${project.name} codebook`, "txt");
  return (
    <div class="scroll padded narrow handing">
      <section>
        <h2>The coded documents</h2>
        <p class="muted">
          A row for each of the {plural(counts.documents, "document")}
          {filter.value && " that pass the filter"}, with its text, its metadata and a column of 0
          and 1 for each code. To correct it in Excel, change a cell or put 1 under “reviewed”, and
          drop the file here. Espalier learns from the cells that you changed and the rows that you
          marked, and ignores the rest.
        </p>
        <div class="buttons">
          <SaveButtons of={some} disabled={coding.pending} />
          <FileButton
            class="button quiet"
            name="answers"
            onFiles={(files) => importSheet("answers", files)}
          >
            Take a corrected sheet…
          </FileButton>
        </div>
      </section>
      <section>
        <h2>The report</h2>
        <p class="muted">
          It has each code's count, and{" "}
          {quotations > 0
            ? `the ${plural(quotations, "quotation")} that you picked`
            : "the quotations that you pick with Quote, under Codebook"}
          . Its methods say:
        </p>
        <blockquote>{codingMethods(project).join(" ")}</blockquote>
        <div class="buttons">
          <button type="button" class="button" onClick={() => openReport()}>
            Open the report
          </button>
          <button type="button" class="button quiet" onClick={saveCodebook}>
            Save the codebook
          </button>
        </div>
      </section>
      <section>
        <h2>The next batch</h2>
        <p class="muted">
          Code another file by this codebook and all that it has learned. This project stays as it
          is. To correct and check the new file too, start a new project from it. That project's
          Codebook will then offer to take these codes.
        </p>
        <div class="buttons">
          <FileButton name="others" onFiles={codeOthers}>
            Code another file…
          </FileButton>
        </div>
        <Others project={project} />
      </section>
    </div>
  );
}
