import type { ComponentChildren, JSX } from "preact";
import type { Corpus } from "../../../shared/corpus.ts";
import type { Project } from "../../../shared/project.ts";
import { readableStart } from "../../base/readable.ts";
import { formatCount, percent, plural } from "../../base/wording.ts";
import { documentName } from "../../documents/documents.ts";
import { themeColour } from "../../figures/marks.ts";
import { select, selectDocument, themes } from "../../state/address/selection.ts";
import type { Mixture } from "../../topics/document-shares.ts";
import type { Cut, Node, Topics } from "../../topics/topics.ts";
import { Icon } from "../../ui/icon.tsx";
import { Swatch } from "../../ui/parts.tsx";

/** What every view is given. A link has no project. */
export type Open = { topics: Topics; project: Project | null };

export type Whole = Open & { project: Project };

/** The colour of the theme that it is in, or its own if it holds several. */
export function colourOf(node: Node): string {
  const holder = themes.value.holding(node);
  return themeColour((holder.units.length < node.units.length ? node : holder).hue);
}

export const largestFirst = (nodes: Node[]): Node[] =>
  nodes.toSorted((a, b) => (b.share ?? 0) - (a.share ?? 0));

/** A topic's or a theme's colour, number and name. */
export function NodeTag({ node }: { node: Node }): JSX.Element {
  return (
    <>
      <Swatch colour={colourOf(node)} />
      <span class="number">{node.id}</span>
      <span class="grow">{node.name}</span>
      {node.hidden && <em class="badge">hidden</em>}
    </>
  );
}

export function NodeRow({
  node,
  pressed,
  onClick,
  children,
}: {
  node: Node;
  pressed?: boolean;
  onClick?(): void;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <button
      type="button"
      class="row"
      aria-pressed={pressed}
      onClick={onClick ?? (() => select(node.id))}
    >
      <NodeTag node={node} />
      {children && <small>{children}</small>}
    </button>
  );
}

/** Topics or themes of a cut, each with its share and its count of documents. */
export function SizedRows({
  nodes,
  cut,
  bare,
}: {
  nodes: Node[];
  cut: Cut /** Without the columns' headings. */;
  bare?: boolean;
}): JSX.Element {
  return (
    <>
      {!bare && nodes[0].share !== null && (
        <small class="pair">
          <span>share</span>
          <span>main in</span>
        </small>
      )}
      {nodes.map((node) => {
        const documents = cut.documents(node);
        return (
          <NodeRow key={node.id} node={node}>
            {node.share === null ? (
              node.kind === "theme" && plural(node.members.length, "topic")
            ) : (
              <span class="pair">
                <b>{percent(node.share)}</b>
                <span>{documents !== null && formatCount(documents)}</span>
              </span>
            )}
          </NodeRow>
        );
      })}
    </>
  );
}

/** The last row of a list of shares. */
export function Unexplained({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <div class="row rest">
      <Swatch colour="var(--line)" />
      <span class="number" />
      <span class="grow">Explained by no topic</span>
      <small>{children}</small>
    </div>
  );
}

/** A document's first few topics, in a line. */
export function gistOf(mixture: Mixture<Node> | null | undefined): string {
  const shown = mixture?.parts.filter(({ node }) => !node.hidden).slice(0, 3) ?? [];
  return shown.map(({ node, share }) => `${node.name} ${percent(share)}`).join("  ·  ");
}

/** A quotation's pieces, of which the odd ones stand out. */
export function Pieces({ pieces }: { pieces: string[] }): JSX.Element {
  return <>{pieces.map((piece, i) => (i % 2 ? <strong key={i}>{piece}</strong> : piece))}</>;
}

export function DocumentRow({ corpus, d }: { corpus: Corpus; d: number }): JSX.Element {
  return (
    <button type="button" class="row document" onClick={() => selectDocument(d)}>
      <b>{documentName(corpus, d)}</b>
      {corpus.texts && <span>{readableStart(corpus.texts[d], 200)}</span>}
    </button>
  );
}

/** The top of the inspector: what kind of thing is selected, and the way out. */
export function Crumb({
  kind,
  back,
  onClose,
}: {
  kind: ComponentChildren;
  back?: string;
  onClose(): void;
}): JSX.Element {
  return (
    <div class="crumb">
      <span class="eyebrow">{kind}</span>
      <button
        type="button"
        class="button quiet small"
        aria-label={back ?? "Clear the selection"}
        onClick={onClose}
      >
        <Icon name={back ? "back" : "close"} />
        {back}
      </button>
    </div>
  );
}
