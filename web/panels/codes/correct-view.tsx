import type { ComponentChildren, JSX } from "preact";
import type { Corpus } from "../../../shared/corpus.ts";
import type { Project } from "../../../shared/project.ts";
import { plural } from "../../base/wording.ts";
import { nextToAnswer } from "../../codes/review.ts";
import { filter, passes } from "../../state/address/filter.ts";
import { navigate, place } from "../../state/address/url.ts";
import { answer, codingOf } from "../../state/codes/editing.ts";
import { recoded } from "../../state/codes/machine.ts";
import { Select } from "../../ui/fields.tsx";
import { Empty, Progress } from "../../ui/parts.tsx";
import type { Whole } from "../explore/rows.tsx";
import { AnswerCard } from "./answer-card.tsx";
import { useTrail } from "./trail.ts";

interface Props {
  project: Project;
  /** The name of the one code whose doubts choose the documents, or "". */
  about: string;
  children: ComponentChildren;
}

function Round({ project, about, children }: Props): JSX.Element {
  const [corpus, coding] = [project.corpus as Corpus, codingOf(project)];
  const { codes, answers, pending } = coding;
  const answered = new Map(answers.map((one) => [one.document, one]));
  const doubted = about ? { ...coding, codes: codes.filter(({ name }) => name === about) } : coding;
  const trail = useTrail(
    (d) => answered.has(d),
    (seen) =>
      pending && seen.size === 0
        ? undefined
        : nextToAnswer(corpus, doubted, 1, (d) => !seen.has(d) && passes.value?.[d] !== 0)[0],
  );
  const { document: d } = trail;
  if (d === undefined)
    return pending ? (
      <Progress label="Coding" fraction={null} />
    ) : (
      <Empty title="Nothing is left to ask">
        Every document here has been answered, skipped or set aside for the check.
      </Empty>
    );
  const last = recoded.value?.answers === answers && trail.back ? recoded.value.documents : null;
  return (
    <AnswerCard
      key={JSON.stringify([d, answered.get(d), codes.length])}
      {...{ corpus, d, codes }}
      given={codes.filter(({ has }) => has[d]).map(({ name }) => name)}
      onAccept={(given) => {
        trail.forward(true);
        answer(given);
      }}
      onBack={trail.back}
      onSkip={() => trail.forward(false)}
    >
      <div class="heading">
        <h2 class="grow">{plural(answers.length, "document")} answered</h2>
        {children}
      </div>
      <small>
        {answers.length === 0
          ? "It asks where it is least sure. Press a code's key to change it, and Enter to accept."
          : answered.has(d)
            ? "You have answered this one. Accept to change your answer."
            : pending
              ? "Learning…"
              : last === null
                ? "Press a code's key to change it, and Enter to accept."
                : `That answer changed the codes of ${plural(last, "other document")}.`}
      </small>
    </AnswerCard>
  );
}

/** The documents whose answers would teach most, one at a time. */
export function CorrectView({ project }: Whole): JSX.Element {
  const chosen = place.value.doubt ?? "";
  const names = codingOf(project).codes.map(({ name }) => name);
  const about = names.includes(chosen) ? chosen : "";
  return (
    <Round key={JSON.stringify([about, filter.value])} project={project} about={about}>
      <Select
        label="Ask where it doubts"
        value={about}
        choices={[{ value: "", label: "Any code" }, ...names]}
        onChange={(name) => navigate({ doubt: name || null })}
      />
    </Round>
  );
}
