import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { percent, plural } from "../../base/wording.ts";
import { IN_NO_THEME, type Limb, type Shoot, shareOf } from "../../layout/limbs.ts";
import { folded, select, toggleFold } from "../../state/address/selection.ts";
import type { Node } from "../../topics/topics.ts";
import { Icon } from "../../ui/icon.tsx";
import { Swatch } from "../../ui/parts.tsx";
import { colourOf, type Open } from "./rows.tsx";
import { useLimbs } from "./views/tree-view.tsx";

interface Item {
  /** Null for the heading of the topics that are in no theme. */
  node: Node | null;
  level: number;
  share: number | null;
  /** Absent if nothing hangs from it. */
  open?: boolean;
  tucked: number;
}

function itemsOf(limbs: Limb[]): Item[] {
  const below =
    (level: number) =>
    (shoot: Shoot): Item[] => {
      const { node, children, tucked } = shoot;
      const open = children.length > 0 || (tucked.length > 0 ? false : undefined);
      const share = node.share === null ? null : shareOf([node, ...tucked]);
      return [
        { node, level, share, open, tucked: tucked.length },
        ...children.flatMap(below(level + 1)),
      ];
    };
  const largest = (a: Limb, b: Limb): number =>
    Number(a.loose) - Number(b.loose) || shareOf(b.topics) - shareOf(a.topics);
  return limbs.toSorted(largest).flatMap(({ theme, loose, topics, shoots }) => {
    if (!theme && !loose) return shoots.flatMap(below(1));
    const shut = shoots[0].node === theme;
    const share = topics[0].share === null ? null : shareOf(topics);
    return [
      {
        node: theme,
        level: 1,
        share,
        open: loose ? undefined : !shut,
        tucked: shut ? topics.length : 0,
      },
      ...(shut ? [] : shoots.flatMap(below(2))),
    ];
  });
}

/** The item that was chosen here, so that closing its panel comes back to it. */
let leftAt: number | null = null;

/** The tree as text. Up and Down move, Left and Right fold and unfold, and Enter selects. */
export function Outline({ topics }: Pick<Open, "topics">): JSX.Element {
  const items = itemsOf(useLimbs(topics));
  const list = useRef<HTMLDivElement>(null);
  const current = useSignal(0);
  const focus = (at: number): void =>
    (list.current?.children[at] as HTMLElement | undefined)?.focus();
  useLayoutEffect(() => {
    if (document.activeElement === document.body)
      focus(items.findIndex(({ node }) => node?.id === leftAt));
    leftAt = null;
  }, []);
  const choose = ({ node }: Item): void => {
    if (!node) return;
    leftAt = node.id;
    select(node.id);
  };
  const onKeyDown = (event: KeyboardEvent, at: number): void => {
    const { node, open, level } = items[at];
    const action = {
      ArrowDown: () => focus(at + 1),
      ArrowUp: () => focus(at - 1),
      Home: () => focus(0),
      End: () => focus(items.length - 1),
      ArrowRight: () => (node && open === false ? toggleFold(node.id) : open && focus(at + 1)),
      ArrowLeft: () =>
        node && open
          ? toggleFold(node.id)
          : focus(items.findLastIndex((other, i) => i < at && other.level < level)),
      Enter: () => choose(items[at]),
      " ": () => choose(items[at]),
    }[event.key];
    if (!action || event.altKey) return;
    event.preventDefault();
    action();
  };
  return (
    <div ref={list} class="outline" role="tree" aria-label="The tree as an outline">
      {items.map((item, at) => {
        const { node, level, share, open, tucked } = item;
        return (
          <div
            key={node?.id ?? 0}
            role="treeitem"
            class={node?.kind === "topic" ? "item" : "item theme"}
            style={{ "--level": Math.min(level, 7) - 1 }}
            aria-level={level}
            aria-expanded={open}
            tabIndex={at === Math.min(current.value, items.length - 1) ? 0 : -1}
            onFocus={() => (current.value = at)}
            onKeyDown={(event) => onKeyDown(event, at)}
            onClick={({ target }) =>
              node && open !== undefined && (target as Element).closest(".twist")
                ? toggleFold(node.id)
                : choose(item)
            }
          >
            <span class="twist">{open !== undefined && <Icon name="down" />}</span>
            {node?.kind === "topic" && <Swatch colour={colourOf(node)} />}
            <span class="grow">
              {node?.name ?? IN_NO_THEME}
              {node && folded.value.has(node.id) && <small> +{plural(tucked, "topic")}</small>}
            </span>
            {share !== null && <small>{percent(share)}</small>}
          </div>
        );
      })}
    </div>
  );
}
