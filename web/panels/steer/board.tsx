import { sort } from "d3";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { NodeId } from "../../../shared/model.ts";
import { percent, plural } from "../../base/wording.ts";
import { adoption } from "../../editing/adopt.ts";
import { sameName } from "../../editing/annotate.ts";
import { themeColour } from "../../figures/marks.ts";
import { select, selected } from "../../state/address/selection.ts";
import { confirmThat } from "../../state/messages.ts";
import { steer } from "../../state/project/steering.ts";
import { NO_HUE } from "../../topics/branches.ts";
import { OTHER } from "../../topics/own.ts";
import type { Node, Topics } from "../../topics/topics.ts";
import { Icon } from "../../ui/icon.tsx";
import { Swatch } from "../../ui/parts.tsx";
import { StabilityMark } from "../../ui/stability-mark.tsx";
import { Entry } from "./entry.tsx";
import { MoveDialog } from "./move-dialog.tsx";

/** What a drag carries. Only this page's own topics are taken. */
const TOPIC = "application/x-espalier-topic";

type Bin = Pick<Node, "id" | "name" | "hue" | "units" | "share">;

function Tile({ node, onMove }: { node: Node; onMove(): void }): JSX.Element {
  return (
    <li
      class={selected.value?.id === node.id ? "tile selected" : "tile"}
      draggable
      onDragStart={({ dataTransfer }) => dataTransfer?.setData(TOPIC, String(node.id))}
    >
      {/* Firefox begins no drag on a button unless it is draggable itself. */}
      <button
        type="button"
        class="grow"
        draggable
        title={node.leading.join(", ")}
        onClick={() => select(node.id)}
      >
        <span class="number">{node.id}</span> {node.name}
      </button>
      <StabilityMark compact stability={node.stability} />
      <button
        type="button"
        class="move"
        data-topic={node.id}
        aria-label={`Move topic ${node.id}`}
        title="Move to another theme"
        onClick={onMove}
      >
        <Icon name="move" />
      </button>
    </li>
  );
}

interface BinProps {
  topics: Topics;
  bin: Bin;
  onMove(node: Node): void;
}

function ThemeBin({ topics, bin, onMove }: BinProps): JSX.Element {
  const [over, setOver] = useState(false);
  const members = sort(
    bin.units.map((unit) => topics.all[unit]),
    ({ share }) => -(share ?? 0),
  );
  const hover = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes(TOPIC)) return;
    event.preventDefault();
    setOver(true);
  };
  const drop = (event: DragEvent): void => {
    const id = Number(event.dataTransfer?.getData(TOPIC));
    setOver(false);
    if (id && !members.some((member) => member.id === id))
      void steer({ move: [{ id, theme: bin.id }] });
  };
  return (
    <section
      class={`bin${over ? " over" : ""}${bin.hue === NO_HUE ? " other" : ""}`}
      aria-label={bin.name}
      onDragOver={hover}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
    >
      <button
        type="button"
        class="title"
        disabled={!topics.node(bin.id)}
        onClick={() => select(bin.id)}
      >
        <Swatch colour={themeColour(bin.hue)} />
        <b class="grow">{bin.name}</b>
        <small>
          {plural(members.length, "topic")}
          {members.length > 0 && bin.share !== null && `, ${percent(bin.share)}`}
        </small>
      </button>
      <ul>
        {members.map((node) => (
          <Tile key={node.id} node={node} onMove={() => onMove(node)} />
        ))}
      </ul>
      {members.length === 0 && <small>Drag topics here.</small>}
    </section>
  );
}

/** The user's own themes, with topics to drag between them. */
export function Board({ topics }: { topics: Topics }): JSX.Element {
  const [moving, setMoving] = useState<NodeId | null>(null);
  const box = useRef<HTMLElement>(null);
  const moved = useRef<NodeId | null>(null);
  // A topic that is moved is drawn anew, and the keyboard's place must go with it.
  useLayoutEffect(() => {
    if (moving === null)
      box.current?.querySelector<HTMLElement>(`[data-topic="${moved.current}"]`)?.focus();
    moved.current = moving;
  }, [moving]);
  const { nodes } = topics.cut("mine");
  const { other } = topics.source.mine;
  const bins: Bin[] = nodes.some(({ id }) => id === other)
    ? nodes
    : [...nodes, { id: other, name: OTHER, hue: NO_HUE, units: [], share: null }];
  const node = topics.node(moving);
  const found = topics.hasOwn ? [] : topics.themes().themes;
  const make = async (name: string): Promise<boolean> => {
    if (!bins.some((bin) => sameName(bin.name, name)))
      // Themes that the user has named are theirs already.
      return steer({
        codebook: [{ name, seeds: [] }],
        ...(found.some(({ given }) => given) && { move: adoption(found) }),
      });
    confirmThat(`There is already a theme “${name}”.`);
    return false;
  };
  return (
    <section ref={box}>
      <h2>Your themes</h2>
      <p class="muted">
        {topics.hasOwn
          ? "Drag a topic to another theme, or press its arrows. Select one to merge, split or reword it."
          : "Or sort the topics by hand. To merge, split or reword a topic, select it in any view."}
      </p>
      {topics.hasOwn && (
        <div class="board">
          {bins.map((bin) => (
            <ThemeBin key={bin.id} topics={topics} bin={bin} onMove={({ id }) => setMoving(id)} />
          ))}
        </div>
      )}
      <div class="buttons">
        <Entry label="Name of a new theme" action="Add theme" onEnter={make} />
        {!topics.hasOwn && topics.hasThemes && (
          <button type="button" class="button" onClick={() => steer({ move: adoption(found) })}>
            Start from the {plural(found.length, "theme")} found
          </button>
        )}
      </div>
      {node && <MoveDialog topics={topics} node={node} onClose={() => setMoving(null)} />}
    </section>
  );
}
