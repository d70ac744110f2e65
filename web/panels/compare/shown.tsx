import type { ComponentChildren, JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { isInputError } from "../../../shared/errors.ts";
import type { Study, Subject } from "../../analysis/study.ts";
import { drawn } from "../../charts/drawn.ts";
import type { Cell } from "../../exports/csv.ts";
import type { Acts, Captioned } from "../../figures/captioned.ts";
import { forGrey } from "../../figures/greys.ts";
import { shownTopics } from "../../state/address/filter.ts";
import { ofCodes, peerStudy, study } from "../../state/address/grouping.ts";
import { select, selected } from "../../state/address/selection.ts";
import { navigate, place } from "../../state/address/url.ts";
import { project } from "../../state/project/project.ts";
import { Plot } from "../../ui/plot.tsx";
import { FigureMenu } from "../figure-menu.tsx";

// What the answers to all the questions have in common.

export const chart = drawn(
  ({ figure, grey, ...acts }: Acts & { figure: Captioned; grey?: boolean }, width) => {
    const made = figure.draw(width, acts);
    return grey ? { ...made, marks: forGrey(made) } : made;
  },
);

export const pick = ({ id, name }: Subject): void =>
  id === null ? navigate({ subject: name }) : select(id);

/** The selection, and how to change it. */
export function acts(): Acts {
  const [node, code, topics] = [selected.value, place.value.subject, shownTopics.value];
  const lit = ofCodes.value
    ? code && (({ name }: Subject) => name === code)
    : node &&
      (({ id }: Subject) =>
        Boolean(topics?.node(id)?.units.some((unit) => node.units.includes(unit))));
  return { lit: lit || null, onSubject: pick };
}

/** The selected topic, theme or code if there is one, and the study of it among its peers. */
export function focused(): { study: Study; subject?: Subject } {
  const own = ofCodes.value ? study.value : peerStudy.value;
  const subject = own.subjects.find(({ id, name }) =>
    id === null ? name === place.value.subject : id === selected.value?.id,
  );
  return { study: own, subject };
}

/** What some work gives, or else why the question cannot be answered. */
export function useAnswer<Answer>(work: () => Answer, inputs: unknown[]): Answer | string {
  return useMemo(() => {
    try {
      return work();
    } catch (error) {
      if (isInputError(error)) return error.message;
      throw error;
    }
  }, inputs);
}

interface Props extends Pick<Acts, "onGroup"> {
  figure: Captioned;
  /** The table behind it. */
  rows(): Iterable<Cell[]>;
  children?: ComponentChildren;
}

/** A figure with its title, its note and the ways to save it. */
export function Shown({ figure, rows, onGroup, children }: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const { title, note } = figure;
  return (
    <section>
      <div class="heading">
        <h2>{title}</h2>
        <span class="grow" />
        <FigureMenu
          host={host}
          caption={{ title, note: `${note} From ${project.value?.name}.` }}
          rows={rows}
        />
      </div>
      <Plot host={host} chart={chart} data={{ figure, ...acts(), onGroup }} />
      <p class="caption">{note}</p>
      {children}
    </section>
  );
}

const [FIRST_SHOWN, MOST_SHOWN] = [16, 400];

/** A figure of `count` rows, of which only some are shown until all are asked for. */
export function Ranked({
  figure,
  count,
  rows,
  children,
}: Pick<Props, "rows" | "children"> & {
  figure(most: number): Captioned;
  count: number;
}): JSX.Element {
  const [all, setAll] = useState(false);
  return (
    <Shown figure={figure(all ? MOST_SHOWN : FIRST_SHOWN)} rows={rows}>
      {count > FIRST_SHOWN && (
        <button type="button" class="button small" onClick={() => setAll(!all)}>
          {all ? "Show fewer" : count > MOST_SHOWN ? "Show more" : `Show all ${count}`}
        </button>
      )}
      {children}
    </Shown>
  );
}
