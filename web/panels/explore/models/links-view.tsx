import { format } from "d3";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { plural } from "../../../base/wording.ts";
import { tree } from "../../../charts/tree.ts";
import { linkRows } from "../../../exports/tables.ts";
import { type Shoot, shootsOf } from "../../../layout/limbs.ts";
import { explored } from "../../../state/project/project.ts";
import { Plot } from "../../../ui/plot.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import { LINKS } from "../explanations.ts";
import type { Open } from "../rows.tsx";
import { liveTree } from "../views/tree-view.tsx";

const ABOUT =
  "Each circle is a hidden unit, coloured by its theme, and each solid stem is a link. J is the weight of the link that a unit hangs by.";

const suffix = ({ link }: Shoot): string => (link ? ` · J ${format(".3f")(link.weight)}` : "");

/** Every link of the model, whatever the themes. */
export function LinksView({ topics }: Open): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const { all, links } = topics;
  const limbs = useMemo(
    () => [{ theme: null, loose: false, topics: all, shoots: shootsOf(all, links) }],
    [topics],
  );
  return (
    <>
      <div class="toolbar">
        <small>
          {plural(links.length, "link")} among {plural(all.length, "hidden unit")}
          <Hint about="links">
            {ABOUT} {LINKS}
          </Hint>
        </small>
        <span class="grow" />
        <FigureMenu
          unfiltered
          host={host}
          caption={{ title: `Links of ${explored.value?.name}`, note: ABOUT }}
          rows={() => linkRows(topics)}
        />
      </div>
      <Plot
        fill
        chart={tree}
        data={{ ...liveTree(topics, limbs), onFold: undefined, unfitted: true, suffix }}
        host={host}
      />
    </>
  );
}
