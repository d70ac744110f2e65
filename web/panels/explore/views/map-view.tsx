import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Corpus } from "../../../../shared/corpus.ts";
import { readableStart } from "../../../base/readable.ts";
import { formatCount, plural } from "../../../base/wording.ts";
import { map as chart, type LiveMap } from "../../../charts/map.ts";
import { documentName } from "../../../documents/documents.ts";
import { mapRows } from "../../../exports/tables.ts";
import { MOST_DOTS } from "../../../figures/map.ts";
import { ABOUT_MAP, type DocumentMap, mapIfReady, mapOf } from "../../../layout/document-map.ts";
import { mainsOf } from "../../../layout/mains.ts";
import { passes } from "../../../state/address/filter.ts";
import {
  keptZoom,
  select,
  selectDocument,
  selected,
  selectedDocument,
  themes,
  word,
} from "../../../state/address/selection.ts";
import { fileWorker } from "../../../state/workers.ts";
import { columnOf, type DocumentShares, mixer } from "../../../topics/document-shares.ts";
import { usePaced } from "../../../ui/paced.ts";
import { Progress } from "../../../ui/parts.tsx";
import { Plot } from "../../../ui/plot.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import { useMentions } from "../inspector/contexts.tsx";
import { ThemeSlider } from "../level.tsx";
import { colourOf, gistOf, type Whole } from "../rows.tsx";

/** A document with this share of the selection is drawn in full, and one under that not at all. */
const [FULL, LEAST] = [0.5, 0.1];

function Dots({
  topics,
  project,
  map,
  switcher,
}: Whole & { map: DocumentMap; switcher: JSX.Element }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [corpus, documentShares] = [
    project.corpus as Corpus,
    topics.documentShares as DocumentShares,
  ];
  const [{ nodes }, node, { counted }] = [themes.value, selected.value, documentShares];
  const mentions = useMentions(project, word.value);
  const mains = useMemo(() => mainsOf(documentShares, topics.all), [documentShares]);
  const groups = useMemo(() => mainsOf(documentShares, nodes), [documentShares, nodes]);
  const placed = groups.reduce(
    (sum, group, d) => sum + (nodes[group]?.hidden === false ? counted[d] : 0),
    0,
  );
  const lights = useMemo(() => {
    if (!mentions && !node) return counted;
    const found = new Float32Array(counted.length);
    if (mentions) for (const d of mentions) found[d] = 1;
    else if (node) {
      const column = columnOf(documentShares, node);
      for (let d = 0; d < found.length; d++)
        if (column[d] >= LEAST) found[d] = counted[d] * Math.min(1, column[d] / FULL);
    }
    return found;
  }, [documentShares, node?.units, mentions]);
  const data: LiveMap = {
    ...keptZoom("map"),
    map,
    themes: { nodes, of: groups },
    topics: { nodes: topics.all, of: mains },
    lights,
    open: counted,
    selected: selectedDocument.value,
    describe: (d) => [
      documentName(corpus, d),
      readableStart(corpus.texts?.[d] ?? "", 140).replace(/(?<=.{110})\s.*/s, "…"),
      gistOf(mixer(documentShares, topics.all)(d)),
    ],
    onNode: select,
    onDocument: (d) => (d === null ? select(null) : selectDocument(d)),
  };
  const lit = mentions
    ? `with “${word.value}”`
    : node && `with a tenth or more of ${node.title.toLowerCase()}`;
  const all = `${plural(placed, "document")}, coloured by main theme`;
  const about = `${ABOUT_MAP}${placed > MOST_DOTS ? ` Of those in view, an even sample of ${formatCount(MOST_DOTS)} is drawn.` : ""}`;
  return (
    <>
      <div class="toolbar">
        {switcher}
        <ThemeSlider topics={topics} />
        <small>
          {lit ? `In colour: documents ${lit}` : all}
          <Hint about="the map">{about} Zoom in for the topics' names.</Hint>
        </small>
        <span class="grow" />
        <FigureMenu
          host={host}
          caption={{
            title: `Documents of ${project.name}`,
            note: `${all}. ${about}`,
            legend: nodes
              .filter(({ hidden }) => !hidden)
              .map((one) => ({ name: one.name, colour: colourOf(one) })),
          }}
          rows={() => mapRows(corpus, documentShares, themes.value, map, passes.value)}
        />
      </div>
      <Plot fill chart={chart} data={data} unselected={{ lights: counted }} host={host} />
    </>
  );
}

export function MapView({ switcher, ...whole }: Whole & { switcher: JSX.Element }): JSX.Element {
  const { source } = whole.topics;
  const documentShares = source.documentShares as DocumentShares;
  const [done, setDone] = useState(0);
  const map =
    usePaced(
      (signal) =>
        mapOf(source, documentShares, { signal, onEvent: setDone }, (request, hooks) =>
          fileWorker.run("map", request, hooks),
        ),
      [documentShares.offsets],
    ) ?? mapIfReady(documentShares);
  if (map) return <Dots {...whole} map={map} switcher={switcher} />;
  return (
    <>
      <div class="toolbar">{switcher}</div>
      <div class="empty">
        Placing the documents
        <Progress label="Placing the documents" fraction={done} />
      </div>
    </>
  );
}
