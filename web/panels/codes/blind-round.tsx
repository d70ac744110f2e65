import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Answer, Coding } from "../../../shared/codes.ts";
import type { Corpus } from "../../../shared/corpus.ts";
import type { Project } from "../../../shared/project.ts";
import { formatCount } from "../../base/wording.ts";
import { withBlindAnswer } from "../../codes/check.ts";
import { verdict, withSecondCoder } from "../../codes/coding.ts";
import { documentName } from "../../documents/documents.ts";
import { codingOf, recode } from "../../state/codes/editing.ts";
import { Progress } from "../../ui/parts.tsx";
import { AnswerCard } from "./answer-card.tsx";
import { useTrail } from "./trail.ts";

/** Whose blind answers. */
export type Coder = "answers" | "second";

/** Gives a function from a document to the codes that a coder has yet to judge it for. */
export function unjudged({ codes, check }: Coding, coder: Coder): (d: number) => string[] {
  const given = new Map(check?.[coder].map((one) => [one.document, one]));
  return (d) => {
    const answer = given.get(d);
    return codes
      .map(({ name }) => name)
      .filter((name) => !answer || verdict(answer, name) === null);
  };
}

interface Props {
  project: Project;
  coder: Coder;
  sample: number[];
  onEnd(): void;
}

/** A sample, coded in its order with no sight of the machine's codes or of the other coder's. */
export function BlindRound({ project, coder, sample, onEnd }: Props): JSX.Element | null {
  const [corpus, coding] = [project.corpus as Corpus, codingOf(project)];
  const open = unjudged(coding, coder);
  const [asked] = useState(() => [...new Set(sample.flatMap(open))]);
  const isDone = (d: number): boolean => open(d).length === 0;
  const trail = useTrail(isDone, (seen) => sample.find((d) => !seen.has(d) && !isDone(d)));
  const { document: d } = trail;
  useLayoutEffect(() => {
    if (d === undefined) onEnd();
  }, [d]);
  if (d === undefined) return null;
  const before = coding.check?.[coder].find(({ document }) => document === d);
  const done = sample.filter(isDone).length;
  const accept = (given: Answer): void => {
    trail.forward(true);
    recode(`Check ${documentName(corpus, d)}`, (now) =>
      coder === "second"
        ? withSecondCoder(now, [given])
        : withBlindAnswer(corpus, now, given, sample.length),
    );
  };
  return (
    <AnswerCard
      key={JSON.stringify([d, before])}
      {...{ corpus, d, asked }}
      codes={coding.codes}
      given={before?.yes ?? []}
      blind
      onAccept={accept}
      onBack={trail.back}
    >
      <div class="heading">
        <h2 class="grow">
          {coder === "second" && "Second coder: "}
          {formatCount(done)} of {formatCount(sample.length)}
          {coder === "answers" && " coded blind"}
        </h2>
        <button type="button" class="button small" onClick={onEnd}>
          Stop for now
        </button>
      </div>
      <Progress label="The sample" fraction={done / sample.length} />
      <small>Press the key of every code that it has, and then Enter.</small>
    </AnswerCard>
  );
}
