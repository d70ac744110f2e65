import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Corpus } from "../../../shared/corpus.ts";
import { formatCount } from "../../../shared/limits.ts";
import { type Posteriors, probability } from "../../../shared/posteriors.ts";
import { percent } from "../../charts/chart.ts";
import { selectDocument, topic } from "../../state/selection.ts";
import { navigate } from "../../state/url.ts";
import {
  commonestWords,
  documentName,
  similarDocuments,
  topicsOfDocument,
} from "../../topics/documents.ts";
import { topicName } from "../../topics/words.ts";
import { Note } from "../../ui/parts.tsx";
import { Hint } from "../../ui/popover.tsx";
import { MarkedText, raisedWords } from "./marked-text.tsx";
import { Crumb, DocumentRow, type Open, TopicRow } from "./rows.tsx";

export function DocumentPanel({ project, d }: Open & { d: number }): JSX.Element {
  const corpus = project.corpus as Corpus;
  const posteriors = project.posteriors as Posteriors;
  const topics = topicsOfDocument(posteriors, d).filter(
    (unit) => !project.annotations[unit].hidden,
  );
  const marked: number | undefined = topic.value ?? topics[0];
  const similar = useMemo(() => similarDocuments(posteriors, d, 5), [posteriors, d]);
  const raised = raisedWords(project, marked);
  const counted = corpus.texts ? [] : commonestWords(corpus, d, 40);
  const facts = [
    ...(documentName(corpus, d).endsWith(corpus.documentIds[d])
      ? []
      : [["id", corpus.documentIds[d]]]),
    ...corpus.metadata.map(({ name, values }) => [name, values[d]]),
    ["modelled words", formatCount(posteriors.lengths[d])],
  ];
  return (
    <>
      <section>
        <Crumb
          kind="Document"
          back={topic.value === null ? undefined : `Topic ${topic.value + 1}`}
          onClose={() => selectDocument(null)}
        />
        <h2 class="subject">{documentName(corpus, d)}</h2>
        <dl class="facts">
          {facts.map(
            ([name, value]) =>
              value && (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>{value}</dd>
                </div>
              ),
          )}
        </dl>
        {posteriors.lengths[d] === 0 && (
          <Note warning>This document is empty: it has none of the model's words.</Note>
        )}
      </section>
      {(corpus.texts || counted.length > 0) && (
        <section>
          {marked !== undefined && (
            <p class="muted">
              Highlighted: topic {marked + 1}, {topicName(project, marked)}
            </p>
          )}
          {corpus.texts ? (
            <MarkedText key={d} project={project} text={corpus.texts[d]} topic={marked} />
          ) : (
            <p class="counts">
              {counted.map(({ word, count }) => (
                <span key={word}>
                  {raised.has(word) ? <mark>{word}</mark> : word} <small>{count}</small>{" "}
                </span>
              ))}
            </p>
          )}
        </section>
      )}
      {topics.length > 0 && (
        <section>
          <h2>
            Its topics
            <Hint about="a document's topics">
              The probability that the document has each topic, strongest evidence first. Select one
              to highlight its words.
            </Hint>
          </h2>
          {topics.slice(0, 12).map((unit) => (
            <TopicRow
              key={unit}
              project={project}
              topic={unit}
              pressed={unit === marked}
              onClick={() => navigate({ topic: String(unit + 1) })}
            >
              {percent(probability(posteriors.codes[unit * posteriors.documents + d]))}
            </TopicRow>
          ))}
          {topics.length > 12 && <small>and {topics.length - 12} more, lit on the tree</small>}
        </section>
      )}
      {similar.length > 0 && (
        <section>
          <h2>
            Similar documents
            <Hint about="similarity">
              Those whose topics are most like this one's, with rare topics counting for more.
            </Hint>
          </h2>
          {similar.map((other) => (
            <DocumentRow key={other} corpus={corpus} d={other} />
          ))}
        </section>
      )}
    </>
  );
}
