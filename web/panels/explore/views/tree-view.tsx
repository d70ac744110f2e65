import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { percent, plural } from "../../../base/wording.ts";
import { type LiveTree, tree } from "../../../charts/tree.ts";
import { linkRows } from "../../../exports/tables.ts";
import { describeTree } from "../../../figures/tree.ts";
import { type Limb, limbsOf, type Shoot } from "../../../layout/limbs.ts";
import {
  focus,
  folded,
  lit,
  NOTHING,
  select,
  selected,
  themes,
  toggleFold,
  word,
} from "../../../state/address/selection.ts";
import { navigate, place } from "../../../state/address/url.ts";
import { explored } from "../../../state/project/project.ts";
import type { Node, Topics } from "../../../topics/topics.ts";
import { Icon } from "../../../ui/icon.tsx";
import { Empty } from "../../../ui/parts.tsx";
import { Plot } from "../../../ui/plot.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import { ThemeSlider } from "../level.tsx";
import type { Open } from "../rows.tsx";

/** The limbs as the address has them cut, folded and focused. */
export function useLimbs(topics: Topics): Limb[] {
  const [cut, only, folds, seen] = [themes.value, focus.value, folded.value, selected.value];
  return useMemo(
    () => limbsOf(topics, cut, { only, folded: folds, seen }),
    [topics, cut, only, seen, [...folds].join()],
  );
}

/** What every tree on the page is drawn from, beside its limbs. */
export function liveTree(topics: Topics, limbs: Limb[]): LiveTree {
  const describe = (id: number): string[] => {
    const node = topics.node(id) as Node;
    const documents = topics.peersOf(node, themes.value).documents(node);
    const facts = [
      node.share !== null && `Share ${percent(node.share)}`,
      documents !== null && `main in ${plural(documents, "document")}`,
    ];
    return [node.name, node.leading.slice(0, 7).join(", "), facts.filter(Boolean).join("; ")];
  };
  return {
    limbs,
    themes: themes.value,
    selected: selected.value?.id,
    lit: lit.value,
    describe,
    onSelect: (id, byKey) => select(id, { replace: byKey }),
    onFold: (id) => foldable(limbs).has(id) && toggleFold(id),
  };
}

/** The themes and topics that have something to fold. */
function foldable(limbs: Limb[]): Set<number> {
  const among = ({ node, children, tucked }: Shoot): number[] =>
    children.length + tucked.length > 0 ? [node.id, ...children.flatMap(among)] : [];
  return new Set(
    limbs.flatMap(({ theme, shoots }) => [theme?.id ?? [], shoots.flatMap(among)].flat()),
  );
}

function Action({ onClick, children }: { onClick(): void; children: string }): JSX.Element {
  return (
    <button type="button" class="button small" onClick={onClick}>
      {children}
    </button>
  );
}

export function TreeView({ topics }: Open): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const limbs = useLimbs(topics);
  const [only, chosen] = [focus.value, selected.value];
  const unfitted = Boolean(place.value.zoom?.startsWith("tree"));
  const data = { ...liveTree(topics, limbs), unfitted };
  const filters = [
    only && { key: "theme", text: `Theme: ${only.name}` },
    folded.value.size > 0 ? { key: "fold", text: plural(folded.value.size, "fold") } : null,
  ].filter((filter) => filter !== null);
  return (
    <>
      <div class="toolbar one-line">
        <ThemeSlider topics={topics} />
        <Hint about="the tree">{describeTree(data)} Double-click a name to fold its branch.</Hint>
        {filters.map(({ key, text }) => (
          <button
            key={key}
            type="button"
            class="chip on"
            aria-label={`Clear: ${text}`}
            onClick={() => navigate({ [key]: null })}
          >
            {text} <Icon name="close" />
          </button>
        ))}
        {chosen?.kind === "theme" && only !== chosen && (
          <Action onClick={() => navigate({ theme: chosen.id })}>Focus on its topics</Action>
        )}
        {chosen && foldable(limbs).has(chosen.id) && (
          <Action onClick={() => toggleFold(chosen.id)}>
            {`${folded.value.has(chosen.id) ? "Unfold" : "Fold"} its branch`}
          </Action>
        )}
        {!chosen && word.value !== null && (
          <small>Lit topics raise the word; hollow ones lower it.</small>
        )}
        <span class="grow" />
        <button
          type="button"
          class="chip optional"
          aria-pressed={unfitted}
          title="Give every topic room for its name"
          onClick={() => navigate({ zoom: unfitted ? null : "tree" }, { replace: true })}
        >
          Every name
        </button>
        <button
          type="button"
          class="button quiet small optional"
          onClick={() => navigate({ ...NOTHING, view: "present" })}
        >
          <Icon name="present" /> Present
        </button>
        {limbs.length > 0 && (
          <FigureMenu
            host={host}
            caption={{ title: `Topics of ${explored.value?.name}`, note: describeTree(data) }}
            rows={() => linkRows(topics)}
          />
        )}
      </div>
      {limbs.length > 0 ? (
        <Plot fill chart={tree} data={data} host={host} />
      ) : (
        <Empty title="Every topic here is hidden">
          {only ? (
            <Action onClick={() => navigate({ theme: null })}>Show the whole tree</Action>
          ) : (
            <Action onClick={() => navigate({ view: "topics" })}>
              List the topics, to show some again
            </Action>
          )}
        </Empty>
      )}
    </>
  );
}
