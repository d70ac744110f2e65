import type { JSX } from "preact";
import { formatCount, plural } from "../../../shared/limits.ts";
import { percent, themeColour } from "../../charts/chart.ts";
import { draftFrom } from "../../state/draft.ts";
import { theme } from "../../state/selection.ts";
import { navigate } from "../../state/url.ts";
import { engineName } from "../../state/workers.ts";
import { themesOf } from "../../topics/themes.ts";
import { Note, Stat, Swatch } from "../../ui/parts.tsx";
import { Hint } from "../../ui/popover.tsx";
import { COHERENCE, figure, PERPLEXITY } from "./explanations.ts";
import { type Open, TopicRow } from "./rows.tsx";

function Quality({ project: { fit } }: Open): JSX.Element {
  const { validation, statistics } = fit;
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
      {validation?.trusted && (
        <p class="muted">
          {validation.estimator === "exact"
            ? "Exact"
            : `Trusted: between ${validation.low.toFixed(1)} and ${validation.high.toFixed(1)}`}
          , on {plural(validation.documents, "validation document")}
          {validation.perplexity < validation.unigramPerplexity &&
            `, and ${percent(1 - validation.perplexity / validation.unigramPerplexity)} better than the unigram`}
          .
        </p>
      )}
      {validation?.trusted === false && (
        <Note warning>This perplexity is not trusted. {validation.doubt}</Note>
      )}
      {!validation && (
        <Note>
          Learning was stopped{fit.stopped ? " early, and this is the best model up to then" : ""}.
          Its perplexity was not measured.
        </Note>
      )}
      {fit.notices.map((notice) => (
        <Note key={notice} warning>
          {notice}
        </Note>
      ))}
    </section>
  );
}

function LearnAgain({ project }: Open): JSX.Element {
  const { fit, choice } = project;
  const levels = fit.hierarchy?.unitLevel ?? 2;
  const pending = choice.dropped.filter((word) => fit.model.vocabulary.includes(word));
  return (
    <section>
      <h2>Learn again</h2>
      {pending.length > 0 && (
        <p class="muted">
          Without {pending.slice(0, 8).join(", ")}
          {pending.length > 8 && " and more"}.
        </p>
      )}
      <div class="buttons">
        <button
          type="button"
          class="button small"
          disabled={fit.model.unitBias.length === 1 || levels === 8}
          onClick={() => draftFrom(project, { levels: levels + 1 })}
        >
          Fewer topics
        </button>
        <button
          type="button"
          class="button small"
          disabled={levels === 1}
          onClick={() => draftFrom(project, { levels: levels - 1 })}
        >
          More topics
        </button>
        <button type="button" class="button small" onClick={() => draftFrom(project)}>
          Other settings…
        </button>
      </div>
    </section>
  );
}

/** The inspector when nothing is selected. */
export function Overview({ project }: Open): JSX.Element {
  const { fit, corpus, annotations, sketch } = project;
  const themes = themesOf(fit);
  const hidden = annotations.flatMap((annotation, topic) => (annotation.hidden ? [topic] : []));
  const seconds = fit.seconds.structure + fit.seconds.train + fit.seconds.evaluate;
  return (
    <>
      <section>
        <div class="stats">
          <Stat
            label={annotations.length === 1 ? "topic" : "topics"}
            value={formatCount(annotations.length)}
          >
            The number of topics comes from the data. A document can have many topics, or none.
          </Stat>
          {corpus && <Stat label="documents" value={formatCount(corpus.counts.documents)} />}
          {!sketch && <Stat label="words" value={formatCount(fit.model.vocabulary.length)} />}
        </div>
        <p class="muted">
          Select a topic to see its words{corpus && " and documents"}, or search for any word.
        </p>
        {sketch && (
          <Note>
            A link holds the tree, the names and each topic's top words. For more, ask the sender
            for the file.
          </Note>
        )}
      </section>
      {themes.members.length > 1 && themes.members.length < annotations.length && (
        <section>
          <h2>
            Themes
            <Hint about="themes">
              Groups of topics that tend to occur together, from the higher levels of the learned
              hierarchy. Select one to see only its topics on the tree.
            </Hint>
          </h2>
          {themes.members.map((members, i) => (
            <button
              key={members[0]}
              type="button"
              class="row"
              aria-pressed={theme.value === i}
              onClick={() =>
                navigate({
                  view: "tree",
                  branch: null,
                  theme: theme.value === i ? null : String(i + 1),
                })
              }
            >
              <Swatch colour={themeColour(i)} />
              <span class="grow">{themes.names[i]}</span>
              <small>{plural(members.length, "topic")}</small>
            </button>
          ))}
        </section>
      )}
      {hidden.length > 0 && (
        <section>
          <h2>Hidden topics</h2>
          {hidden.map((topic) => (
            <TopicRow key={topic} project={project} topic={topic} />
          ))}
        </section>
      )}
      {!sketch && <Quality project={project} />}
      {Boolean(corpus?.counts.words) && <LearnAgain project={project} />}
      {!sketch && (
        <footer class="engine">
          Learned in {seconds.toFixed(1)} s, with seed {fit.options.seed}. This page runs{" "}
          {engineName}.
        </footer>
      )}
    </>
  );
}
