import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { plural } from "../../../base/wording.ts";
import { type TreeData, tree } from "../../../charts/tree.ts";
import { linkRows } from "../../../exports/tables.ts";
import { inBranch, layoutOf } from "../../../layout/tree.ts";
import type { Place } from "../../../state/address/place.ts";
import {
  branch,
  focus,
  folded,
  keptZoom,
  lit,
  select,
  selected,
  themes,
  toggleFold,
  word,
} from "../../../state/address/selection.ts";
import { navigate, place } from "../../../state/address/url.ts";
import { explored } from "../../../state/project/project.ts";
import type { Node } from "../../../topics/topics.ts";
import { Icon } from "../../../ui/icon.tsx";
import { Empty } from "../../../ui/parts.tsx";
import { Plot } from "../../../ui/plot.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import { ThemeSlider } from "../level.tsx";
import { colourOf, type Open } from "../rows.tsx";
import { treeOf } from "./tree-data.ts";

function Action({ to, children }: { to: Place; children: string }): JSX.Element {
  return (
    <button type="button" class="button small" onClick={() => navigate(to)}>
      {children}
    </button>
  );
}

export function TreeView({ topics }: Open): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const layout = layoutOf(topics.source);
  const [root, only, chosen] = [branch.value, focus.value, selected.value];
  const topic = chosen?.kind === "topic" ? chosen : null;
  const keep = ({ units: [unit] }: Node): boolean =>
    (!root || inBranch(layout, root.units[0], unit)) && (!only || only.units.includes(unit));
  const branches = (node: Node | null): boolean =>
    node?.kind === "topic" && layout.sizes[node.units[0]] > 1;
  // Where no correlation is known, the weights are all that there is to draw.
  const correlated = topics.links.some(({ correlation }) => correlation !== null);
  const byWeight = place.value.links === "weight" || !correlated;
  const senses = byWeight
    ? ["positive weight", "negative weight"]
    : ["occur together", "avoid each other"];
  const sized = topics.unexplained !== null;
  const islands = topic ? topics.lexicon.islands(topic.units[0]) : [];
  const opened = Boolean(place.value.islands);
  const data: TreeData = {
    ...treeOf(topics, themes.value, { lit: lit.value, folded: folded.value, byWeight, keep }),
    selected: chosen?.id ?? null,
    islands: opened ? islands : [],
    ...keptZoom(["tree", root?.id, only?.id].filter(Boolean).join("-")),
    onSelect: (id, byKey) => select(id, { replace: byKey }),
    onFold: (id) => branches(topics.node(id)) && toggleFold(id),
  };
  const filters = [
    root && { key: "branch", text: `Branch of topic ${root.id}` },
    only && { key: "theme", text: `Theme: ${only.name}` },
    folded.value.size > 0 ? { key: "fold", text: plural(folded.value.size, "fold") } : null,
  ].filter((filter) => filter !== null);
  const drawn = new Set(data.nodes.map(({ id }) => id));
  const legend = themes.value.nodes
    .filter(({ members }) => members.some((id) => drawn.has(id)))
    .map((theme) => ({ name: theme.name, colour: colourOf(theme) }));
  return (
    <>
      <div class="toolbar">
        <ThemeSlider topics={topics} />
        {filters.map(({ key, text }) => (
          <button
            key={key}
            type="button"
            class="chip on"
            aria-label={`Clear: ${text}`}
            onClick={() => navigate({ [key]: null })}
          >
            {text} <Icon name="close" />
          </button>
        ))}
        {chosen?.kind === "theme" && only !== chosen && (
          <Action to={{ theme: chosen.id, branch: null }}>Focus on its topics</Action>
        )}
        {topic && branches(topic) && root !== topic && layout.inward[topic.units[0]] >= 0 && (
          <Action to={{ branch: topic.id, theme: null }}>Focus on its branch</Action>
        )}
        {topic && branches(topic) && (
          <button type="button" class="button small" onClick={() => toggleFold(topic.id)}>
            {folded.value.has(topic.id) ? "Unfold" : "Fold"} its branch
          </button>
        )}
        {islands.length > 1 && (
          <button
            type="button"
            class="button small"
            aria-pressed={opened}
            onClick={() => navigate({ islands: opened ? null : true })}
          >
            Open into word groups
          </button>
        )}
        {!chosen && word.value !== null && (
          <small>Lit topics raise the word; hollow ones lower it.</small>
        )}
        {!chosen && word.value === null && filters.length === 0 && (
          <small class="key">
            {sized && (
              <span>
                <i class="key-dot" /> size: share
              </span>
            )}
            <span>
              <i class="key-line" /> {senses[0]}
            </span>
            <span>
              <i class="key-line negative" /> {senses[1]}
            </span>
          </small>
        )}
        <span class="grow" />
        {correlated && (
          <button
            type="button"
            class="chip optional"
            aria-pressed={byWeight}
            title="Draw the links by their weights in the model, J"
            onClick={() => navigate({ links: byWeight ? null : "weight" })}
          >
            Link weights
          </button>
        )}
        {data.nodes.length > 0 && (
          <FigureMenu
            host={host}
            caption={{
              title: `Topics of ${explored.value?.name}`,
              note: `Each circle is a topic, ${sized ? "sized by its share and " : ""}coloured by theme. Solid links: ${senses[0]}; dashed: ${senses[1]}; thicker is stronger.`,
              legend,
            }}
            rows={() => linkRows(topics)}
          />
        )}
      </div>
      {data.nodes.length > 0 ? (
        <Plot fill chart={tree} data={data} host={host} />
      ) : (
        <Empty title="Every topic here is hidden">
          {root || only ? (
            <Action to={{ branch: null, theme: null }}>Show the whole tree</Action>
          ) : (
            <Action to={{ view: "topics" }}>List the topics, to show some again</Action>
          )}
        </Empty>
      )}
    </>
  );
}
