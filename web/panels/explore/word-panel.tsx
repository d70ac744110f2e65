import type { JSX } from "preact";
import { formatCount } from "../../../shared/limits.ts";
import { ORIGIN } from "../../../shared/model.ts";
import { bars } from "../../charts/bars.ts";
import { toggleDropped } from "../../state/annotations.ts";
import { draftFrom } from "../../state/draft.ts";
import { selectTopic, selectWord, topic } from "../../state/selection.ts";
import { connection, topicName, topicsOfWord } from "../../topics/words.ts";
import { Note, Stat } from "../../ui/parts.tsx";
import { Plot } from "../../ui/plot.tsx";
import { reasonFor } from "./mask-view.tsx";
import { Crumb, type Open } from "./rows.tsx";

export function WordPanel({ project, word }: Open & { word: number }): JSX.Element {
  const { model, statistics } = project.fit;
  const text = model.vocabulary[word];
  const found = topicsOfWord(model, word);
  const shown = found.filter(({ at }, i) =>
    model.weights[at] > 0 ? i < 12 : i >= found.length - 5,
  );
  const within = topic.value;
  const at = within === null ? -1 : connection(model, within, word);
  const dropped = project.choice.dropped.includes(text);
  const items = shown.map((one) => {
    const name = `${one.topic + 1} ${topicName(project, one.topic)}`;
    return {
      name,
      value: model.weights[one.at],
      marked: model.origin[one.at] === ORIGIN.skeleton,
      about: `Topic ${name}. ${reasonFor(model, one.at)}`,
      onSelect: () => selectTopic(one.topic),
    };
  });
  return (
    <>
      <section>
        <Crumb
          kind="Word"
          back={within === null ? undefined : `Topic ${within + 1}`}
          onClose={() => selectWord(null)}
        />
        <h2 class="subject">{text}</h2>
        <div class="stats">
          {!project.sketch && (
            <Stat label="uses" value={formatCount(statistics.wordTotals[word])}>
              In the documents that the model learned from.
            </Stat>
          )}
          <Stat label="topics" value={formatCount(found.length)}>
            The topics that are connected to this word. Those that affect it most are lit in the
            views.
          </Stat>
        </div>
        {within !== null && at >= 0 && (
          <Note>
            Weight {model.weights[at].toFixed(2)} in topic {within + 1}. {reasonFor(model, at)}.
          </Note>
        )}
      </section>
      <section>
        <h2>Topics that raise and lower it</h2>
        <Plot chart={bars} data={{ label: "Topics and their weights", bars: items }} />
      </section>
      {Boolean(project.corpus?.counts.words) && (
        <section>
          <p class="muted">
            {dropped
              ? "It will be left out when you learn again."
              : "Is it only noise? Drop it, and learn again without it."}
          </p>
          <div class="buttons">
            <button type="button" class="button small" onClick={() => toggleDropped(text)}>
              {dropped ? "Keep this word" : "Drop this word"}
            </button>
            {dropped && (
              <button type="button" class="button primary small" onClick={() => draftFrom(project)}>
                Learn again
              </button>
            )}
          </div>
        </section>
      )}
    </>
  );
}
