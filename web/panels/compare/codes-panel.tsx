import type { JSX } from "preact";
import type { CodeCounts } from "../../../shared/codes.ts";
import type { Project } from "../../../shared/project.ts";
import { formatCount, percent } from "../../base/wording.ts";
import { countCodes } from "../../codes/counts.ts";
import { themeColour } from "../../figures/marks.ts";
import { passes } from "../../state/address/filter.ts";
import { navigate, place } from "../../state/address/url.ts";
import { Swatch } from "../../ui/parts.tsx";

/** The inspector while Compare speaks of codes: the key to their colours. */
export function CodesPanel({ project }: { project: Project }): JSX.Element {
  const { codes, documents: all } = countCodes(project, passes.value) as CodeCounts;
  const { subject } = place.value;
  return (
    <section>
      <h2>Codes</h2>
      <small class="pair">
        <span>share</span>
        <span>count</span>
      </small>
      {codes.map((code, i) => (
        <button
          key={code.name}
          type="button"
          class="row"
          aria-pressed={code.name === subject}
          onClick={() => navigate({ subject: code.name === subject ? null : code.name })}
        >
          <Swatch colour={themeColour(i)} />
          <span class="grow">{code.name}</span>
          <small>
            <span class="pair">
              <b>{percent(code.documents / Math.max(1, all))}</b>
              <span>{formatCount(code.documents)}</span>
            </span>
          </small>
        </button>
      ))}
    </section>
  );
}
