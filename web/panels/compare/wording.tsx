import { greatest, max, sum } from "d3";
import type { JSX } from "preact";
import { describeWording } from "../../analysis/captions.ts";
import type { Study, Subject } from "../../analysis/study.ts";
import { wordingOf } from "../../analysis/wording.ts";
import { plural } from "../../base/wording.ts";
import { quoter } from "../../documents/quoter.ts";
import { csv } from "../../exports/csv.ts";
import { download } from "../../exports/download.ts";
import { themeColour } from "../../figures/marks.ts";
import { selectDocument } from "../../state/address/selection.ts";
import { Icon } from "../../ui/icon.tsx";
import { Meter, Note } from "../../ui/parts.tsx";
import type { Whole } from "../explore/rows.tsx";
import { choicesIn, Sides, SubjectSelect, sidesOf } from "./choices.tsx";
import { focused, useAnswer } from "./shown.tsx";

const largestIn = ({ subjects }: Study): Subject =>
  greatest(subjects, (one) => (one.hidden ? -1 : sum(one.values() as Float32Array))) as Subject;

const perThousand = (rate: number): string => (1000 * rate).toFixed(rate < 0.00995 ? 1 : 0);

/** The words that each of two sides favours within one subject, each in a quotation. */
export function Wording({ project }: Whole): JSX.Element {
  const { study, subject = largestIn(study) } = focused();
  const wish = sidesOf(study.by, choicesIn(study));
  const sides = useAnswer(() => {
    const quote = quoter({ ...project, corpus: study.corpus });
    return wordingOf(study, subject, wish).map((side) => ({
      ...side,
      words: side.words.map((word) => ({ ...word, context: quote(word) })),
    }));
  }, [study, subject, wish.group, wish.versus]);
  const controls = (
    <div class="sides">
      <Sides study={study} />
      <small>within</small>
      <SubjectSelect study={study} subject={subject} />
    </div>
  );
  if (typeof sides === "string")
    return (
      <>
        {controls}
        <Note warning>{sides}</Note>
      </>
    );
  const title = `How each side puts it: ${subject.name}`;
  const most =
    max(
      sides.flatMap(({ words }) => words),
      ({ rate }) => rate,
    ) ?? 1;
  const table = [
    [
      `side (${study.by.name})`,
      "word",
      "rate",
      "rate on the other side",
      "documents",
      "id",
      "quotation",
    ],
    ...sides.flatMap(({ name, words }) =>
      words.map(({ word, rate, otherRate, documents, context }) => [
        ...[name, word, rate, otherRate, documents.length],
        context && study.corpus.documentIds[context.document],
        context && context.before + context.match + context.after,
      ]),
    ),
  ];
  return (
    <>
      {controls}
      <section>
        <div class="heading">
          <h2>{title}</h2>
          <span class="grow" />
          <button
            type="button"
            class="button quiet small"
            onClick={() => download(csv(table), title, "csv")}
          >
            <Icon name="download" /> Save table
          </button>
        </div>
        <div class="cards wording">
          {sides.map(({ name, documents, words }, side) => (
            <div key={name} class="card tight">
              <h3>
                {study.by.name}: {name} <small>{plural(documents, "document")}</small>
              </h3>
              {words.map(({ word, rate, otherRate, documents: [best], context }) => (
                <button
                  key={word}
                  type="button"
                  class="row context"
                  onClick={() => selectDocument(context?.document ?? best)}
                >
                  <span class="rates">
                    <b>{word}</b>
                    <span>
                      <Meter share={rate / most} colour={themeColour(side)} />
                      <Meter share={otherRate / most} colour={themeColour(1 - side)} />
                    </span>
                    <small>
                      {perThousand(rate)} against {perThousand(otherRate)}
                    </small>
                  </span>
                  {context && (
                    <span dir="auto">
                      {context.before}
                      <mark>{context.match}</mark>
                      {context.after}
                    </span>
                  )}
                </button>
              ))}
              {words.length === 0 && <small>No word stands out.</small>}
            </div>
          ))}
        </div>
        <p class="caption">
          {describeWording(study, sides)} The figures are uses in a thousand words, on this side and
          on the other.
        </p>
      </section>
    </>
  );
}
