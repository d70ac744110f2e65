import { format } from "d3";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { FIT_OPTIONS } from "../../../../shared/fit-options.ts";
import { hasCounts, type Project } from "../../../../shared/project.ts";
import { percent, plural } from "../../../base/wording.ts";
import { wordFitNotice } from "../../../notices/fit.ts";
import { reading } from "../../../state/address/screen.ts";
import { engineName } from "../../../state/workers.ts";
import { shownCoherence } from "../../../topics/coherence.ts";
import { Note, Stat } from "../../../ui/parts.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { LearnAgain } from "../../steer/learn-again.tsx";
import { CHECK, COHERENCE, figure, PERPLEXITY } from "../explanations.ts";
import type { Whole } from "../rows.tsx";

function Quality({ project }: { project: Project }): JSX.Element {
  const { fit } = project;
  const { validation } = fit;
  const better = validation ? 1 - validation.perplexity / validation.unigramPerplexity : 0;
  const coherence = useMemo(() => hasCounts(project) && shownCoherence(project), [project]);
  return (
    <section>
      <h2>How well it fits</h2>
      <div class="stats">
        {validation && (
          <Stat label="perplexity" value={figure(validation.perplexity)}>
            {PERPLEXITY}
          </Stat>
        )}
        {validation && (
          <Stat label="unigram" value={figure(validation.unigramPerplexity)}>
            The perplexity of a model with no topics, which knows only how common each word is.
          </Stat>
        )}
        {coherence !== false && (
          <Stat label="coherence" value={format(".2f")(coherence)}>
            {COHERENCE}
          </Stat>
        )}
      </div>
      {validation && (
        <p class="muted">
          {better > 0 ? `It predicts ${percent(better)} better than` : "It predicts no better than"}{" "}
          the unigram, on {plural(validation.documents, "validation document")}.{" "}
          {validation.estimator === "exact"
            ? "The perplexity is exact."
            : validation.trusted && (
                <>
                  The perplexity's estimate, {validation.low.toFixed(1)} to{" "}
                  {validation.high.toFixed(1)}, passed its check.
                  <Hint about="the check">{CHECK}</Hint>
                </>
              )}
        </p>
      )}
      {validation?.trusted === false && (
        <Note warning>
          The estimate of the perplexity failed its check, so the figure may be off. This is no
          verdict on the topics. {validation.doubt}
        </Note>
      )}
      {!validation && (
        <Note>
          Learning was stopped{fit.stopped ? " early, and this is the best model up to then" : ""}.
          Its perplexity was not measured.
        </Note>
      )}
      {fit.notices.map((notice) => (
        <Note key={notice.code} warning={better <= 0 || notice.code === "no-structure"}>
          {wordFitNotice(notice)}
        </Note>
      ))}
    </section>
  );
}

function Settings({ project: { fit } }: { project: Project }): JSX.Element {
  const values: Record<string, unknown> = fit.options;
  const given = Object.entries(FIT_OPTIONS).filter(([key]) => values[key] != null);
  return (
    <section>
      <h2>Settings</h2>
      <dl class="facts">
        {given.map(([key, { label }]) => (
          <div key={key}>
            <dt>{label}</dt>
            <dd>{String(values[key])}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Engine({ project: { fit } }: { project: Project }): JSX.Element {
  const { structure, train, evaluate } = fit.seconds;
  return (
    <footer class="engine">
      Learned in {(structure + train + evaluate).toFixed(1)} s, with seed {fit.options.seed}. This
      page runs {engineName}.
    </footer>
  );
}

export function FitView({ project }: Whole): JSX.Element {
  return (
    <div class="scroll padded narrow">
      <Quality project={project} />
      <Settings project={project} />
      {hasCounts(project) && !reading.value && <LearnAgain project={project} />}
      <Engine project={project} />
    </div>
  );
}
