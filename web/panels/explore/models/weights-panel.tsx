import { format } from "d3";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { percent } from "../../../base/wording.ts";
import { bars } from "../../../charts/bars.ts";
import { select, selectWord } from "../../../state/address/selection.ts";
import type { Node } from "../../../topics/topics.ts";
import { Stat, Swatch } from "../../../ui/parts.tsx";
import { Plot } from "../../../ui/plot.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import { BY_WEIGHT, COHERENCE_BY_WEIGHT, LINKS } from "../explanations.ts";
import { Crumb, colourOf, NodeRow, type Open } from "../rows.tsx";

type Props = Pick<Open, "topics"> & { node: Node };

function Weights({ topics, node }: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const words = topics
    .words(node, 15, "weight")
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  const items = words.map(({ word, weight, skeleton }) => ({
    name: word,
    value: weight,
    marked: skeleton,
    about: `${word}: ${Math.exp(Math.abs(weight)).toFixed(1)} times ${weight < 0 ? "less likely" : "likelier"} with it`,
    onSelect: () => selectWord(word),
  }));
  const note = `${BY_WEIGHT} A dot marks a word of the skeleton, which the topic was built from.`;
  return (
    <section>
      <div class="heading">
        <h2>Words by |W|</h2>
        <Hint about="weights">{note}</Hint>
        <span class="grow" />
        <FigureMenu
          unfiltered
          compact
          host={host}
          caption={{ title: `${node.title}: ${node.name}`, note }}
          rows={() => [
            ["word", "weight", "skeleton"],
            ...words.map(({ word, weight, skeleton }) => [word, weight, Number(skeleton)]),
          ]}
        />
      </div>
      <Plot host={host} chart={bars} data={{ label: "Words and their weights", bars: items }} />
    </section>
  );
}

function Links({ topics, node }: Props): JSX.Element | null {
  const linked = topics.links.filter(({ a, b }) => a === node || b === node);
  if (linked.length === 0) return null;
  return (
    <section>
      <h2>
        Links
        <Hint about="links">{LINKS}</Hint>
      </h2>
      {linked.map(({ a, b, weight, correlation }) => {
        const other = a === node ? b : a;
        const r = correlation === null ? "" : `r ${format(".2f")(correlation)}, `;
        return (
          <NodeRow key={other.id} node={other}>
            {`${r}J ${format(".3f")(weight)}`}
          </NodeRow>
        );
      })}
    </section>
  );
}

function Skeleton({ islands }: { islands: string[][] }): JSX.Element | null {
  if (islands.length === 0) return null;
  return (
    <section>
      <h2>
        Skeleton
        <Hint about="the skeleton">
          The words that the topic was built from, in any groups that they were found in.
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

/** A topic as a hidden unit: the inspector under Model details. */
export function WeightsPanel({ topics, node }: Props): JSX.Element {
  return (
    <>
      <section>
        <Crumb
          kind={
            <>
              <Swatch colour={colourOf(node)} /> {node.title}
            </>
          }
          onClose={() => select(null)}
        />
        <h2 class="subject">{node.name}</h2>
        <div class="stats">
          {node.coherence !== null && (
            <Stat label="coherence by |W|" value={format(".2f")(node.coherence)}>
              {COHERENCE_BY_WEIGHT}
            </Stat>
          )}
          {node.prevalence !== null && (
            <Stat label="mean probability" value={percent(node.prevalence)}>
              That a document has this topic at all, over every document whatever the filter. It is
              not a share: short documents are near one half on every topic.
            </Stat>
          )}
        </div>
      </section>
      <Weights topics={topics} node={node} />
      <Links topics={topics} node={node} />
      {node.kind === "topic" && <Skeleton islands={topics.lexicon.islands(node.units[0])} />}
    </>
  );
}
