import { greatest } from "d3";
import type { JSX } from "preact";
import type { Corpus } from "../../../shared/corpus.ts";
import type { FigureName, Section, Wishes } from "../../../shared/report.ts";
import { groupingFor, groupingsOf, isRating, numbersIn } from "../../analysis/metadata.ts";
import { codeColumns } from "../../codes/columns.ts";
import type { Subject } from "../../exports/report/figures.ts";
import { chosenGrouping, cluster, study } from "../../state/address/grouping.ts";
import { place } from "../../state/address/url.ts";
import { Select } from "../../ui/fields.tsx";
import { choicesIn, sidesOf } from "../compare/choices.tsx";
import { editSection } from "./edits.ts";

// What a figure is drawn of, chosen beside it.

const corpusIn = ({ brief: { explored }, topics }: Subject): Corpus | null =>
  (topics.documentShares && explored.fit && explored.corpus) || null;

/** The columns that a figure can be of. */
export function columnsFor(subject: Subject, kind: FigureName): string[] {
  const corpus = corpusIn(subject);
  if (!corpus) return [];
  const charted = groupingsOf(corpus);
  if (kind !== "outcome" && kind !== "ranking") return charted.map(({ name }) => name);
  const numbers = corpus.metadata.filter(
    (column) =>
      numbersIn(column) && charted.some(({ name, time }) => name === column.name && !time),
  );
  return [...numbers.filter(isRating), ...numbers.filter((one) => !isRating(one))].map(
    ({ name }) => name,
  );
}

function largestGroup(corpus: Corpus, column: string): string {
  const { of, labels } = groupingFor(corpus, { column });
  const sizes = labels.map(() => 0);
  for (const group of of) if (group >= 0) sizes[group]++;
  return labels[greatest(sizes.keys(), (group) => sizes[group]) ?? 0];
}

/** A new figure starts from what the user last looked at. */
export function firstWishes(subject: Subject, kind: FigureName): Wishes {
  if (kind === "tree" || kind === "map") return {};
  const { by, adjust, lines, level, of, topic, subject: code } = place.value;
  const [columns, looked] = [columnsFor(subject, kind), chosenGrouping.value];
  const column = columns.find((name) => name === looked?.name) ?? columns[0];
  const same = column === looked?.name ? looked : null;
  const codes = of || !by ? codeColumns(subject.brief.explored) : [];
  const node = subject.topics.node(topic) ?? subject.themes.nodes[0];
  const sides = (): Wishes =>
    same
      ? sidesOf(same, choicesIn(study.value))
      : { group: largestGroup(corpusIn(subject) as Corpus, column) };
  return {
    column,
    per: same?.time?.period,
    cluster: cluster.value,
    level: codes.length > 0 ? "codes" : (level ?? "topics"),
    ...(kind === "topic" &&
      (codes.length > 0
        ? { code: (codes.find(({ name }) => name === code) ?? codes[0]).name }
        : { topic: node.id })),
    ...(kind === "topic" && same?.positions && { by: lines }),
    ...(kind === "contrast" && sides()),
    ...((kind === "contrast" || kind === "effects") && same && { adjust }),
  };
}

type Choices = Parameters<typeof Select>[0]["choices"];

function Choice(props: {
  label: string;
  value?: string | null;
  choices: Choices;
  onChange(value: string): void;
}): JSX.Element {
  const { label, choices, onChange } = props;
  const value = props.value ?? "";
  const known = choices.some((one) => (typeof one === "string" ? one : one.value) === value);
  return (
    <span>
      <small aria-hidden="true">{label}</small>
      <Select
        label={label}
        value={value}
        choices={known ? choices : [{ value, label: value.replace("..", " to ") }, ...choices]}
        onChange={onChange}
      />
    </span>
  );
}

const none = (label: string): Choices[0] => ({ value: "", label });

export function WishChoices({
  subject,
  section,
}: {
  subject: Subject;
  section: Section;
}): JSX.Element | null {
  const { id, wishes } = section;
  const kind = section.kind as FigureName;
  const [corpus, columns] = [corpusIn(subject), columnsFor(subject, kind)];
  if (!corpus || columns.length === 0 || kind === "tree" || kind === "map") return null;
  const { topics, themes, brief } = subject;
  const wish = (change: Wishes): void =>
    editSection("Change a figure", id, { wishes: { ...wishes, ...change } });
  const field = (
    key: "per" | "group" | "versus" | "adjust" | "by" | "level",
    label: string,
    choices: Choices,
    usual?: string,
  ) => (
    <Choice
      label={label}
      value={wishes[key] ?? usual}
      choices={choices}
      onChange={(value) => wish({ [key]: value || null })}
    />
  );
  const column = columns.find((name) => name === wishes.column);
  const whole = column ? groupingFor(corpus, { column }) : null;
  const per = whole?.time?.periods.find((one) => one === wishes.per);
  const by = per ? whole?.time?.per(per) : whole;
  const others = columnsFor(subject, "shares").filter((name) => name !== column);
  const codes = codeColumns(brief.explored);
  const levels = [
    "topics",
    ...(themes.themes.length > 0 ? ["themes"] : []),
    ...(codes.length > 0 ? ["codes"] : []),
  ];
  const subjects = [
    ...codes.map(({ name }) => ({ value: `=${name}`, label: `Code: ${name}` })),
    ...[...themes.themes, ...topics.all].map((node) => ({
      value: String(node.id),
      label: `${node.title}: ${node.name}`,
    })),
  ];
  return (
    <div class="wishes">
      {kind === "topic" ? (
        <Choice
          label="Of"
          value={wishes.code ? `=${wishes.code}` : String(wishes.topic)}
          choices={subjects}
          onChange={(value) =>
            wish(
              value[0] === "="
                ? { code: value.slice(1), topic: null }
                : { code: null, topic: Number(value) },
            )
          }
        />
      ) : (
        kind !== "shares" && levels.length > 1 && field("level", "Of", levels)
      )}
      <Choice
        label="By"
        value={wishes.column}
        choices={columns}
        onChange={(next) =>
          wish({
            column: next,
            per: null,
            versus: null,
            adjust: null,
            by: null,
            group: kind === "contrast" ? largestGroup(corpus, next) : null,
          })
        }
      />
      {by?.time && kind !== "effects" && field("per", "Per", by.time.periods, by.time.period)}
      {by && kind === "contrast" && field("group", "Group", by.labels)}
      {by &&
        kind === "contrast" &&
        field("versus", "Against", [
          none("the rest"),
          ...by.labels.filter((one) => one !== wishes.group),
        ])}
      {(kind === "contrast" || kind === "effects") &&
        others.length > 0 &&
        field("adjust", "Holding equal", [none("nothing"), ...others])}
      {kind === "topic" &&
        by?.positions &&
        others.length > 0 &&
        field("by", "A line for each", [none("one line"), ...others])}
    </div>
  );
}
