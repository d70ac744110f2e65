import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Corpus } from "../../../../shared/corpus.ts";
import { breathe } from "../../../base/pace.ts";
import { percent, plural } from "../../../base/wording.ts";
import { documentName } from "../../../documents/documents.ts";
import {
  contentsOf,
  headlineOf,
  lacksStructure,
  moreWords,
  NO_FINDING,
  themeQuotations,
} from "../../../documents/overview.ts";
import type { Quotation } from "../../../documents/samples.ts";
import { IN_NO_THEME } from "../../../layout/limbs.ts";
import { adviseMore, isAdvice, wordFitNotice } from "../../../notices/fit.ts";
import { passed } from "../../../state/address/filter.ts";
import { embedded, reading } from "../../../state/address/screen.ts";
import {
  lit,
  NOTHING,
  select,
  selected,
  selectedDocument,
  themes,
  word,
} from "../../../state/address/selection.ts";
import { navigate } from "../../../state/address/url.ts";
import type { Node } from "../../../topics/topics.ts";
import { useSelectedInView } from "../../../ui/in-view.ts";
import { usePaced } from "../../../ui/paced.ts";
import { Meter, Note } from "../../../ui/parts.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { StabilityMark } from "../../../ui/stability-mark.tsx";
import { openReport } from "../../report/open.ts";
import { MAIN, SHARE } from "../explanations.ts";
import { ThemeSlider } from "../level.tsx";
import { colourOf, largestFirst, type Open, Pieces } from "../rows.tsx";

/** Notices also serve the command line. */
const withoutFlags = (notice: string): string => notice.replace(/ \(--[^)]*\)/g, "");

function Quote({
  corpus,
  node,
  quotation: { document, pieces },
}: {
  corpus: Corpus;
  node: Node;
  quotation: Quotation;
}): JSX.Element {
  return (
    <button
      type="button"
      class="quote"
      onClick={() => navigate({ ...NOTHING, topic: node.id, doc: document + 1 })}
    >
      <q dir="auto">
        <Pieces pieces={pieces} />
      </q>
      <small>{documentName(corpus, document)}</small>
    </button>
  );
}

/** Quotations are found between frames, so that a large corpus does not hold up the screen. */
function useQuotations({ topics, project }: Open, nodes: Node[]): Map<number, Quotation> | null {
  const corpus = project?.corpus;
  return usePaced(
    async (signal) => {
      const found = new Map<number, Quotation>();
      for (const node of corpus ? nodes : []) {
        const [first] = themeQuotations(topics, corpus as Corpus, node, 1);
        if (first) found.set(node.id, first);
        await breathe();
        signal.throwIfAborted();
      }
      return found;
    },
    [corpus, topics.documentShares, nodes.map(({ id, members }) => `${id}:${members}`).join()],
  );
}

/** The first screen: what is in the documents, and how much. */
export function OverviewView(open: Open): JSX.Element {
  const { topics, project } = open;
  const cut = themes.value;
  const corpus = project?.corpus;
  const nodes = (cut.themes.length > 0 ? cut.nodes : largestFirst(cut.nodes)).filter(
    ({ hidden }) => !hidden,
  );
  const words = useMemo(
    () => new Map(cut.nodes.map((node) => [node, moreWords(topics, node)])),
    [topics, cut],
  );
  const quotations = useQuotations(open, nodes);
  const noun = cut.themes.some(({ hidden }) => hidden) ? "theme" : "topic";
  const [chosen, lights, hidden] = [selected.value, lit.value, cut.nodes.length - nodes.length];
  const box = useRef<HTMLDivElement>(null);
  useSelectedInView(box, chosen?.id);
  const loose = cut.themes.length > 0 ? cut.loose.filter(({ hidden }) => !hidden) : [];
  const card = (node: Node): JSX.Element => {
    const [documents, quotation] = [cut.documents(node), quotations?.get(node.id)];
    // A selected theme is outlined; only a word or a document greys those that it is not in.
    const dim =
      (word.value ?? selectedDocument.value) !== null &&
      lights &&
      !node.members.some((id) => (lights.get(id) ?? 0) > 0);
    return (
      <li
        key={node.id}
        class={chosen && cut.holding(chosen) === node ? "selected" : dim ? "dim" : ""}
        style={{ "--colour": colourOf(node) }}
      >
        <h3>
          <button
            type="button"
            class="cover"
            aria-pressed={node === chosen}
            onClick={() => select(node.id)}
          >
            {node.name}
          </button>
          {node.share !== null && <b>{percent(node.share)}</b>}
        </h3>
        {node.share !== null && <Meter share={node.share} colour="var(--colour)" />}
        <small class="facts-line">
          <span>
            {documents !== null &&
              `Main ${loose.includes(node) ? "in" : `${node.kind} of`} ${plural(documents, "document")}`}
          </span>
          <StabilityMark stability={node.stability} />
        </small>
        <p>{words.get(node)?.join(", ")}</p>
        {node.kind === "theme" && <small>{contentsOf(topics, node)}</small>}
        {node.note && <p class="muted">{node.note}</p>}
        {corpus && quotation && <Quote corpus={corpus} node={node} quotation={quotation} />}
        {corpus?.texts && !quotations && <div class="quote" />}
      </li>
    );
  };
  return (
    <div ref={box} class="scroll overview">
      <header>
        <h2>
          {headlineOf(topics, cut, project?.fit, passed.value?.count ?? corpus?.counts.documents)}
        </h2>
        <Hint about="themes">
          A topic is a set of words that documents use together. A theme joins topics whose
          documents have like words. {SHARE} Main topic or theme of: {MAIN}
        </Hint>
        <span class="grow" />
        <ThemeSlider topics={topics} />
        {!embedded.value && (
          <button type="button" class="button small" onClick={openReport}>
            Report…
          </button>
        )}
      </header>
      {project && lacksStructure(project.fit) && (
        <Note warning>{[NO_FINDING, ...adviseMore(project.fit)].join(" ")}</Note>
      )}
      {!reading.value &&
        project?.fit.notices
          .filter(isAdvice)
          .map((notice) => <Note key={notice.code}>{withoutFlags(wordFitNotice(notice))}</Note>)}
      <ul>{nodes.filter((node) => !loose.includes(node)).map(card)}</ul>
      {loose.length > 0 && (
        <>
          <h2 class="loose">
            {IN_NO_THEME} <small>{plural(loose.length, "topic")} not much like any other</small>
          </h2>
          <ul>{loose.map(card)}</ul>
        </>
      )}
      <p class="muted">
        {topics.unexplained !== null && `Explained by no topic: ${percent(topics.unexplained)}. `}
        {hidden > 0 &&
          `${plural(hidden, `hidden ${noun}`)} ${hidden === 1 ? "is" : "are"} not shown.`}
      </p>
    </div>
  );
}
