import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Accuracy, CodeCounts, Coding } from "../../../shared/codes.ts";
import type { Corpus } from "../../../shared/corpus.ts";
import { formatCount, percent, plural } from "../../base/wording.ts";
import { resampled, reworded, withRewordedDropped, withRewordedKept } from "../../codes/check.ts";
import {
  basisOf,
  countCoding,
  describeMiscounts,
  describeRange,
  miscountOf,
  RATES,
} from "../../codes/counts.ts";
import { sampleOrder } from "../../codes/review.ts";
import { codingOf, recode } from "../../state/codes/editing.ts";
import { importSheet, saveSample } from "../../state/codes/files.ts";
import { Select } from "../../ui/fields.tsx";
import { FileButton } from "../../ui/files.tsx";
import { Note } from "../../ui/parts.tsx";
import { Hint } from "../../ui/popover.tsx";
import type { Whole } from "../explore/rows.tsx";
import { BlindRound, type Coder, unjudged } from "./blind-round.tsx";
import { CheckMark, CorrectButton } from "./code-pane.tsx";

const SIZES = [50, 100, 200, 400, 800];
const USUAL = 200;

const HEADINGS = {
  Coded: "How many have the code, by your answer or else by the machine's.",
  "True count":
    "How many you would find if you coded them all as you coded the sample, with a 95% interval. It allows for the machine's errors.",
  Precision: "Of those in the sample that the machine gave the code, the share that you did too.",
  Recall: "Of those in the sample that you gave the code, the share that the machine did too.",
  κ: "Cohen's kappa between the two coders: 1 is full agreement, and 0 is no more than chance.",
};

function Rate({
  accuracy,
  rate,
}: {
  accuracy: Accuracy;
  rate: (typeof RATES)[number];
}): JSX.Element {
  const share = accuracy[rate];
  return share === null ? (
    <span>–</span>
  ) : (
    <span>
      {percent(share)} <small>{basisOf(accuracy, rate)}</small>
    </span>
  );
}

function Miscounts({ counts: { codes } }: { counts: CodeCounts }): JSX.Element | null {
  const wrong = codes.filter(miscountOf);
  if (wrong.length === 0) return null;
  return (
    <Note warning>
      {describeMiscounts(codes)} After you correct a code, this same sample is scored again. Until
      then, quote the true count.
      <div class="buttons">
        {wrong.map(({ name }) => (
          <CorrectButton key={name} name={name} />
        ))}
      </div>
    </Note>
  );
}

function Figures({ counts }: { counts: CodeCounts }): JSX.Element {
  const second = counts.codes.some(({ kappa }) => kappa !== null);
  return (
    <div class="across">
      <table class="code-figures">
        <thead>
          <tr>
            <th>Code</th>
            {Object.entries(HEADINGS)
              .slice(0, second ? 5 : 4)
              .map(([heading, about]) => (
                <th key={heading}>
                  {heading}
                  <Hint about={heading}>{about}</Hint>
                </th>
              ))}
          </tr>
        </thead>
        <tbody>
          {counts.codes.map((count) => {
            const { name, documents, accuracy, kappa } = count;
            return (
              <tr key={name}>
                <th>{name}</th>
                <td>
                  {accuracy && <CheckMark {...count} />} {formatCount(documents)}
                </td>
                <td>{accuracy ? describeRange(accuracy) : <CheckMark {...count} />}</td>
                {RATES.map((rate) => (
                  <td key={rate}>{accuracy && <Rate accuracy={accuracy} rate={rate} />}</td>
                ))}
                {second && <td>{kappa?.toFixed(2).replace("-", "−") ?? "–"}</td>}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function Staleness({ coding }: { coding: Coding }): JSX.Element | null {
  const { check, answers } = coding;
  const changed = reworded(coding).map(({ name }) => name);
  if (changed.length > 0)
    return (
      <Note warning>
        The check is stale for {changed.join(", ")}, whose words have changed since. Your blind
        answers still hold if the meaning is the same.
        <div class="buttons">
          <button
            type="button"
            class="button small"
            onClick={() => recode("Keep the check", withRewordedKept)}
          >
            The meaning is the same
          </button>
          <button
            type="button"
            class="button small"
            onClick={() => recode("Drop the stale check", withRewordedDropped)}
          >
            Check {changed.length > 1 ? "them" : "it"} afresh
          </button>
        </div>
      </Note>
    );
  if (check?.outgrown)
    return (
      <Note warning>
        The check is stale: documents have come or gone since its sample was drawn. Your answers are
        kept for those that are in the new sample.
      </Note>
    );
  const since = check?.answers.length ? answers.length - check.answered : 0;
  return since > 0 ? (
    <Note>
      The machine has learned from {plural(since, "more answer")} since the check, so its figures
      were worked out again.
    </Note>
  ) : null;
}

export function CheckView({ project }: Whole): JSX.Element {
  const [corpus, coding] = [project.corpus as Corpus, codingOf(project)];
  const [round, setRound] = useState<Coder | null>(null);
  const [wished, setWished] = useState<number | null>(null);
  const order = sampleOrder(corpus, coding);
  const checked = new Set(coding.check?.answers.map(({ document }) => document));
  const first = order.filter((d) => checked.has(d));
  const sizes = [...new Set([...SIZES, first.length].map((n) => Math.min(n, order.length)))]
    .filter((n) => n >= Math.max(1, first.length))
    .sort((a, b) => a - b);
  // A sample that was finished at some size, or had a few of its documents answered since, is whole.
  const begun = coding.check?.size;
  const whole = begun
    ? checked.size >= begun
    : SIZES.includes(checked.size) || first.length >= USUAL;
  const least = wished ?? (whole ? first.length : (begun ?? USUAL));
  const size = sizes.find((n) => n >= least) ?? sizes.at(-1) ?? 0;
  const samples = { answers: order.slice(0, size), second: first };
  if (round)
    return (
      <BlindRound
        project={project}
        coder={round}
        sample={samples[round]}
        onEnd={() => setRound(null)}
      />
    );
  const counts = countCoding(corpus, coding);
  const left = (coder: Coder): number => {
    const open = unjudged(coding, coder);
    return samples[coder].filter((d) => open(d).length > 0).length;
  };
  const begin = (coder: Coder): void => {
    setWished(size);
    if (coder === "answers" && coding.check?.outgrown)
      recode("Draw the sample again", (now) => resampled(corpus, now, size));
    setRound(coder);
  };
  const ways = (coder: Coder, barred: boolean): JSX.Element => {
    const [all, rest] = [samples[coder].length, left(coder)];
    const own = coder === "answers";
    const outgrown = own && coding.check?.outgrown;
    return (
      <>
        <button
          type="button"
          class={own ? "button primary" : "button"}
          disabled={barred || (rest === 0 && !outgrown)}
          onClick={() => begin(coder)}
        >
          {rest === 0
            ? outgrown
              ? "Bring it up to date"
              : "All coded"
            : !own
              ? `${rest < all ? "Go on" : "Start"} as the second coder`
              : rest < all
                ? `Code the other ${formatCount(rest)}`
                : `Code ${formatCount(all)} blind`}
        </button>
        <button
          type="button"
          class="button quiet"
          onClick={() => saveSample(project, samples[coder])}
        >
          {own ? "Save as a sheet" : "Save their sheet"}
        </button>
        <FileButton
          class="button quiet"
          name={coder === "second" ? "second" : "checks"}
          onFiles={(files) => importSheet(coder === "second" ? "second" : "checks", files)}
        >
          {own ? "Take a filled sheet…" : "Take their sheet…"}
        </FileButton>
      </>
    );
  };
  return (
    <div class="scroll padded narrow checking">
      <section>
        <h2>Check the counts</h2>
        <p class="muted">
          Code a random sample yourself, without seeing the machine's codes. That shows how often it
          errs, and so where each true count lies. It never learns from a check. A rare code needs a
          larger sample.
        </p>
        {order.length === 0 ? (
          <Note>
            You have answered for every document, so the counts are your own and need no check.
          </Note>
        ) : (
          <div class="buttons">
            <Select
              label="Size of the sample"
              value={String(size)}
              choices={sizes.map((n) => ({ value: String(n), label: `A sample of ${n}` }))}
              onChange={(value) => setWished(Number(value))}
            />
            {ways("answers", reworded(coding).length > 0)}
          </div>
        )}
        <Staleness coding={coding} />
        <Figures counts={counts} />
        <Miscounts counts={counts} />
      </section>
      {first.length > 0 && (
        <section>
          <h2>A second coder</h2>
          <p class="muted">
            Someone else codes the {plural(first.length, "document")} that you have coded blind,
            here or in a sheet, and sees nobody's codes. Cohen's κ then says how well two people
            agree on each code.
          </p>
          <div class="buttons">{ways("second", false)}</div>
        </section>
      )}
    </div>
  );
}
