import { max } from "d3";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { bars } from "../../../charts/bars.ts";
import { order, selectWord } from "../../../state/address/selection.ts";
import type { Node } from "../../../topics/topics.ts";
import { Plot } from "../../../ui/plot.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import { describeOrder, WordOrder } from "../order.tsx";
import type { Open } from "../rows.tsx";

/** One list of words. A bar is what the list is in order of, as a part of the first. */
export function Words({ topics, project, node }: Open & { node: Node }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [more, setMore] = useState(false);
  // A link carries no scores, only weights.
  const words = topics
    .words(node, more ? 30 : 10, order.value)
    .map(({ word, score, weight }) => ({ word, score: Math.max(0, score ?? weight) }))
    .sort((a, b) => b.score - a.score);
  const first = max(words, ({ score }) => score) || 1;
  const measure = topics.lexicon.whole ? "relevance" : "weight";
  const items = words.map(({ word, score }) => ({
    name: word,
    value: score / first,
    about: `${word}: see where it is used`,
    struck: project?.choice.dropped.includes(word),
    onSelect: () => selectWord(word),
  }));
  const caption = {
    title: `${node.title}: ${node.name}`,
    note: `Each word's ${measure}, as a part of the first word's. ${describeOrder(topics)}`,
  };
  return (
    <section>
      <div class="heading">
        <h2>Its words</h2>
        <span class="grow" />
        {topics.lexicon.whole && (
          <button type="button" class="button quiet small" onClick={() => setMore(!more)}>
            {more ? "Fewer" : "More"}
          </button>
        )}
        <FigureMenu
          unfiltered
          compact
          host={host}
          caption={caption}
          rows={() => [["word", measure], ...items.map(({ name, value }) => [name, value])]}
        />
      </div>
      <Plot host={host} chart={bars} data={{ label: `Words by ${measure}`, bars: items }} />
      <WordOrder topics={topics} />
    </section>
  );
}
