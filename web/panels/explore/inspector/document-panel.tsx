import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Corpus } from "../../../../shared/corpus.ts";
import { formatCount } from "../../../base/wording.ts";
import { commonestWords, documentName, similarDocuments } from "../../../documents/documents.ts";
import { patternOf, withForms } from "../../../documents/mentions.ts";
import { level, selectDocument, selected, word } from "../../../state/address/selection.ts";
import { navigate } from "../../../state/address/url.ts";
import { mixer } from "../../../topics/document-shares.ts";
import type { Node } from "../../../topics/topics.ts";
import { Note } from "../../../ui/parts.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { DocumentCodes } from "../../codes/document-codes.tsx";
import { levelNoun } from "../level.tsx";
import { Marked, MarkedText } from "../marked-text.tsx";
import { MixtureRows, Probabilities, partsIn, useExplanation } from "../mixture.tsx";
import { Crumb, DocumentRow, type Whole } from "../rows.tsx";

export function DocumentPanel({ topics, project, d }: Whole & { d: number }): JSX.Element {
  const corpus = project.corpus as Corpus;
  const { documentShares } = topics;
  const length: number | undefined = (documentShares ?? project.posteriors)?.lengths[d];
  const mixture = documentShares && mixer(documentShares, level.value.nodes)(d);
  const explanation = useExplanation(project, corpus, d);
  const marked = selected.value ?? mixture?.parts.find(({ node }) => !node.hidden)?.node;
  const sought =
    word.value === null ? null : patternOf(withForms([word.value], project.tokenizing), "g");
  const partOf = sought
    ? (term: string) => Number(term.search(sought) >= 0)
    : partsIn(explanation, marked);
  const choosing = {
    marked: sought ? undefined : marked,
    onChoose: ({ id }: Node) => navigate({ topic: id, word: null }),
  };
  const similar = useMemo(
    () => (documentShares ? similarDocuments(documentShares, d, 5) : []),
    [documentShares, d],
  );
  const counted = corpus.texts ? [] : commonestWords(corpus, d, 40);
  const facts = [
    ...(documentName(corpus, d).endsWith(corpus.documentIds[d])
      ? []
      : [["id", corpus.documentIds[d]]]),
    ...corpus.metadata.map(({ name, values }) => [name, values[d]]),
    ["modelled words", length === undefined ? "" : formatCount(length)],
  ];
  return (
    <>
      <section>
        <Crumb
          kind="Document"
          back={word.value ?? selected.value?.title}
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
        {length === 0 && (
          <Note warning>This document is empty: it has none of the model's words.</Note>
        )}
      </section>
      {(corpus.texts || counted.length > 0) && (
        <section>
          {(sought || marked) && (
            <p class="muted">
              Highlighted: {word.value ?? `${marked?.title.toLowerCase()}, ${marked?.name}`}
            </p>
          )}
          {corpus.texts ? (
            <MarkedText
              key={d}
              project={project}
              text={corpus.texts[d]}
              partOf={partOf}
              sought={sought}
            />
          ) : (
            <p class="counts">
              {counted.map(({ word, count }) => (
                <span key={word}>
                  <Marked part={partOf(word)}>{word}</Marked> <small>{count}</small>{" "}
                </span>
              ))}
            </p>
          )}
        </section>
      )}
      {Boolean(length) && (
        <section>
          <h2>
            Its {levelNoun()}s
            <Hint about="a document's topics">
              How the document's words divide. Select one to highlight its words.
            </Hint>
          </h2>
          {mixture && <MixtureRows mixture={mixture} {...choosing} />}
          <Probabilities topics={topics} explanation={explanation} open={!mixture} {...choosing} />
        </section>
      )}
      <DocumentCodes project={project} d={d} />
      {similar.length > 0 && (
        <section>
          <h2>
            Similar documents
            <Hint about="similarity">Those whose shares overlap most with this one's.</Hint>
          </h2>
          {similar.map((other) => (
            <DocumentRow key={other} corpus={corpus} d={other} />
          ))}
        </section>
      )}
    </>
  );
}
