import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { plural } from "../../../shared/limits.ts";
import { themeColour } from "../../charts/chart.ts";
import { type TreeData, tree } from "../../charts/tree.ts";
import { linkRows } from "../../exports/tables.ts";
import {
  branch,
  folded,
  lit,
  selectTopic,
  theme,
  toggleFold,
  topic,
  word,
} from "../../state/selection.ts";
import { navigate, place } from "../../state/url.ts";
import { inBranch, layoutOf } from "../../topics/layout.ts";
import { islandsOf, themesOf } from "../../topics/themes.ts";
import { Icon } from "../../ui/icon.tsx";
import { Plot } from "../../ui/plot.tsx";
import { FigureMenu } from "../figure-menu.tsx";
import type { Open } from "./rows.tsx";
import { treeOf } from "./tree-data.ts";

const KEY = "Each circle is a topic, sized by how many documents have it and coloured by theme.";

export function TreeView({ project }: Open): JSX.Element {
  const { fit, annotations } = project;
  const host = useRef<HTMLDivElement>(null);
  const layout = layoutOf(fit);
  const themes = themesOf(fit);
  const [root, only, selected] = [branch.value, theme.value, topic.value];
  const keep = (other: number): boolean =>
    (root === null || inBranch(layout, root, other)) &&
    (only === null || themes.of[other] === only);
  const byWeight = place.value.get("links") === "weight";
  const senses = byWeight
    ? ["positive weight", "negative weight"]
    : ["occur together", "avoid each other"];
  const opened = selected !== null && place.value.has("islands");
  const data: TreeData = {
    ...treeOf(fit, { annotations, lit: lit.value, folded: folded.value, byWeight, keep }),
    selected,
    islands: opened
      ? islandsOf(fit, selected).map((words) => words.map((word) => fit.model.vocabulary[word]))
      : [],
    frame: `${root} ${only}`,
    onSelect: (chosen, byKey) => selectTopic(chosen, { replace: byKey }),
    onFold: (chosen) => layout.sizes[chosen] > 1 && toggleFold(chosen),
  };
  const filters = [
    root !== null && { key: "branch", text: `Branch of topic ${root + 1}` },
    only !== null && { key: "theme", text: `Theme: ${themes.names[only] ?? "none"}` },
    folded.value.size > 0 && { key: "fold", text: plural(folded.value.size, "fold") },
  ].filter((filter) => filter !== false);
  const legend = themes.names.flatMap((name, i) =>
    data.nodes.some((node) => themes.of[node.topic] === i)
      ? [{ name, colour: themeColour(i) }]
      : [],
  );
  const branched = selected !== null && layout.sizes[selected] > 1;
  return (
    <>
      <div class="toolbar">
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
        {branched && root !== selected && layout.inward[selected] >= 0 && (
          <button
            type="button"
            class="button small"
            onClick={() => navigate({ branch: String(selected + 1), theme: null })}
          >
            Focus on its branch
          </button>
        )}
        {branched && (
          <button type="button" class="button small" onClick={() => toggleFold(selected)}>
            {folded.value.has(selected) ? "Unfold" : "Fold"} its branch
          </button>
        )}
        {selected !== null && fit.hierarchy && !project.sketch && (
          <button
            type="button"
            class="button small"
            aria-pressed={opened}
            onClick={() => navigate({ islands: opened ? null : "1" })}
          >
            Open into word groups
          </button>
        )}
        {selected === null && word.value !== null && (
          <small>Lit topics raise the word; hollow ones lower it.</small>
        )}
        {selected === null && word.value === null && filters.length === 0 && (
          <small class="key">
            <span>
              <i class="key-dot" /> larger: in more documents
            </span>
            <span>
              <i class="key-line" /> {senses[0]}
            </span>
            <span>
              <i class="key-line negative" /> {senses[1]}
            </span>
          </small>
        )}
        <span class="grow" />
        <button
          type="button"
          class="chip optional"
          aria-pressed={byWeight}
          title="Draw the links by their weights in the model, J"
          onClick={() => navigate({ links: byWeight ? null : "weight" })}
        >
          Link weights
        </button>
        <FigureMenu
          host={host}
          caption={{
            title: `Topics of ${project.name}`,
            note: `${KEY} Solid links: ${senses[0]}; dashed: ${senses[1]}; thicker is stronger.`,
            legend,
          }}
          rows={() => linkRows(project)}
        />
      </div>
      <Plot fill chart={tree} data={data} host={host} />
    </>
  );
}
