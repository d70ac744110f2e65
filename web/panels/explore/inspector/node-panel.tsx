import type { JSX } from "preact";
import { formatCount, percent, plural } from "../../../base/wording.ts";
import { reading } from "../../../state/address/screen.ts";
import { select, themes } from "../../../state/address/selection.ts";
import { codeFromTopic } from "../../../state/codes/editing.ts";
import { toggleHidden, write } from "../../../state/project/annotations.ts";
import type { Node } from "../../../topics/topics.ts";
import { Text } from "../../../ui/fields.tsx";
import { Stat, Swatch } from "../../../ui/parts.tsx";
import { StabilityMark } from "../../../ui/stability-mark.tsx";
import { mayCode } from "../../codes/codebook-view.tsx";
import { NodeSteering } from "../../steer/topic-steering.tsx";
import { MAIN, SHARE } from "../explanations.ts";
import { Crumb, colourOf, largestFirst, NodeRow, type Open, SizedRows } from "../rows.tsx";
import { Documents } from "./node-documents.tsx";
import { Words } from "./node-words.tsx";

type Props = Open & { node: Node };

function Members({ topics, node }: Props): JSX.Element {
  const members = largestFirst(node.units.map((unit) => topics.all[unit]));
  return (
    <section>
      <h2>{members.length > 1 ? `Its ${members.length} topics` : "Its topic"}</h2>
      <SizedRows nodes={members} cut={topics.cut()} />
    </section>
  );
}

function Neighbours({ topics, node }: Props): JSX.Element {
  const theme = themes.value.holding(node);
  const linked = topics.links
    .flatMap(({ a, b }) => (a === node ? b : b === node ? a : []))
    .filter((other) => themes.value.holding(other) === theme);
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
          <h2>Linked topics</h2>
          {linked.map((other) => (
            <NodeRow key={other.id} node={other}>
              {other.share !== null && percent(other.share)}
            </NodeRow>
          ))}
        </section>
      )}
    </>
  );
}

/** A topic that stands alone among themes has two counts, since the others' shares add up. */
function TwoCounts({ topics, node }: Pick<Props, "topics" | "node">): JSX.Element | null {
  const cut = themes.value;
  const holder = cut.holding(node);
  if (node.units.length !== 1 || holder.units.length !== 1) return null;
  const [alone, among] = [topics.cut().documents(topics.all[node.units[0]]), cut.documents(holder)];
  if (alone === null || among === null || alone === among) return null;
  return (
    <p class="muted">
      It outweighs each other topic in {plural(alone, "document")}, and each whole theme in{" "}
      {formatCount(among)}.
    </p>
  );
}

/** The inspector for a topic or a theme. */
export function NodePanel(props: Props): JSX.Element {
  const { topics, node } = props;
  const { id, kind, title, share, prevalence, hidden } = node;
  const documents = topics.peersOf(node, themes.value).documents(node);
  return (
    <>
      <section key={id}>
        <Crumb
          kind={
            <>
              <Swatch colour={colourOf(node)} /> {title}
              <StabilityMark stability={node.stability} />
            </>
          }
          onClose={() => select(null)}
        />
        <h2 class="subject">{node.name}</h2>
        <div class="stats">
          {share !== null && (
            <Stat label="share" value={percent(share)}>
              {SHARE}
            </Stat>
          )}
          {share === null && prevalence !== null && (
            <Stat label="mean probability" value={percent(prevalence)}>
              That a document has this topic at all. It is not a share: short documents are near one
              half on every topic.
            </Stat>
          )}
          {documents !== null && (
            <Stat
              label={`${documents === 1 ? "document" : "documents"}, as main ${kind}`}
              value={formatCount(documents)}
            >
              {MAIN}
            </Stat>
          )}
        </div>
        <TwoCounts topics={topics} node={node} />
        {reading.value && node.note && <p class="prose">{node.note}</p>}
        <div class="annotate" hidden={reading.value}>
          <Text
            label={kind === "topic" ? "Topic name" : "Theme name"}
            placeholder={`Name this ${kind}`}
            value={node.given}
            live={!node.own}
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
        <NodeSteering {...props} />
        {mayCode(props.project) && node.members.length > 0 && (
          <div class="buttons">
            <button type="button" class="button small" onClick={() => codeFromTopic(node)}>
              Make a code
            </button>
            <small>to count all that mention it</small>
          </div>
        )}
      </section>
      {node.members.length === 0 ? (
        <section>
          <p class="muted">
            It has no topics yet. Under Steer, give it seed words or move some in.
          </p>
        </section>
      ) : (
        <>
          <Words {...props} />
          <Documents {...props} />
          {kind === "theme" ? <Members {...props} /> : <Neighbours {...props} />}
        </>
      )}
    </>
  );
}
