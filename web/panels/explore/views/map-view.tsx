import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Corpus } from "../../../../shared/corpus.ts";
import { readableStart } from "../../../base/readable.ts";
import { plural } from "../../../base/wording.ts";
import { type DotsData, dots } from "../../../charts/dots.ts";
import { documentName } from "../../../documents/documents.ts";
import { mapRows } from "../../../exports/tables.ts";
import { ABOUT_MAP, type DocumentMap, mapIfReady, mapOf } from "../../../layout/document-map.ts";
import { centresOf, mainsOf } from "../../../layout/mains.ts";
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
import { look } from "../../../state/look.ts";
import { columnOf, type DocumentShares, mixer } from "../../../topics/document-shares.ts";
import type { Node } from "../../../topics/topics.ts";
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
  const { groups, names, placed } = useMemo(() => {
    const groups = mainsOf(documentShares, nodes).map((main) => (nodes[main]?.hidden ? -1 : main));
    const named = (list: Node[], of: Int32Array, minor: boolean): DotsData["names"] =>
      centresOf(map, of, counted, list.length)
        .flatMap((centre, i) =>
          centre && !list[i].hidden && !(minor && nodes.includes(list[i]))
            ? { ...centre, group: i, node: list[i] }
            : [],
        )
        .sort((a, b) => (b.node.share ?? 0) - (a.node.share ?? 0))
        .map(({ node: { id, name }, ...place }) => ({
          ...place,
          name,
          minor,
          onSelect: () => select(id),
        }));
    return {
      groups,
      names: [...named(nodes, groups, false), ...named(topics.all, mains, true)],
      placed: groups.reduce((sum, group, d) => sum + (group >= 0 ? counted[d] : 0), 0),
    };
  }, [topics, map, nodes, mains]);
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
  const data: DotsData = {
    ...keptZoom("map"),
    label: `A map of ${plural(placed, "document")}. Plus and minus zoom, and arrow keys pan. The list has the same documents as text.`,
    map,
    groups,
    colours: nodes.map(colourOf),
    lights,
    open: counted,
    names,
    selected: selectedDocument.value,
    look: look.value,
    describe: (d) => [
      documentName(corpus, d),
      readableStart(corpus.texts?.[d] ?? "", 140).replace(/(?<=.{110})\s.*/s, "…"),
      gistOf(mixer(documentShares, topics.all)(d)),
    ],
    onSelect: (d) => (d === null ? select(null) : selectDocument(d)),
  };
  const lit = mentions
    ? `with “${word.value}”`
    : node && `with a tenth or more of ${node.title.toLowerCase()}`;
  const colouring = lit
    ? `In colour: documents ${lit}`
    : `${plural(placed, "document")}, coloured by main theme`;
  return (
    <>
      <div class="toolbar">
        {switcher}
        <ThemeSlider topics={topics} />
        <small>
          {colouring}
          <Hint about="the map">{ABOUT_MAP} Zoom in for the topics' names.</Hint>
        </small>
        <span class="grow" />
        <FigureMenu
          host={host}
          caption={{
            title: `Documents of ${project.name}`,
            note: `${colouring}. ${ABOUT_MAP}`,
            legend: nodes
              .filter(({ hidden }) => !hidden)
              .map((one) => ({ name: one.name, colour: colourOf(one) })),
          }}
          rows={() => mapRows(corpus, documentShares, themes.value, map, passes.value)}
        />
      </div>
      <Plot fill chart={dots} data={data} host={host} />
    </>
  );
}

export function MapView({ switcher, ...whole }: Whole & { switcher: JSX.Element }): JSX.Element {
  const { source } = whole.topics;
  const documentShares = source.documentShares as DocumentShares;
  const [done, setDone] = useState(0);
  const map =
    usePaced(
      (signal) => mapOf(source, documentShares, { signal, onEvent: setDone }),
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
