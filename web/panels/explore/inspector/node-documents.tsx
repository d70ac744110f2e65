import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Corpus } from "../../../../shared/corpus.ts";
import { percent } from "../../../base/wording.ts";
import { documentName, scoresOf, topDocuments } from "../../../documents/documents.ts";
import {
  excerptOf,
  SAMPLES,
  type Sample,
  type Sampled,
  sampleOf,
} from "../../../documents/samples.ts";
import { passes } from "../../../state/address/filter.ts";
import { chosenGrouping } from "../../../state/address/grouping.ts";
import type { Place } from "../../../state/address/place.ts";
import { selectDocument, themes } from "../../../state/address/selection.ts";
import { navigate } from "../../../state/address/url.ts";
import type { Node } from "../../../topics/topics.ts";
import { Switch } from "../../../ui/switch.tsx";
import { HabitNote, TrendSummary } from "../../compare/trend.tsx";
import { revealStage } from "../reveal.ts";
import { type Open, Pieces } from "../rows.tsx";

type Props = Open & { node: Node; corpus: Corpus };

const KINDS = { best: "Best", typical: "Typical", random: "Random", borderline: "Borderline" };
const SHOWN = 5;

/** It stays as chosen from one topic to the next. */
const sample = signal<Sample>("best");

function ViewButton({ to, label }: { to: Place; label: string }): JSX.Element {
  const go = (): void => {
    navigate({ show: null, ...to });
    revealStage();
  };
  return (
    <button type="button" class="button quiet small" onClick={go}>
      {label}
    </button>
  );
}

function Trend({ topics }: Props): JSX.Element | null {
  if (!topics.documentShares || !chosenGrouping.value) return null;
  return (
    <TrendSummary>
      <ViewButton
        to={{ view: "metadata", show: "shares", of: null, group: null, versus: null }}
        label="Open chart"
      />
    </TrendSummary>
  );
}

function Samples({ topics, project, corpus, node }: Props): JSX.Element | null {
  const { documentShares } = topics;
  const [seed, setSeed] = useState(1);
  const [kind, peers, kept] = [
    documentShares ? sample.value : "best",
    topics.peersOf(node, themes.value),
    passes.value,
  ];
  const rows = useMemo(() => {
    const scores = documentShares ? null : scoresOf(null, project?.posteriors ?? null, node);
    const found: (Partial<Sampled<Node>> & { document: number })[] = documentShares
      ? sampleOf(documentShares, node, peers.nodes, { kind, count: SHOWN, seed })
      : topDocuments(
          scores?.map((score, d) => score * (kept?.[d] ?? 1)) ?? new Float32Array(),
          SHOWN,
        ).map((document) => ({ document }));
    const words = topics.words(node, 15).map(({ word }) => word);
    return found.map((one) => ({
      ...one,
      pieces: corpus.texts && excerptOf(corpus.texts[one.document], words).pieces,
    }));
  }, [topics, node, peers, kind, seed, kept]);
  if (!documentShares && rows.length === 0) return null;
  return (
    <section>
      <div class="heading">
        <h2>Its documents</h2>
        <span class="grow" />
        <ViewButton to={{ view: "documents" }} label="See all" />
      </div>
      {documentShares && (
        <Switch
          label="Which documents"
          value={kind}
          choices={KINDS}
          onChange={(next) => (sample.value = next)}
        />
      )}
      {documentShares && (
        <p class="muted">
          {rows.length > 0
            ? SAMPLES[kind]
            : `It has no ${kind === "borderline" ? "borderline" : "such"} document.`}
        </p>
      )}
      {rows.map(({ document, share, rival, pieces }) => (
        <button
          key={document}
          type="button"
          class="row document"
          onClick={() => selectDocument(document)}
        >
          {share !== undefined && <small class="aside">{percent(share)}</small>}
          <b>{documentName(corpus, document)}</b>
          {pieces && (
            <span dir="auto">
              <Pieces pieces={pieces} />
            </span>
          )}
          {rival && (
            <small class="rival">
              Next: {rival.node.name}, {percent(rival.share)}
            </small>
          )}
        </button>
      ))}
      {kind === "random" && rows.length === SHOWN && (
        <button type="button" class="button small" onClick={() => setSeed(seed + 1)}>
          Draw others
        </button>
      )}
    </section>
  );
}

/** The part of a topic's or a theme's panel that is about documents. */
export function Documents(props: Open & { node: Node }): JSX.Element | null {
  const [corpus, shares] = [props.project?.corpus, props.topics.documentShares];
  if (!corpus) return null;
  return (
    <>
      {shares && <HabitNote corpus={corpus} shares={shares} node={props.node} />}
      <Trend {...props} corpus={corpus} />
      <Samples {...props} corpus={corpus} />
    </>
  );
}
