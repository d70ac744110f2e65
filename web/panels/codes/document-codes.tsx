import type { JSX } from "preact";
import type { Corpus } from "../../../shared/corpus.ts";
import type { Project } from "../../../shared/project.ts";
import { verdicts } from "../../codes/coding.ts";
import { reasonFor } from "../../codes/reasons.ts";
import { codingOf, judge } from "../../state/codes/editing.ts";
import { Checkbox } from "../../ui/fields.tsx";
import { mayCode } from "./codebook-view.tsx";
import { describeReason } from "./marked.tsx";

/** In the inspector: a document's codes and why it has them. A change is an answer. */
export function DocumentCodes({ project, d }: { project: Project; d: number }): JSX.Element | null {
  const [corpus, { codes, answers }] = [project.corpus as Corpus, codingOf(project)];
  const editable = mayCode(project);
  const shown = codes.filter(({ has }) => editable || has[d]);
  if (shown.length === 0) return null;
  const legible = corpus.texts || corpus.counts.words > 0;
  return (
    <section>
      <h2>Its codes</h2>
      {shown.map((code) => (
        <Checkbox
          key={code.name}
          checked={code.has[d] === 1}
          disabled={!editable}
          onChange={(has) => judge(d, code.name, has)}
        >
          {code.name}{" "}
          <small>
            {verdicts(answers, code.name).has(d)
              ? "answered"
              : code.has[d] === 1 && legible && describeReason(reasonFor(corpus, code, d))}
          </small>
        </Checkbox>
      ))}
    </section>
  );
}
