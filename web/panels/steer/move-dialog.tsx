import type { JSX } from "preact";
import type { NodeId } from "../../../shared/model.ts";
import { adoptedName, adoption } from "../../editing/adopt.ts";
import { themeColour } from "../../figures/marks.ts";
import { themes } from "../../state/address/selection.ts";
import { steer } from "../../state/project/steering.ts";
import { NO_HUE } from "../../topics/branches.ts";
import { OTHER } from "../../topics/own.ts";
import type { Node, Topics } from "../../topics/topics.ts";
import { Dialog, Swatch } from "../../ui/parts.tsx";
import { Entry } from "./entry.tsx";

interface Props {
  topics: Topics;
  node: Node;
  onClose(): void;
}

/** Moves a topic without dragging it. */
export function MoveDialog({ topics, node, onClose }: Props): JSX.Element {
  const { other } = topics.source.mine;
  const cut = topics.hasOwn ? topics.cut("mine") : themes.value;
  // The user's own themes take the place of those that were found, so the first move keeps those.
  const found = topics.hasOwn ? [] : cut.themes;
  const holder = cut.holding(node);
  const home = holder.kind === "theme" ? holder.id : other;
  const move = async (theme: NodeId | string): Promise<boolean> => {
    const kept = adoption(found).filter(({ id }) => id !== node.id);
    const moved = await steer({ move: [...kept, { id: node.id, theme }] });
    if (moved) onClose();
    return moved;
  };
  const targets = [
    ...cut.themes
      .filter(({ id }) => id !== other)
      .map((one) => ({
        id: one.id,
        hue: one.hue,
        name: one.own ? one.name : adoptedName(one, found),
      })),
    { id: other, name: OTHER, hue: NO_HUE },
  ].filter(({ id }) => id !== home);
  return (
    <Dialog title={`Move topic ${node.id}`} onClose={onClose}>
      <p class="muted">
        “{node.name}” is in {home === other ? "no theme" : `“${holder.name}”`}.
        {found.length > 0 &&
          ` The other topics stay in their themes, which become your own. Any that are in none are listed under “${OTHER}”.`}
      </p>
      <div class="picks">
        {targets.map(({ id, name, hue }) => (
          <button
            key={id}
            type="button"
            class="row"
            onClick={() => move(topics.hasOwn ? id : name)}
          >
            <Swatch colour={themeColour(hue)} />
            <span class="grow">{name}</span>
          </button>
        ))}
      </div>
      <Entry label="Name of a new theme" action="Move" onEnter={move} />
    </Dialog>
  );
}
