import type { JSX } from "preact";
import type { NodeId } from "../../../shared/model.ts";
import { themeColour } from "../../figures/marks.ts";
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
  const { themes, other } = topics.source.mine;
  const home = topics.cut("mine").holding(node);
  const move = async (theme: NodeId | string): Promise<boolean> => {
    const moved = await steer({ move: [{ id: node.id, theme }] });
    if (moved) onClose();
    return moved;
  };
  const targets = [
    ...themes.map(({ id }) => topics.node(id) as Node),
    { id: other, name: OTHER, hue: NO_HUE },
  ].filter(({ id }) => id !== home.id);
  return (
    <Dialog title={`Move topic ${node.id}`} onClose={onClose}>
      <p class="muted">
        “{node.name}” is in {home.id === other ? "none of your own themes" : home.name}.
      </p>
      <div class="picks">
        {targets.map(({ id, name, hue }) => (
          <button key={id} type="button" class="row" onClick={() => move(id)}>
            <Swatch colour={themeColour(hue)} />
            <span class="grow">{name}</span>
          </button>
        ))}
      </div>
      <Entry label="Name of a new theme" action="Move" onEnter={move} />
    </Dialog>
  );
}
