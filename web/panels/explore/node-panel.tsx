import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount } from "../../../shared/limits.ts";
import { percent } from "../../../shared/percent.ts";
import { toggleHidden, write } from "../../state/annotations.ts";
import { select, themes } from "../../state/selection.ts";
import { navigate } from "../../state/url.ts";
import { scoresOf, topDocuments } from "../../topics/documents.ts";
import type { Node } from "../../topics/topics.ts";
import { trendOf } from "../../topics/trends.ts";
import { Text } from "../../ui/fields.tsx";
import { Stat, Swatch } from "../../ui/parts.tsx";
import { Hint } from "../../ui/popover.tsx";
import { COHERENCE, MAIN, SHARE } from "./explanations.ts";
import { chosenGrouping } from "./metadata-view.tsx";
import { WordGroups, Words } from "./node-words.tsx";
import { Crumb, colourOf, DocumentRow, NodeRow, type Open, SizedRows } from "./rows.tsx";
import { describePeaks, TrendChart } from "./trend.tsx";

type Props = Open & { node: Node };

function ViewButton({ view, label }: { view: string; label: string }): JSX.Element {
  return (
    <button type="button" class="button quiet small" onClick={() => navigate({ view })}>
      {label}
    </button>
  );
}

function Documents({ topics: { division }, project, node }: Props): JSX.Element | null {
  const { corpus, posteriors = null } = project ?? {};
  const by = corpus && chosenGrouping(corpus);
  const { trend, top } = useMemo(() => {
    const scores = scoresOf(division, posteriors, node);
    return {
      trend: division && by ? trendOf(division, by, node) : [],
      top: scores ? topDocuments(scores, 5) : [],
    };
  }, [division, posteriors, by, node]);
  if (!corpus) return null;
  return (
    <>
      {by && trend.length > 0 && (
        <section>
          <div class="heading">
            <h2>By {by.name}</h2>
            <span class="grow" />
            <ViewButton view="metadata" label="Open chart" />
          </div>
          <p class="muted">{describePeaks(by, trend)}</p>
          <TrendChart small by={by} trend={trend} colour={colourOf(node)} />
        </section>
      )}
      {top.length > 0 && (
        <section>
          <div class="heading">
            <h2>Top documents</h2>
            <span class="grow" />
            <ViewButton view="documents" label="See all" />
          </div>
          {top.map((d) => (
            <DocumentRow key={d} corpus={corpus} d={d} />
          ))}
        </section>
      )}
    </>
  );
}

function Members({ topics, node }: Props): JSX.Element {
  const members = node.units
    .map((unit) => topics.all[unit])
    .sort((a, b) => (b.share ?? 0) - (a.share ?? 0));
  return (
    <section>
      <h2>Its {members.length} topics</h2>
      <SizedRows nodes={members} cut={topics.cut()} />
    </section>
  );
}

function Neighbours({ topics, node }: Props): JSX.Element {
  const theme = themes.value.holding(node);
  const linked = topics.links
    .filter(({ a, b }) => a === node || b === node)
    .sort((a, b) => (b.correlation ?? 0) - (a.correlation ?? 0));
  return (
    <>
      {theme !== node && (
        <section>
          <h2>Its theme</h2>
          <NodeRow node={theme}>{theme.share !== null && percent(theme.share)}</NodeRow>
        </section>
      )}
      {linked.length > 0 && (
        <section>
          <h2>
            Linked topics
            <Hint about="links">
              r is the two topics' correlation over the documents, from −1 to 1. J is the link's
              weight in the model, for each word of a document. Shared words already draw related
              topics together and J tempers that, so it is often negative.
            </Hint>
          </h2>
          {linked.map(({ a, b, weight, correlation }) => {
            const other = a === node ? b : a;
            const r = correlation === null ? "" : `r ${correlation.toFixed(2)}, `;
            return (
              <NodeRow key={other.id} node={other}>
                {`${r}J ${weight.toFixed(3)}`.replaceAll("-", "−")}
              </NodeRow>
            );
          })}
        </section>
      )}
      <WordGroups islands={topics.lexicon.islands(node.units[0])} />
    </>
  );
}

/** The inspector for a topic or a theme. */
export function NodePanel(props: Props): JSX.Element {
  const { topics, node } = props;
  const { id, kind, title, share, coherence, prevalence, hidden } = node;
  const documents = topics.peersOf(node, themes.value).documents(node);
  const posterior =
    prevalence !== null &&
    ` The mean probability that it is present at all is ${percent(prevalence)}.`;
  return (
    <>
      <section key={id}>
        <Crumb
          kind={
            <>
              <Swatch colour={colourOf(node)} /> {title}
            </>
          }
          onClose={() => select(null)}
        />
        <h2 class="subject">{node.name}</h2>
        <div class="stats">
          {share !== null && (
            <Stat label="share" value={percent(share)}>
              {SHARE}
              {posterior}
            </Stat>
          )}
          {share === null && prevalence !== null && (
            <Stat label="mean probability" value={percent(prevalence)}>
              That a document has this topic at all. It is not a share: short documents are near one
              half on every topic.
            </Stat>
          )}
          {documents !== null && (
            <Stat label={documents === 1 ? "document" : "documents"} value={formatCount(documents)}>
              {MAIN}
            </Stat>
          )}
          {coherence !== null && (
            <Stat label="coherence" value={coherence.toFixed(2).replace("-", "−")}>
              {COHERENCE}
            </Stat>
          )}
        </div>
        <div class="annotate">
          <Text
            label={kind === "topic" ? "Topic name" : "Theme name"}
            placeholder={`Name this ${kind}`}
            value={node.given}
            live
            onCommit={(name) => write(node, "name", name)}
          />
          <button type="button" class="button" onClick={() => toggleHidden(node)}>
            {hidden ? "Show" : "Hide"}
          </button>
          <Text
            label="Note"
            rows={1}
            placeholder="Add a note"
            value={node.note}
            live
            onCommit={(note) => write(node, "note", note)}
          />
        </div>
      </section>
      <Words {...props} />
      <Documents {...props} />
      {kind === "theme" ? <Members {...props} /> : <Neighbours {...props} />}
    </>
  );
}
