import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Code, CodeCount, CodeCounts } from "../../../shared/codes.ts";
import type { Corpus } from "../../../shared/corpus.ts";
import type { Project } from "../../../shared/project.ts";
import { formatCount, plural } from "../../base/wording.ts";
import { verdicts } from "../../codes/coding.ts";
import {
  describeCount,
  describeRange,
  describeRates,
  MISCOUNTS,
  miscountOf,
} from "../../codes/counts.ts";
import { isExclusion } from "../../codes/terms.ts";
import { cellsOf } from "../../editing/codebook.ts";
import type { Trial } from "../../jobs/coder.ts";
import { passes } from "../../state/address/filter.ts";
import { chosenGrouping } from "../../state/address/grouping.ts";
import { navigate } from "../../state/address/url.ts";
import { codingOf, deleteCode, renameCode } from "../../state/codes/editing.ts";
import { ask } from "../../state/codes/machine.ts";
import { Text } from "../../ui/fields.tsx";
import { Switch } from "../../ui/switch.tsx";
import { useLatest } from "./latest.ts";
import { Mentions } from "./mentions.tsx";
import { Terms } from "./terms.tsx";

interface Props {
  project: Project;
  code: Code;
  count: CodeCount;
  counts: CodeCounts;
  editable: boolean;
}

const passing = (documents: Iterable<number>): number[] =>
  [...documents].filter((d) => passes.value?.[d] ?? true);

export function CheckMark(count: CodeCount): JSX.Element | null {
  const { state } = count;
  if (state === "answered") return <em class="badge">all answered</em>;
  const mark = { checked: miscountOf(count), stale: "stale check", unchecked: state }[state];
  return mark ? <em class="badge warning">{mark}</em> : null;
}

export function CorrectButton({ name }: { name: string }): JSX.Element {
  return (
    <button
      type="button"
      class="button small"
      onClick={() => navigate({ view: "correct", doubt: name })}
    >
      Correct “{name}”
    </button>
  );
}

function Figure({ count, counts, editable }: Props): JSX.Element {
  const [{ accuracy }, miscount] = [count, miscountOf(count)];
  return (
    <p class="figure" aria-live="polite">
      {miscount ? "Coded" : "Mentioned"} in <b>{describeCount(count, counts)}</b>
      <CheckMark {...count} />
      {accuracy && (
        <small>
          By a blind check of {formatCount(accuracy.sample)}, the true count is about{" "}
          {[describeRange(accuracy), describeRates(accuracy).join(", ")].filter(Boolean).join("; ")}
          .{miscount && ` So ${MISCOUNTS[miscount]}.`}
        </small>
      )}
      {miscount && editable && <CorrectButton name={count.name} />}
    </p>
  );
}

/** What some words would do to a code, and the documents to read for that. */
function outcomeOf(
  trial: Trial & { tried: string[] },
  { seeds }: Code,
  isNew: (d: number) => boolean,
): [string, number[]] {
  const [all, adds, removes] = [trial.documents, trial.adds.filter(isNew), trial.removes].map(
    passing,
  );
  const fresh = trial.tried.some((word) => !seeds.includes(word));
  const subject = `“${trial.tried.join(", ")}”`;
  if (trial.tried.every(isExclusion))
    return [
      `${subject} ${fresh ? "would rule" : "rules"} out ${plural(removes.length, "document")} with this code's words.`,
      removes,
    ];
  if (all.length === 0) return [`No document has ${subject}.`, []];
  const found = `${subject} is in ${plural(all.length, "document")}`;
  if (!fresh || adds.length === all.length) return [`${found}.`, all];
  return adds.length > 0
    ? [`${found}, and would add these ${formatCount(adds.length)}.`, adds]
    : [`${found}, all of them coded or answered already.`, all];
}

const KINDS = {
  all: "All",
  likeness: "Without its words",
  passed: "Left out",
  answered: "Answered",
  quoted: "Quoted",
};

const ABOUT: Partial<Record<keyof typeof KINDS, string>> = {
  likeness:
    "These have the code, and none of its words. Read them for mistakes and for words to add.",
  passed: "These have one of its words, and were not given the code.",
};

export function CodePane(props: Props): JSX.Element {
  const { project, code, editable } = props;
  const { name, seeds, has, quotations } = code;
  const coding = codingOf(project);
  const [typed, setTyped] = useState("");
  const [chosen, setKind] = useState<keyof typeof KINDS>("all");
  const said = verdicts(coding.answers, name);
  const liked = [...said.keys()].filter((d) => said.get(d));
  const written = JSON.stringify([name, seeds]);
  const preview = useLatest(
    (stop) => (editable ? ask(project, { line: { name, seeds }, liked }, stop) : null),
    [written, liked.length, project.corpus],
  );
  const tried = cellsOf(typed);
  const trial = useLatest(
    (stop) =>
      tried.length > 0
        ? ask(project, { seeds, tried }, stop).then((found) => ({ ...found, tried }))
        : null,
    [written, String(tried)],
  );
  const isNew = (d: number): boolean => !has[d] && !said.has(d);
  const offers = (preview?.offers ?? [])
    .map(({ word, adds }) => ({ word, adds: passing(adds).filter(isNew) }))
    .filter(({ word, adds }) => adds.length > 0 && !seeds.includes(word));
  const hits = new Set(preview?.documents);
  const all = passing(has.keys()).filter((d) => has[d]);
  const settled = preview !== null && !coding.pending;
  const lists = {
    all,
    likeness: preview ? all.filter((d) => !hits.has(d)) : [],
    passed: passing(hits).filter((d) => !has[d]),
    answered: passing(said.keys()).sort((a, b) => a - b),
    quoted: passing(quotations.map(({ document }) => document)),
  };
  const choices = (Object.keys(KINDS) as (keyof typeof KINDS)[])
    .filter((kind) => lists[kind].length > 0 || kind === "all" || kind === chosen)
    .map((kind) => [kind, `${KINDS[kind]} ${formatCount(lists[kind].length)}`]);
  const shared = { corpus: project.corpus as Corpus, coding, code, editable };
  const [sentence, documents] = trial && tried.length > 0 ? outcomeOf(trial, code, isNew) : [];
  return (
    <section aria-label={name} aria-busy={editable && !settled}>
      <header>
        {editable ? (
          <>
            <Text
              class="title"
              label="The code's name"
              value={name}
              onCommit={(to) => renameCode(code, to)}
            />
            <button type="button" class="button small quiet" onClick={() => deleteCode(code)}>
              Delete
            </button>
          </>
        ) : (
          <h2 class="title">{name}</h2>
        )}
        {chosenGrouping.value && (
          <button
            type="button"
            class="button small"
            title="Its share over time and between groups"
            onClick={() => navigate({ view: "metadata", of: "codes", subject: name })}
          >
            Compare
          </button>
        )}
      </header>
      <Figure {...props} />
      {editable ? (
        <Terms code={code} terms={preview?.terms} offers={offers} typed={typed} onType={setTyped} />
      ) : (
        seeds.length > 0 && <p class="muted">Its words: {seeds.join(", ")}</p>
      )}
      {documents ? (
        <>
          <output class="trial">{sentence}</output>
          <Mentions key={sentence} {...shared} tried={trial?.forms} documents={documents} />
        </>
      ) : (
        ((project.corpus?.texts || project.corpus?.counts.words) && (
          <>
            <div class="kinds">
              {choices.length > 1 && (
                <Switch<keyof typeof KINDS>
                  label="Which documents"
                  value={chosen}
                  choices={Object.fromEntries(choices)}
                  onChange={setKind}
                />
              )}
              <small>
                {seeds.length + all.length === 0
                  ? "Type a word that is a sure sign of it, to see the sentences that have it."
                  : ABOUT[chosen]}
              </small>
            </div>
            <Mentions key={chosen} {...shared} documents={lists[chosen]} />
          </>
        )) ||
        null
      )}
    </section>
  );
}
