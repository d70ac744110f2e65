import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { bars } from "../../../charts/bars.ts";
import { order, selectWord } from "../../../state/address/selection.ts";
import type { Node } from "../../../topics/topics.ts";
import { Plot } from "../../../ui/plot.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import { describeOrder, WordOrder } from "../order.tsx";
import type { Open } from "../rows.tsx";

export function Words({ topics, project, node }: Open & { node: Node }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [more, setMore] = useState(false);
  const leading = topics.words(node, more ? 30 : 10, order.value);
  // A theme's topics lower each other's words, which says nothing of the theme.
  const lowered =
    order.value === "weight" || node.kind === "theme"
      ? []
      : topics.lexicon.lowered(node.units[0], order.value, more ? 10 : 3);
  const words = [
    ...leading,
    ...lowered.filter(({ word }) => !leading.some((one) => one.word === word)),
  ];
  const items = words.map(({ word, weight, skeleton }) => ({
    name: word,
    value: weight,
    marked: skeleton,
    about: `${word}: ${Math.exp(Math.abs(weight)).toFixed(1)} times ${weight < 0 ? "less likely" : "likelier"} with ${node.kind === "topic" ? "this topic" : "one of its topics"}${skeleton ? "; a skeleton word" : ""}`,
    struck: project?.choice.dropped.includes(word),
    onSelect: () => selectWord(word),
  }));
  const caption = {
    title: `${node.title}: ${node.name}`,
    note: `Its words' weights${node.kind === "theme" ? ", each in the topic where it is greatest" : ""}. A dot marks a skeleton word. ${describeOrder(topics)}`,
  };
  return (
    <section>
      <div class="heading">
        <h2>Words it raises{items.some((item) => item.value < 0) && " and lowers"}</h2>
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
          rows={() => [
            ["word", "weight", "skeleton"],
            ...words.map(({ word, weight, skeleton }) => [word, weight, Number(skeleton)]),
          ]}
        />
      </div>
      <WordOrder topics={topics} />
      <Plot host={host} chart={bars} data={{ label: "Words and their weights", bars: items }} />
    </section>
  );
}

export function WordGroups({ islands }: { islands: string[][] }): JSX.Element | null {
  if (islands.length === 0) return null;
  return (
    <section>
      <h2>
        {islands.length > 1 ? "Word groups" : "Its own words"}
        <Hint about="word groups">
          The words that the topic was built from, which come and go together. They are its
          skeleton.
        </Hint>
      </h2>
      <div class="islands">
        {islands.slice(0, 60).map((words) => (
          <span key={words[0]}>
            {words.map((word) => (
              <button key={word} type="button" onClick={() => selectWord(word)}>
                {word}
              </button>
            ))}
          </span>
        ))}
      </div>
    </section>
  );
}
