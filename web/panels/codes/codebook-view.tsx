import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { CodeCount } from "../../../shared/codes.ts";
import type { Project } from "../../../shared/project.ts";
import { formatCount, percent } from "../../base/wording.ts";
import { describeMiscounts, isUnchecked } from "../../codes/counts.ts";
import type { Place } from "../../state/address/place.ts";
import { reading } from "../../state/address/screen.ts";
import { navigate, place } from "../../state/address/url.ts";
import { codingOf, counts as counted } from "../../state/codes/editing.ts";
import { codable } from "../../state/codes/follow.ts";
import { Note, Progress } from "../../ui/parts.tsx";
import { useRewind } from "../../ui/rewind.ts";
import type { Whole } from "../explore/rows.tsx";
import { CodePane } from "./code-pane.tsx";
import { CodebookTools } from "./codebook-tools.tsx";
import { UncodedPane } from "./uncoded-pane.tsx";

export const mayCode = (project: Project | null): boolean => codable(project) && !reading.value;

function CodeRow({
  count: { name, documents, accuracy },
  all,
  longest,
  rest,
  ...button
}: {
  count: Pick<CodeCount, "name" | "documents" | "accuracy">;
  all: number;
  longest: number;
  rest?: boolean;
  "aria-pressed": boolean;
  onClick(): void;
}): JSX.Element {
  const length = (count: number): string => `${(100 * count) / longest}%`;
  return (
    <button type="button" class={rest ? "code-row rest" : "code-row"} {...button}>
      <span class="grow">{name}</span>
      <b>{formatCount(documents)}</b>
      <small>{percent(documents / Math.max(1, all))}</small>
      <i class="track">
        <i style={{ width: length(documents) }} />
        {accuracy && (
          <i
            class="range"
            style={{ left: length(accuracy.low), width: length(accuracy.high - accuracy.low) }}
          />
        )}
      </i>
    </button>
  );
}

function standing(codes: CodeCount[]): ComponentChildren {
  const open = codes.filter(isUnchecked);
  if (codes.every(({ state }) => state === "answered"))
    return <Note>Every document has been answered, so these counts need no check.</Note>;
  if (open.length === 0)
    return (
      <Note>
        The line over each bar is where the check puts the true count. {describeMiscounts(codes)}
      </Note>
    );
  const stale = open.some(({ state }) => state === "stale");
  const subject =
    open.length === codes.length ? "these counts" : open.map(({ name }) => name).join(", ");
  return (
    <Note warning>
      {stale ? "No up-to-date check stands behind" : "Unchecked: no blind sample stands behind"}{" "}
      {subject}.
    </Note>
  );
}

/** The codes with their counts, and one of them to write and read. */
export function CodebookView({ topics, project }: Whole): JSX.Element {
  const pane = useRef<HTMLDivElement>(null);
  const { codes, pending } = codingOf(project);
  const [counts, editable] = [counted.value, mayCode(project)];
  const at = place.value.uncoded ? -1 : Math.min(place.value.line ?? 1, codes.length) - 1;
  useRewind(pane, [at]);
  const longest = Math.max(
    1,
    counts?.uncoded ?? 0,
    ...(counts?.codes ?? []).map((one) => Math.max(one.documents, one.accuracy?.high ?? 0)),
  );
  const show = (chosen: Place): void => {
    navigate(chosen);
    // On a narrow screen it lies below the list.
    if (pane.current && pane.current.offsetLeft === 0) pane.current.scrollIntoView();
  };
  const scale = { all: counts?.documents ?? 0, longest };
  return (
    <div class="coding">
      <aside class="code-list" aria-label="Codes" aria-busy={pending && codable(project)}>
        <div class="working">
          {pending && codable(project) && <Progress label="Coding" fraction={null} />}
        </div>
        {pending && !codable(project) && (
          <Note warning>
            These counts are not up to date, and cannot be made again here. Save the whole project,
            and open it in Espalier itself.
          </Note>
        )}
        {counts && (
          <div class="rows">
            {counts.codes.map((count, i) => (
              <CodeRow
                key={i}
                count={count}
                {...scale}
                aria-pressed={i === at}
                onClick={() => show({ line: i + 1, uncoded: null })}
              />
            ))}
            <CodeRow
              count={{ name: "No code", documents: counts.uncoded, accuracy: null }}
              rest
              {...scale}
              aria-pressed={at < 0}
              onClick={() => show({ line: null, uncoded: true })}
            />
          </div>
        )}
        {editable && <CodebookTools project={project} />}
        {counts && standing(counts.codes)}
        {editable && counts?.codes.some(({ state }) => state !== "answered") && (
          <small>
            The machine learns all the codes afresh after each answer or new word, so any count may
            move a little.
          </small>
        )}
      </aside>
      <div ref={pane} class="code-pane">
        {counts && at >= 0 ? (
          <CodePane
            key={`${at} of ${codes.length}`}
            {...{ project, counts, editable }}
            code={codes[at]}
            count={counts.codes[at]}
          />
        ) : (
          <UncodedPane {...{ topics, project, counts, editable }} />
        )}
      </div>
    </div>
  );
}
