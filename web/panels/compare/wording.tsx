import { greatest, max, sum } from "d3";
import type { JSX } from "preact";
import { describeWording, sideName } from "../../analysis/captions.ts";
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

/** A side with fewer words than this is filled up with quotations. */
const FEW = 2;

const perThousand = (rate: number): string => (1000 * rate).toFixed(rate < 0.00995 ? 1 : 0);

const Quoted = ({
  before,
  match,
  after,
}: Record<"before" | "match" | "after", string>): JSX.Element => (
  <span dir="auto">
    {before}
    <mark>{match}</mark>
    {after}
  </span>
);

/** The words that each of two sides favours within one subject, each in a quotation. */
export function Wording({ project }: Whole): JSX.Element {
  const { study, subject = largestIn(study) } = focused();
  const wish = sidesOf(study.by, choicesIn(study));
  const sides = useAnswer(() => {
    const quote = quoter({ ...project, corpus: study.corpus });
    return wordingOf(study, subject, wish).map((side) => ({
      ...side,
      words: side.words.map((word) => ({ ...word, context: quote(word) })),
      quotations:
        side.words.length < FEW
          ? side.commonest.slice(0, FEW - side.words.length).flatMap((word) => quote(word) ?? [])
          : [],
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
          {sides.map(({ name, documents, weight, words, commonest, quotations }, side) => (
            <div key={name} class="card tight">
              <h3>
                {sideName(study, name) === name
                  ? `${study.by.name}: ${name}`
                  : sideName(study, name)}
                <small>
                  {plural(documents, "document")}
                  {study.noun !== "code" &&
                    ` with some of it, whose shares add up to ${weight.toFixed(1)}`}
                </small>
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
                  {context && <Quoted {...context} />}
                </button>
              ))}
              {words.length < FEW && (
                <p class="caption">
                  {words.length === 0 && "No word sets this side apart. "}
                  {commonest.length > 0 && (
                    <>
                      Its commonest words: <b>{commonest.map(({ word }) => word).join(", ")}</b>.
                    </>
                  )}
                </p>
              )}
              {quotations.map((context) => (
                <button
                  key={context.document + context.match}
                  type="button"
                  class="row context"
                  onClick={() => selectDocument(context.document)}
                >
                  <Quoted {...context} />
                </button>
              ))}
            </div>
          ))}
        </div>
        <p class="caption">
          {describeWording(study, sides)}
          {sides.some(({ words }) => words.length > 0) &&
            " The figures are uses in a thousand words, on this side and on the other."}
        </p>
      </section>
    </>
  );
}
