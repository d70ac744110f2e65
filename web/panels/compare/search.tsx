import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { ABOUT_SEARCH, type Trial } from "../../../shared/search.ts";
import { drawn } from "../../charts/drawn.ts";
import { rowsOf, trialRecord } from "../../exports/analyses.ts";
import { MEASURES, searchFigure } from "../../figures/search.ts";
import { numbersAround, numbersTyped } from "../../jobs/search.ts";
import { clearProblem, report } from "../../state/messages.ts";
import { searching } from "../../state/runs/runs.ts";
import { EARLIER, search, take, tried } from "../../state/runs/searching.ts";
import { STABILITY } from "../../topics/stability.ts";
import { Text } from "../../ui/fields.tsx";
import { Progress } from "../../ui/parts.tsx";
import { Plot } from "../../ui/plot.tsx";
import { Hint } from "../../ui/popover.tsx";
import { PERPLEXITY } from "../explore/explanations.ts";
import type { Whole } from "../explore/rows.tsx";
import { FigureMenu } from "../figure-menu.tsx";

const chart = drawn(searchFigure);

const HINTS = [
  PERPLEXITY,
  "How much more often than by chance a topic's ten leading words are in the same document (NPMI), from −1 to 1.",
  "The share of distinct words among all the topics' ten leading ones. Low means that topics repeat one another.",
  STABILITY,
];

function Results({ project }: Pick<Whole, "project">): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const trials = tried.value.toSorted((a, b) => a.topics - b.topics);
  const onTrial = ({ asked }: Trial): void => void (asked && take(project, asked));
  const title = "Models with more and fewer topics";
  const doubted = trials.some(({ heldOut }) => heldOut?.trusted === false);
  const note = `${ABOUT_SEARCH}${trials.some(({ asked }) => asked === null) ? " The ringed dot is the open model." : ""}${doubted ? " The perplexities marked * failed their check, and may be off." : ""}`;
  return (
    <section>
      <div class="heading">
        <h2>{title}</h2>
        <span class="grow" />
        <FigureMenu
          unfiltered
          host={host}
          caption={{ title, note: `${note} From ${project.name}.` }}
          rows={() => rowsOf(trials.map(trialRecord))}
        />
      </div>
      <Plot host={host} chart={chart} data={{ trials, onTrial }} />
      <p class="caption">{note} Select another to take it, as a new project.</p>
      <div class="across">
        <table class="figures">
          <thead>
            <tr>
              <th>Topics</th>
              {MEASURES.map(({ name }, i) => (
                <th key={name}>
                  {name}
                  <Hint about={name.toLowerCase()}>{HINTS[i]}</Hint>
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {trials.map((trial) => (
              <tr key={`${trial.asked} ${trial.coherence}`}>
                <th scope="row">{trial.topics}</th>
                {MEASURES.map(({ name, of, digits }, i) => (
                  <td key={name}>
                    {of(trial)?.y.toFixed(digits) ?? "–"}
                    {i === 0 && trial.heldOut?.trusted === false && "*"}
                  </td>
                ))}
                <td>
                  {!trial.asked ? (
                    <small>{trial.asked === EARLIER ? "An earlier model" : "This model"}</small>
                  ) : (
                    <button type="button" class="button small" onClick={() => onTrial(trial)}>
                      Take {trial.topics} topics
                    </button>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

/** Why this many topics? */
export function TopicSearch({ project }: Pick<Whole, "project">): JSX.Element {
  const [typed, setTyped] = useState(numbersAround(project).join(", "));
  const [{ model, options }, run] = [project.fit, searching.value];
  const start = (): void => {
    try {
      clearProblem();
      void search(project, numbersTyped(typed));
    } catch (error) {
      report(error);
    }
  };
  return (
    <>
      <section class="card">
        <h2>Why this many topics?</h2>
        <p class="muted">
          This model has {model.ids.length},{" "}
          {(options.topics ?? options.units)
            ? "since about that many were asked for"
            : "a number that came from the documents"}
          . No number is the true one. Try others on all the documents, and see what each gains and
          loses.
        </p>
        <div class="buttons">
          {run ? (
            <>
              <button type="button" class="button" onClick={run.stop}>
                Stop
              </button>
              <small class="grow">
                Model {Math.min(run.done + 1, run.count)} of {run.count}
                <Progress label="Trying other numbers" fraction={run.done / run.count} />
              </small>
            </>
          ) : (
            <>
              <Text live label="Numbers of topics" value={typed} onCommit={setTyped} />
              <button type="button" class="button primary" onClick={start}>
                Try these numbers
              </button>
            </>
          )}
        </div>
      </section>
      {tried.value.length > 1 && <Results project={project} />}
    </>
  );
}

export const SearchView = ({ project }: Pick<Whole, "project">): JSX.Element => (
  <div class="scroll padded answer">
    <TopicSearch project={project} />
  </div>
);
