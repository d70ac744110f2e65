import { greatest } from "d3";
import type { ComponentChildren, JSX } from "preact";
import {
  type Grouping,
  groupingsOf,
  numbersIn,
  SOURCE_COLUMN,
  varies,
} from "../../analysis/metadata.ts";
import { NO_SOURCE } from "../../analysis/observations.ts";
import type { Study, Subject } from "../../analysis/study.ts";
import { type GroupSize, sizesOf } from "../../analysis/trends.ts";
import { themeColour } from "../../figures/marks.ts";
import { navigate, place } from "../../state/address/url.ts";
import { Select } from "../../ui/fields.tsx";
import { Swatch } from "../../ui/parts.tsx";
import { Hint } from "../../ui/popover.tsx";
import { pick } from "./shown.tsx";

// The controls that say just what is asked.

const REST = { value: "", label: "the rest" };
const MOST_CHOICES = 200;

/** The groups that can be chosen. */
export const choicesIn = (study: Study): GroupSize[] =>
  sizesOf(study, study.by.positions ? undefined : MOST_CHOICES);

/** Until the user chooses: the later half of an axis against the earlier, or the largest group against the rest. */
export function sidesOf(
  { labels, positions }: Grouping,
  sizes: GroupSize[],
): { group: string; versus: string } {
  const { group, versus } = place.value;
  if (group) return { group, versus: versus ?? "" };
  const half = Math.floor(sizes.length / 2);
  const run = (some: GroupSize[]): string =>
    [...new Set([some[0], some.at(-1)])].map((end) => labels[end?.group ?? -1]).join("..");
  if (positions) return { group: run(sizes.slice(half)), versus: run(sizes.slice(0, half)) };
  // Of two, the second is set against the first, as the treated are against the controls.
  if (sizes.length === 2) return { group: labels[sizes[1].group], versus: labels[sizes[0].group] };
  return { group: labels[greatest(sizes, ({ documents }) => documents)?.group ?? 0], versus: "" };
}

interface SideProps {
  label: string;
  ordered: boolean;
  labels: string[];
  side: string;
  rest?: boolean;
  onChange(side: string): void;
}

/** A group or, along an axis, a run of them. */
function Side({ label, ordered, labels, side, rest, onChange }: SideProps): JSX.Element {
  const [from, to = from] = ordered && !labels.includes(side) ? side.split("..") : [side];
  const choices = [...new Set([...labels, from, to])].filter(Boolean);
  const run = (first: string, last: string): void =>
    onChange(first && labels.indexOf(last) > labels.indexOf(first) ? `${first}..${last}` : first);
  return (
    <span>
      <Select
        label={label}
        value={from}
        choices={rest ? [REST, ...choices] : choices}
        onChange={(next) => (ordered ? run(next, to === from ? next : to) : onChange(next))}
      />
      {ordered && from && (
        <>
          <small>to</small>
          <Select
            label={`${label}, up to`}
            value={to}
            choices={choices.slice(choices.indexOf(from))}
            onChange={(next) => run(from, next)}
          />
        </>
      )}
    </span>
  );
}

export function Sides({ study }: { study: Study }): JSX.Element {
  const [{ by }, sizes] = [study, choicesIn(study)];
  const { group, versus } = sidesOf(by, sizes);
  const common = {
    ordered: by.positions !== null,
    labels: sizes.map((size) => by.labels[size.group]),
  };
  return (
    <>
      <Side
        {...common}
        label="Group"
        side={group}
        onChange={(side) => navigate({ group: side, versus: versus === side ? null : versus })}
      />
      <small>against</small>
      <Side
        {...common}
        rest
        label="Against"
        side={versus}
        onChange={(side) => navigate({ group, versus: side })}
      />
    </>
  );
}

/** The columns that the address says to hold equal, and that can be. */
export function heldIn({ corpus, column }: Study): string[] {
  const asked = `,${place.value.adjust},`;
  return corpus.metadata
    .map(({ name }) => name)
    .filter((name) => name !== column.name && asked.includes(`,${name},`));
}

export function Held({ study }: { study: Study }): JSX.Element | null {
  const [{ corpus, column }, held] = [study, heldIn(study)];
  const charted = groupingsOf(corpus).map(({ name }) => name);
  const others = corpus.metadata
    .filter(
      (one) => one !== column && varies(one) && (charted.includes(one.name) || numbersIn(one)),
    )
    .map(({ name }) => name)
    .filter((name) => !held.includes(name));
  if (held.length + others.length === 0) return null;
  const hold = (names: string[]): void => navigate({ adjust: names.join(",") });
  return (
    <div class="sides">
      <small>Held equal</small>
      {held.map((name) => (
        <button
          key={name}
          type="button"
          class="chip on"
          aria-label={`Stop holding ${name} equal`}
          onClick={() => hold(held.filter((other) => other !== name))}
        >
          {name} ×
        </button>
      ))}
      {others.length > 0 && (
        <Select
          label="Hold equal"
          value=""
          choices={[{ value: "", label: held.length > 0 ? "and…" : "nothing" }, ...others]}
          onChange={(name) => hold([...held, name])}
        />
      )}
      <Hint about="holding equal">
        Two groups may differ only because one wrote later, or has more of some kind of writer. Hold
        that column equal, and what it explains is taken out of the difference. Dates are held equal
        as a smooth curve.
      </Hint>
    </div>
  );
}

export function Observation({ study }: { study: Study }): JSX.Element {
  const { passages, source } = study.observations;
  const others = study.corpus.metadata.filter((one) => one.name !== SOURCE_COLUMN && varies(one));
  return (
    <div class="sides">
      <small>One observation is</small>
      <Select
        label="One observation"
        value={source?.name ?? NO_SOURCE}
        choices={[
          { value: NO_SOURCE, label: passages ? "each text" : "each document" },
          ...others.map(({ name }) => ({ value: name, label: `each ${name}` })),
        ]}
        onChange={(cluster) => navigate({ cluster })}
      />
      <Hint about="independence">
        Passages of one text, or posts by one author, are alike, so a hundred of them say less than
        a hundred separate ones. Choose the column that ties them, and the intervals allow for it.
      </Hint>
    </div>
  );
}

export function SubjectSelect({ study, subject }: { study: Study; subject: Subject }): JSX.Element {
  const { subjects } = study;
  return (
    <Select
      label={`Which ${study.noun}`}
      value={String(subjects.indexOf(subject))}
      choices={subjects.flatMap((one, i) =>
        one.hidden && one !== subject
          ? []
          : { value: String(i), label: `${one.id ?? ""} ${one.name}`.trim() },
      )}
      onChange={(i) => pick(subjects[Number(i)])}
    />
  );
}

export function SubjectRow({
  subject,
  children,
}: {
  subject: Subject;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <button type="button" class="row" onClick={() => pick(subject)}>
      <Swatch colour={themeColour(subject.hue)} />
      {subject.id !== null && <span class="number">{subject.id}</span>}
      <span class="grow">{subject.name}</span>
      {children && <small>{children}</small>}
    </button>
  );
}
