import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { trendOf } from "../../analysis/trends.ts";
import { drawn } from "../../charts/drawn.ts";
import { rowsOf, trendRecords } from "../../exports/analyses.ts";
import { stacks, stacksOf } from "../../figures/stacks.ts";
import { themeStudy } from "../../state/address/grouping.ts";
import { select, selected } from "../../state/address/selection.ts";
import { navigate } from "../../state/address/url.ts";
import { Plot } from "../../ui/plot.tsx";
import type { Whole } from "../explore/rows.tsx";
import { FigureMenu } from "../figure-menu.tsx";

const chart = drawn(stacks);

/** Every theme over time, or by group, in one figure. */
export function AllThemes({ topics, project }: Whole): JSX.Element | null {
  const host = useRef<HTMLDivElement>(null);
  const [study, chosen] = [themeStudy.value, selected.value];
  const data = useMemo(() => stacksOf(study), [study]);
  const { by, note, nodes } = data;
  if (!data.trends[0]?.length) return null;
  const title = `All ${study.noun}s, by ${by.name}`;
  return (
    <section>
      <div class="heading">
        <h2>{title}</h2>
        <span class="grow" />
        <FigureMenu
          host={host}
          caption={{ title, note: `${note} From ${project.name}.` }}
          rows={() => rowsOf(nodes.flatMap((one) => trendRecords(by, one, trendOf(study, one))))}
        />
      </div>
      <p class="muted">{note}</p>
      <Plot
        host={host}
        chart={chart}
        data={{
          ...data,
          lit: chosen
            ? ({ id }) =>
                topics.node(id)?.units.some((unit) => chosen.units.includes(unit)) === true
            : undefined,
          onNode: ({ id }) => select(id),
          onGroup: (group) => navigate({ group: by.labels[group], versus: null }),
        }}
      />
    </section>
  );
}
