import { signal } from "@preact/signals";
import type { JSX, RefObject } from "preact";
import { type Caption, figurePng, figureSvg } from "../charts/figure.ts";
import { describeFilter } from "../documents/filter.ts";
import { type Cell, csv } from "../exports/csv.ts";
import { download } from "../exports/download.ts";
import { filter, passed } from "../state/address/filter.ts";
import { inLight } from "../state/look.ts";
import { report } from "../state/messages.ts";
import { topics } from "../state/project/project.ts";
import { Checkbox } from "../ui/fields.tsx";
import { Icon } from "../ui/icon.tsx";
import { withStill } from "../ui/plot.tsx";
import { Popover } from "../ui/popover.tsx";

interface Props {
  host: RefObject<HTMLDivElement | null>;
  caption: Caption;
  /** The table behind the chart. */
  rows?: () => Iterable<Cell[]>;
  compact?: boolean;
  /** The filter does not bear on it, and is not named in its note. */
  unfiltered?: boolean;
}

// One paper wants all its figures alike.
const [titled, coloured] = [signal(true), signal(true)];

export function FigureMenu({ host, caption, rows, compact, unfiltered }: Props): JSX.Element {
  const save = async (kind: "svg" | "png"): Promise<void> => {
    const [only, open] = [!unfiltered && passed.value?.passes && filter.value, topics.value];
    const note =
      only && open
        ? `${caption.note} Only documents that pass a filter: ${describeFilter(only, open)}.`
        : caption.note;
    const words = titled.value ? { ...caption, note } : { ...caption, title: "", note: "" };
    const figure = await inLight(() =>
      withStill(host.current as HTMLElement, !coloured.value, (box) =>
        figureSvg(box, words, !coloured.value),
      ),
    );
    download(
      kind === "png" ? await figurePng(figure) : new Blob([figure.text], { type: "image/svg+xml" }),
      caption.title,
      kind,
    );
  };
  const face = (
    <>
      <Icon name="download" />
      {!compact && <span class="optional">Save figure</span>}
    </>
  );
  return (
    <Popover class="button quiet small" label={`Save figure: ${caption.title}`} face={face} menu>
      <button type="button" onClick={() => save("svg").catch(report)}>
        SVG, for a paper
      </button>
      <button type="button" onClick={() => save("png").catch(report)}>
        PNG, for slides
      </button>
      {rows && (
        <button type="button" onClick={() => download(csv(rows()), caption.title, "csv")}>
          CSV of its numbers
        </button>
      )}
      <span class="divider">
        <Checkbox checked={titled.value} onChange={(on) => (titled.value = on)}>
          With title and note
        </Checkbox>
        <Checkbox checked={coloured.value} onChange={(on) => (coloured.value = on)}>
          In colour
        </Checkbox>
      </span>
    </Popover>
  );
}
