import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { ORIGIN } from "../../../shared/model.ts";
import { bars } from "../../charts/bars.ts";
import { percent } from "../../charts/chart.ts";
import { annotate, undo } from "../../state/annotations.ts";
import { confirmThat } from "../../state/messages.ts";
import { relevance, selectTopic, selectWord } from "../../state/selection.ts";
import { navigate } from "../../state/url.ts";
import { topDocuments } from "../../topics/documents.ts";
import { sharesOf } from "../../topics/metadata.ts";
import { islandsOf } from "../../topics/themes.ts";
import { leadingWords, rankWords, topicName, wordAt } from "../../topics/words.ts";
import { Text } from "../../ui/fields.tsx";
import { Stat, Swatch } from "../../ui/parts.tsx";
import { Plot } from "../../ui/plot.tsx";
import { Hint } from "../../ui/popover.tsx";
import { FigureMenu } from "../figure-menu.tsx";
import { COHERENCE } from "./explanations.ts";
import { chosenGrouping } from "./metadata-view.tsx";
import { describeOrder, orderedWords, WordOrder } from "./order.tsx";
import { describePeaks, Prevalence } from "./prevalence.tsx";
import { Crumb, colourOfTopic, DocumentRow, type Open, TopicRow } from "./rows.tsx";

type Props = Open & { topic: number };

function Words({ project, topic }: Props): JSX.Element {
  const { fit, choice } = project;
  const { model } = fit;
  const host = useRef<HTMLDivElement>(null);
  const [more, setMore] = useState(false);
  const lowered =
    relevance.value === null ? [] : rankWords(fit, topic, relevance.value, more ? 10 : 3, -1);
  const items = [...orderedWords(fit, topic, more ? 30 : 10), ...lowered].map((at) => {
    const [name, value, marked] = [
      wordAt(model, at),
      model.weights[at],
      model.origin[at] === ORIGIN.skeleton,
    ];
    const about = `${name}: ${Math.exp(Math.abs(value)).toFixed(1)} times ${value < 0 ? "less likely" : "likelier"} with this topic${marked ? "; a skeleton word" : ""}`;
    return {
      name,
      value,
      marked,
      about,
      struck: choice.dropped.includes(name),
      onSelect: () => selectWord(model.words[at]),
    };
  });
  const caption = {
    title: `Topic ${topic + 1}: ${topicName(project, topic)}`,
    note: `Weights of the words that it raises and lowers. A dot marks a skeleton word. ${describeOrder()}`,
  };
  return (
    <section>
      <div class="heading">
        <h2>Words it raises{items.some((item) => item.value < 0) && " and lowers"}</h2>
        <span class="grow" />
        {!project.sketch && (
          <button type="button" class="button quiet small" onClick={() => setMore(!more)}>
            {more ? "Fewer" : "More"}
          </button>
        )}
        <FigureMenu
          compact
          host={host}
          caption={caption}
          rows={() => [
            ["word", "weight", "skeleton"],
            ...items.map(({ name, value, marked }) => [name, value, marked ? 1 : 0]),
          ]}
        />
      </div>
      <WordOrder />
      <Plot host={host} chart={bars} data={{ label: "Words and their weights", bars: items }} />
    </section>
  );
}

function Documents({ project, topic }: Props): JSX.Element | null {
  const { corpus, posteriors } = project;
  if (!corpus || !posteriors) return null;
  const by = chosenGrouping(corpus);
  const shares = by ? sharesOf(posteriors, by, topic) : [];
  const Open = ({ view, label }: { view: string; label: string }): JSX.Element => (
    <button type="button" class="button quiet small" onClick={() => navigate({ view })}>
      {label}
    </button>
  );
  return (
    <>
      {by && shares.length > 0 && (
        <section>
          <div class="heading">
            <h2>By {by.name}</h2>
            <span class="grow" />
            <Open view="metadata" label="Open chart" />
          </div>
          <p class="muted">{describePeaks(by, shares)}</p>
          <Prevalence small by={by} shares={shares} colour={colourOfTopic(project, topic)} />
        </section>
      )}
      <section>
        <div class="heading">
          <h2>Top documents</h2>
          <span class="grow" />
          <Open view="documents" label="See all" />
        </div>
        {topDocuments(posteriors, topic, 5).map((d) => (
          <DocumentRow key={d} corpus={corpus} d={d} />
        ))}
      </section>
    </>
  );
}

function Neighbours({ project, topic }: Props): JSX.Element {
  const { model, statistics } = project.fit;
  const linked = [...model.parent]
    .flatMap((parent, other) =>
      parent >= 0 && (parent === topic || other === topic)
        ? [
            {
              other: parent + other - topic,
              weight: model.linkWeight[other],
              r: statistics.correlation[other],
            },
          ]
        : [],
    )
    .sort((a, b) => b.r - a.r);
  const islands = project.sketch ? [] : islandsOf(project.fit, topic);
  return (
    <>
      {linked.length > 0 && (
        <section>
          <h2>
            Linked topics
            <Hint about="links">
              r is the two topics' correlation over the documents, from −1 to 1. J is the link's
              weight in the model, for each word of a document. Shared words already draw related
              topics together and J tempers that, so it is often negative.
            </Hint>
          </h2>
          {linked.map(({ other, weight, r }) => (
            <TopicRow key={other} project={project} topic={other}>
              {`r ${r.toFixed(2)}, J ${weight.toFixed(3)}`.replaceAll("-", "−")}
            </TopicRow>
          ))}
        </section>
      )}
      {islands.length > 0 && (
        <section>
          <h2>
            Word groups
            <Hint about="word groups">
              The islands that the topic was built from: small groups of words that come and go
              together. They are its skeleton.
            </Hint>
          </h2>
          <div class="islands">
            {islands.slice(0, 60).map((words) => (
              <span key={words[0]}>
                {words.map((word) => (
                  <button key={word} type="button" onClick={() => selectWord(word)}>
                    {model.vocabulary[word]}
                  </button>
                ))}
              </span>
            ))}
          </div>
        </section>
      )}
    </>
  );
}

export function TopicPanel({ project, topic }: Props): JSX.Element {
  const { statistics } = project.fit;
  const { name, note, hidden } = project.annotations[topic];
  const hide = (): void => {
    annotate(topic, { hidden: !hidden });
    if (!hidden) confirmThat(`Topic ${topic + 1} is hidden.`, { label: "Undo", run: undo });
  };
  return (
    <>
      <section key={topic}>
        <Crumb
          kind={
            <>
              <Swatch colour={colourOfTopic(project, topic)} /> Topic {topic + 1}
            </>
          }
          onClose={() => selectTopic(null)}
        />
        <h2 class="subject">{name || leadingWords(project.fit)[topic].slice(0, 3).join(", ")}</h2>
        <div class="stats">
          <Stat label="of documents" value={percent(statistics.prevalence[topic])}>
            Its prevalence: the mean probability that a document has this topic. Documents have many
            topics, so these do not add up to 100%.
          </Stat>
          <Stat label="coherence" value={statistics.coherence[topic].toFixed(2)}>
            {COHERENCE}
          </Stat>
        </div>
        <div class="annotate">
          <Text
            label="Topic name"
            placeholder="Name this topic"
            value={name}
            onCommit={(typed) => annotate(topic, { name: typed })}
          />
          <button type="button" class="button" onClick={hide}>
            {hidden ? "Show" : "Hide"}
          </button>
          <Text
            label="Note"
            rows={1}
            placeholder="Add a note"
            value={note}
            onCommit={(typed) => annotate(topic, { note: typed })}
          />
        </div>
      </section>
      <Words project={project} topic={topic} />
      <Documents project={project} topic={topic} />
      <Neighbours project={project} topic={topic} />
    </>
  );
}
