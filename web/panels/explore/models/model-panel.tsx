import type { JSX } from "preact";
import { hasCounts, type Project } from "../../../../shared/project.ts";
import { formatCount, percent, plural } from "../../../base/wording.ts";
import { wordFitNotice } from "../../../notices/fit.ts";
import { themes } from "../../../state/address/selection.ts";
import { place } from "../../../state/address/url.ts";
import { engineName } from "../../../state/workers.ts";
import { Note, Stat } from "../../../ui/parts.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { LearnAgain } from "../../steer/learn-again.tsx";
import { Stability } from "../../steer/stability.tsx";
import { CHECK, COHERENCE, figure, MAIN, PERPLEXITY, SHARE } from "../explanations.ts";
import { NodeRow, type Open, SizedRows, Unexplained } from "../rows.tsx";

function Quality({
  project: { fit },
  listThemes,
}: {
  project: Project;
  listThemes: boolean;
}): JSX.Element {
  const { validation, statistics } = fit;
  const better = validation ? 1 - validation.perplexity / validation.unigramPerplexity : 0;
  const coherence =
    statistics.coherence.reduce((sum, value) => sum + value) / statistics.coherence.length;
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
        <Stat label="coherence" value={coherence.toFixed(2)}>
          {COHERENCE}
        </Stat>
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
      {fit.notices
        .filter((notice) => listThemes || notice.code !== "no-structure")
        .map((notice) => (
          <Note key={notice.code} warning={better <= 0 || notice.code === "no-structure"}>
            {wordFitNotice(notice)}
          </Note>
        ))}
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

/** The inspector when nothing is selected. */
export function ModelPanel({
  topics,
  project,
  listThemes,
}: Open & { listThemes: boolean }): JSX.Element {
  const { all, unexplained } = topics;
  const corpus = project?.corpus;
  const hidden = all.filter((node) => node.hidden);
  return (
    <>
      <section>
        <div class="stats">
          <Stat label={all.length === 1 ? "topic" : "topics"} value={formatCount(all.length)}>
            The number of topics comes from the data. A document can have many topics, or none.
          </Stat>
          {corpus && <Stat label="documents" value={formatCount(corpus.counts.documents)} />}
          {project && (
            <Stat label="words" value={formatCount(project.fit.model.vocabulary.length)} />
          )}
        </div>
        <p class="muted">
          Select a theme or a topic to see its words{corpus && " and documents"}, or search for any
          word.
        </p>
        {!project && (
          <Note>
            A link holds the tree, the names and each topic's top words. For more, ask the sender
            for the file.
          </Note>
        )}
        {project && unexplained === null && !hasCounts(project) && (
          <Note>
            This copy has no shares, and lacks the word counts that they are measured from. Ask the
            sender for a newer or a fuller one.
          </Note>
        )}
      </section>
      {listThemes && (
        <section>
          <h2>
            Themes
            <Hint about="themes">
              Groups of topics that occur together. {SHARE} Main in: {MAIN}
            </Hint>
          </h2>
          <SizedRows nodes={themes.value.nodes} cut={themes.value} />
          {unexplained !== null && (
            <Unexplained>
              <span class="pair">
                <b>{percent(unexplained)}</b>
                <span />
              </span>
            </Unexplained>
          )}
        </section>
      )}
      {hidden.length > 0 && (
        <section>
          <h2>Hidden topics</h2>
          {hidden.map((node) => (
            <NodeRow key={node.id} node={node} />
          ))}
        </section>
      )}
      <Stability topics={topics} project={project} />
      {project && <Quality listThemes={listThemes} project={project} />}
      {project && hasCounts(project) && place.value.view !== "steer" && (
        <LearnAgain project={project} />
      )}
      {project && <Engine project={project} />}
    </>
  );
}
