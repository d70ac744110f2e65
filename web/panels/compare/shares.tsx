import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { describeGiven, describeLargest, measureOf, sentences } from "../../analysis/captions.ts";
import { type Grouping, groupingsOf, MOST_GROUPS } from "../../analysis/metadata.ts";
import { mostChanging, settingApart } from "../../analysis/standing-out.ts";
import type { Study, Subject } from "../../analysis/study.ts";
import { linesOf, sizesOf, trendOf } from "../../analysis/trends.ts";
import { memo } from "../../base/memo.ts";
import { percent, plural } from "../../base/wording.ts";
import { lineRecords, rowsOf, trendRecords } from "../../exports/analyses.ts";
import type { Captioned } from "../../figures/captioned.ts";
import { stacksFigure } from "../../figures/stacks.ts";
import { groupLinesFigure, trendFigure } from "../../figures/trend.ts";
import { themeStudy } from "../../state/address/grouping.ts";
import { navigate, place } from "../../state/address/url.ts";
import { Select } from "../../ui/fields.tsx";
import { usePaced } from "../../ui/paced.ts";
import { Plot } from "../../ui/plot.tsx";
import { SubjectRow, SubjectSelect } from "./choices.tsx";
import { chart, focused, Shown } from "./shown.tsx";

interface Props {
  study: Study;
}

const [MOST_CARDS, MOST_NAMED, MOST_LINES] = [12, 5, 6];

const comparing =
  ({ by }: Study) =>
  (group: number) =>
    navigate({ show: "two", group: by.labels[group], versus: null });

const useChanging = (study: Study): Subject[] | null =>
  usePaced((signal) => mostChanging(study, MOST_CARDS, signal), [study]);

function Changing({ study, figure }: Props & { figure(subject: Subject): Captioned }): JSX.Element {
  const subjects = useChanging(study);
  const cards = useMemo(
    () =>
      subjects?.map((subject) => (
        <div key={subject.id ?? subject.name} class="card tight">
          <SubjectRow subject={subject} />
          <Plot chart={chart} data={{ figure: figure(subject), small: true }} />
        </div>
      )),
    [subjects, figure],
  );
  return (
    <section aria-busy={!subjects}>
      <h2>
        The {study.noun}s that change most with {study.by.name}
      </h2>
      <div class="cards">{cards}</div>
    </section>
  );
}

function EachGroup({ study }: Props): JSX.Element | null {
  const found = usePaced((signal) => settingApart(study, MOST_CARDS, signal), [study]);
  const { length } = sizesOf(study);
  if (length < 2) return null;
  return (
    <section aria-busy={!found}>
      <h2>The {study.noun}s that set each group apart</h2>
      <div class="cards">
        {found?.map(({ group, documents, more }) => (
          <div key={group} class="card tight">
            <button type="button" class="row" onClick={() => comparing(study)(group)}>
              <b class="grow">{study.by.labels[group]}</b>
              <small>{plural(documents, "document")}</small>
            </button>
            {more.slice(0, MOST_NAMED).map(({ subject, shares }) => (
              <SubjectRow key={subject.id ?? subject.name} subject={subject}>
                {percent(shares[0])}
              </SubjectRow>
            ))}
            {more.length === 0 && <small>Nothing stands out.</small>}
          </div>
        ))}
      </div>
      <p class="caption">
        {sentences(
          `${measureOf(study)} in each ${study.by.name}, where it is clearly above that in the rest, allowing for the number of ${study.noun}s and of groups.`,
          describeLargest(MOST_CARDS, length),
          describeGiven(study),
        )}
      </p>
    </section>
  );
}

/** How much of each subject there is in each group or period. */
export function Shares({ study }: Props): JSX.Element {
  const { study: peers, subject } = focused();
  const themes = study.noun === "code" ? null : themeStudy.value;
  const stacks = useMemo(() => themes && stacksFigure(themes), [themes]);
  const small = useMemo(() => (one: Subject) => trendFigure(study, one), [study]);
  const recordsOf = (own: Study, one: Subject) => trendRecords(own.by, one, trendOf(own, one));
  return (
    <>
      {subject && (
        <Shown
          figure={trendFigure(peers, subject)}
          rows={() => rowsOf(recordsOf(peers, subject))}
          onGroup={comparing(study)}
        />
      )}
      {themes && stacks && (
        <Shown
          figure={stacks}
          rows={() => rowsOf(themes.subjects.flatMap((one) => recordsOf(themes, one)))}
          onGroup={comparing(study)}
        />
      )}
      {!study.by.positions && sizesOf(study).length <= MOST_GROUPS && <EachGroup study={study} />}
      {(study.by.positions || !themes) && <Changing study={study} figure={small} />}
    </>
  );
}

/** The columns whose values can each have a line. Those with few values, and few blanks, come first. */
export const splitsOf = ({ corpus, by }: Study): Grouping[] =>
  groupingsOf(corpus)
    .filter(({ name, time }) => name !== by.name && !time)
    .sort((a, b) => rankOf(a) - rankOf(b));

const rankOf = memo(({ positions, labels, of }: Grouping): number => {
  const blank = of.filter((group) => group < 0).length / of.length;
  return blank + Number(positions !== null) + 2 * Number(labels.length > MOST_LINES);
});

/** One subject over time, with a line for each group. */
export function GroupLines({ study: listed }: Props): JSX.Element {
  const [{ study, subject: chosen }, changing] = [focused(), useChanging(listed)];
  const splits = splitsOf(study);
  const second = splits.find(({ name }) => name === place.value.lines) ?? splits[0];
  const lines = useMemo(() => linesOf(study, second, MOST_LINES), [study, second]);
  const subject =
    chosen ??
    study.subjects.find(({ id, name }) => id === changing?.[0]?.id && name === changing[0].name);
  const small = useMemo(() => {
    const own = linesOf(listed, second, MOST_LINES);
    return (one: Subject) => groupLinesFigure(listed, own, one);
  }, [listed, second]);
  return (
    <>
      <div class="sides">
        {subject && <SubjectSelect study={study} subject={subject} />}
        <small>with a line for each</small>
        <Select
          label="A line for each"
          value={second.name}
          choices={splits.map(({ name }) => name)}
          onChange={(name) => navigate({ lines: name })}
        />
      </div>
      {subject && (
        <Shown
          figure={groupLinesFigure(study, lines, subject)}
          rows={() => rowsOf(lineRecords(study, lines, subject), { by: second.name })}
        />
      )}
      <Changing study={listed} figure={small} />
    </>
  );
}
