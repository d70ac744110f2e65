import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Grouping } from "../../../analysis/metadata.ts";
import { describeLeftOut, trendsOf } from "../../../analysis/trends.ts";
import { drawn } from "../../../charts/drawn.ts";
import { trendRows } from "../../../exports/analyses.ts";
import { describeStacks, type StacksData, stacks } from "../../../figures/stacks.ts";
import { select, selected, themes } from "../../../state/address/selection.ts";
import { navigate } from "../../../state/address/url.ts";
import type { DocumentShares } from "../../../topics/document-shares.ts";
import { Plot } from "../../../ui/plot.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import type { Whole } from "../rows.tsx";

const chart = drawn(stacks);

/** Every theme over time, or by group, in one figure. */
export function AllThemes({ topics, project, by }: Whole & { by: Grouping }): JSX.Element | null {
  const host = useRef<HTMLDivElement>(null);
  const [documentShares, cut, chosen] = [
    topics.documentShares as DocumentShares,
    themes.value,
    selected.value,
  ];
  const { nodes, trends } = useMemo(() => {
    const shown = cut.nodes.filter(({ hidden }) => !hidden);
    return { nodes: shown, trends: trendsOf(documentShares, by, shown) };
  }, [documentShares, by, cut]);
  if (!trends[0]?.length) return null;
  const data: StacksData = {
    by,
    nodes,
    trends,
    lit: chosen ? ({ units }) => units.some((unit) => chosen.units.includes(unit)) : undefined,
    onNode: ({ id }) => select(id),
    onGroup: (group) => navigate({ group: by.labels[group], versus: null }),
  };
  const [title, note] = [
    `All themes, by ${by.name}`,
    describeStacks(data) + describeLeftOut(documentShares, by),
  ];
  return (
    <section>
      <div class="heading">
        <h2>{title}</h2>
        <span class="grow" />
        <FigureMenu
          host={host}
          caption={{ title, note: `${note} From ${project.name}.` }}
          rows={() => trendRows(by, nodes, trends)}
        />
      </div>
      <p class="muted">{note}</p>
      <Plot host={host} chart={chart} data={data} />
    </section>
  );
}
