import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { amountsOf, columnNamed, groupingsOf, isRating, varies } from "../../analysis/metadata.ts";
import type { Study } from "../../analysis/study.ts";
import { hasCodes, study as listed, ofCodes } from "../../state/address/grouping.ts";
import type { Place } from "../../state/address/place.ts";
import { reading } from "../../state/address/screen.ts";
import { themes } from "../../state/address/selection.ts";
import { navigate, place } from "../../state/address/url.ts";
import { Select } from "../../ui/fields.tsx";
import { useRewind } from "../../ui/rewind.ts";
import { Switch } from "../../ui/switch.tsx";
import { ThemeSlider } from "../explore/level.tsx";
import type { Whole } from "../explore/rows.tsx";
import { Observation } from "./choices.tsx";
import { Differs } from "./contrast.tsx";
import { CrossTable } from "./cross-table.tsx";
import { useLastComparison } from "./last.ts";
import { Rating } from "./outcome.tsx";
import { TopicSearch } from "./search.tsx";
import { GroupLines, Shares, splitsOf } from "./shares.tsx";
import { focused } from "./shown.tsx";
import { Wording } from "./wording.tsx";

interface Question {
  label: string;
  Answer(props: Whole & { study: Study }): JSX.Element;
  /** The columns that it can be asked of, the likeliest first. With none, it is not offered. */
  columns(study: Study): string[];
  /** Its figures have intervals. */
  inferred?: boolean;
}

const namesOf = (all: { name: string }[]): string[] => [...new Set(all.map(({ name }) => name))];
const anyColumn = ({ corpus }: Study): string[] =>
  namesOf([...groupingsOf(corpus), ...corpus.metadata.filter(varies)]);

const QUESTIONS = {
  outcome: {
    label: "What goes with the rating?",
    Answer: Rating,
    columns: ({ corpus }) => namesOf(amountsOf(corpus)),
    inferred: true,
  },
  shares: {
    label: "How much of each, and where?",
    Answer: Shares,
    columns: anyColumn,
    inferred: true,
  },
  two: {
    label: "What differs, other things being equal?",
    Answer: Differs,
    columns: anyColumn,
    inferred: true,
  },
  lines: {
    label: "How did each group change?",
    Answer: GroupLines,
    columns: (study) =>
      namesOf(
        groupingsOf(study.corpus).filter(
          (by) => by.positions && splitsOf({ ...study, by }).length > 0,
        ),
      ),
    inferred: true,
  },
  wording: {
    label: "How does each side put it?",
    Answer: Wording,
    columns: (study) => (study.corpus.counts.words > 0 ? anyColumn(study) : []),
  },
  table: { label: "Cross-table", Answer: CrossTable, columns: anyColumn },
  count: {
    label: "Why this many topics?",
    Answer: TopicSearch,
    columns: (study) => (study.corpus.counts.words > 0 && !reading.value ? anyColumn(study) : []),
  },
} satisfies Record<string, Question>;

type Key = keyof typeof QUESTIONS;

const UNRATED = "What goes with higher values?";

const NO_SIDES = { group: null, versus: null };

/** The question that the address asks, if it can be asked of this column. A rating has its own first. */
export function questionOf(study: Study): Key {
  const { show, group } = place.value;
  const asked = show === "effects" || (!show && group) ? "two" : (show as Key);
  if (QUESTIONS[asked]?.columns(study).includes(study.by.name)) return asked;
  return isRating(study.column) ? "outcome" : "shares";
}

/** Goes to a question, and to another column if this one does not suit it. */
function ask(key: Key, study: Study): void {
  const [columns, { name, positions }] = [QUESTIONS[key].columns(study), study.by];
  const suits = columns.includes(name) && !(key === "lines" && isRating(study.column));
  const other = {
    by: columns[0],
    ...NO_SIDES,
    ...(key === "lines" && !positions && { lines: name }),
  };
  navigate({ show: key, ...(!suits && other) });
}

function SubjectsSwitch({ topics }: Pick<Whole, "topics">): JSX.Element {
  const value = ofCodes.value ? "codes" : (place.value.level ?? "topics");
  const themed = value === "themes" || themes.value.themes.length > 0;
  if (!themed && !hasCodes.value) return <small>Topics</small>;
  return (
    <>
      <Switch
        label="Of"
        value={value}
        choices={{
          topics: "Topics",
          ...(themed && { themes: "Themes" }),
          ...(hasCodes.value && { codes: "Codes" }),
        }}
        onChange={(next) =>
          navigate(
            next === "codes"
              ? { of: next, topic: null }
              : { of: null, level: next === "themes" ? next : null },
          )
        }
      />
      {value === "themes" && <ThemeSlider topics={topics} />}
    </>
  );
}

/** Plain questions about the topics, themes or codes and the documents' columns, with their answers. */
export function MetadataView({ topics, project }: Whole): JSX.Element {
  const study = listed.value;
  const [{ by, corpus }, key] = [study, questionOf(study)];
  const { Answer, columns, inferred }: Question = QUESTIONS[key];
  const box = useRef<HTMLDivElement>(null);
  useRewind(box, [key, by.name, (key === "shares" || key === "lines") && focused().subject?.name]);
  useLastComparison(study, (key === "outcome" || key === "shares" || key === "table") && key);
  const kept = (name: string): Place["show"] => {
    const rating = isRating(columnNamed(corpus, name));
    // The stream graph and the cross-table say little of a rating, unless they are asked for again.
    if (rating && (key === "shares" || key === "table")) return "outcome";
    return place.value.show ?? key;
  };
  return (
    <>
      <nav class="questions" aria-label="Questions">
        {(Object.keys(QUESTIONS) as Key[])
          .filter((one) => QUESTIONS[one].columns(study).length > 0)
          .map((one) => (
            <button
              key={one}
              type="button"
              class="chip"
              aria-pressed={one === key}
              onClick={() => ask(one, study)}
            >
              {one === "outcome" && !corpus.metadata.some(isRating)
                ? UNRATED
                : QUESTIONS[one].label}
            </button>
          ))}
      </nav>
      {key !== "count" && (
        <div class="toolbar">
          <SubjectsSwitch topics={topics} />
          <small>by</small>
          <Select
            label="Metadata column"
            value={by.name}
            choices={columns(study)}
            onChange={(name) => navigate({ by: name, show: kept(name), ...NO_SIDES })}
          />
          {by.time && by.time.periods.length > 1 && (
            <Select
              label="Unit of time"
              value={by.time.period}
              choices={by.time.periods.map((value) => ({ value, label: `per ${value}` }))}
              onChange={(per) => navigate({ per, show: place.value.show ?? key, ...NO_SIDES })}
            />
          )}
        </div>
      )}
      <div ref={box} class="scroll padded answer">
        <Answer topics={topics} project={project} study={study} />
        {inferred && <Observation study={study} />}
      </div>
    </>
  );
}
