import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { percent } from "../../base/wording.ts";
import { tree } from "../../charts/tree.ts";
import { describeFilter } from "../../documents/filter.ts";
import { moreWords, themeQuotations } from "../../documents/overview.ts";
import { limbsOf } from "../../layout/limbs.ts";
import { filter } from "../../state/address/filter.ts";
import { focus, folded, selected, themes } from "../../state/address/selection.ts";
import { navigate } from "../../state/address/url.ts";
import type { Node } from "../../topics/topics.ts";
import { Icon } from "../../ui/icon.tsx";
import { Meter } from "../../ui/parts.tsx";
import { Plot } from "../../ui/plot.tsx";
import { colourOf, largestFirst, type Open, Pieces } from "./rows.tsx";

/** The least and the largest size of a topic's name, for the back of a room. */
const FONTS: [number, number] = [15, 28];

/** So few topics make a bare tree, and there is room for their words. */
const FEW = 4;

function FewTopics({ topics, page }: Pick<Open, "topics"> & { page: Node }): JSX.Element {
  const held = largestFirst(page.units.map((unit) => topics.all[unit])).filter(
    ({ hidden }) => !hidden,
  );
  return (
    <ul class="few">
      {held.map((node) => (
        <li key={node.id}>
          {node !== page && (
            <h2>
              {node.name} {node.share !== null && <span>{percent(node.share)}</span>}
            </h2>
          )}
          {node !== page && node.share !== null && (
            <Meter share={node.share} colour="var(--colour)" />
          )}
          <p dir="auto">{moreWords(topics, node).join(", ")}</p>
        </li>
      ))}
    </ul>
  );
}

/**
 * The whole tree, and then each theme and each topic in none that is as large as one or, without themes, each topic in its place. Arrow
 * keys turn the pages, and Escape leaves.
 */
export function Present({ topics, project, name }: Open & { name: string }): JSX.Element {
  const [cut, only] = [themes.value, focus.value];
  const themed = cut.themes.length > 0;
  const least = Math.min(...cut.themes.map(({ share }) => share ?? 0));
  const pages: (Node | null)[] = [
    null,
    ...(themed
      ? cut.nodes.filter(({ share }) => (share ?? 0) >= least)
      : largestFirst(cut.loose)
    ).filter(({ hidden, members }) => !hidden && members.length > 0),
  ];
  const [unquoted, setUnquoted] = useState<number[]>([]);
  const at = Math.max(0, pages.indexOf(only ?? selected.value));
  const shown = only ?? pages[at];
  const turnTo = (page: Node | null | undefined): void => {
    const place = { theme: null, topic: null, ...(page && { [page.kind]: page.id }) };
    if (page !== undefined) navigate(place, { replace: true });
  };
  const leave = (): void => navigate({ view: "tree", theme: null, topic: null });
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const step = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
      if (event.key === "Escape") leave();
      else if (step && !event.altKey) turnTo(pages[at + step]);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  const limbs = limbsOf(topics, cut, { only, folded: only ? undefined : folded.value });
  const corpus = project?.corpus;
  const quotation = useMemo(
    () => shown && corpus && themeQuotations(topics, corpus, shown, 1)[0],
    [topics, shown],
  );
  const quiet = shown !== null && unquoted.includes(shown.id);
  const few = themed && shown && shown.units.length <= FEW ? shown : null;
  const turn = (label: string, step: number): JSX.Element => (
    <button
      type="button"
      class="button quiet"
      aria-label={label}
      disabled={pages[at + step] === undefined}
      onClick={() => turnTo(pages[at + step])}
    >
      <Icon name={step < 0 ? "back" : "forward"} />
    </button>
  );
  return (
    <main class="workspace present" style={{ "--colour": shown ? colourOf(shown) : undefined }}>
      <header>
        <h1>
          {shown?.name ?? name}
          {shown?.share != null && <span>{percent(shown.share)}</span>}
          {filter.value && <small>Only documents {describeFilter(filter.value, topics)}</small>}
        </h1>
        <nav aria-label="Pages">
          {shown && quotation && (
            <button
              type="button"
              class="button quiet small"
              onClick={() =>
                setUnquoted(
                  quiet ? unquoted.filter((id) => id !== shown.id) : [...unquoted, shown.id],
                )
              }
            >
              {quiet ? "Show quotation" : "Hide quotation"}
            </button>
          )}
          {pages.length > 1 && (
            <>
              {turn("Previous", -1)}
              <small>
                {at + 1} / {pages.length}
              </small>
              {turn("Next", 1)}
            </>
          )}
          <button type="button" class="button quiet" aria-label="Stop presenting" onClick={leave}>
            <Icon name="close" />
          </button>
        </nav>
      </header>
      {few && <FewTopics topics={topics} page={few} />}
      {!few && limbs.length > 0 && (
        <Plot
          fill
          chart={tree}
          data={{
            limbs,
            themes: cut,
            fonts: FONTS,
            lit: shown?.kind === "topic" ? new Map([[shown.id, 1]]) : null,
            onSelect: (id, byKey) =>
              !byKey &&
              id !== null &&
              turnTo(pages.find((page) => page === cut.holding(topics.node(id) as Node))),
          }}
        />
      )}
      {quotation && !quiet && (
        <q dir="auto">
          <Pieces pieces={quotation.pieces} />
        </q>
      )}
    </main>
  );
}
