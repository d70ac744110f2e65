import { sort, sum } from "d3";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { NodeId } from "../../../shared/model.ts";
import { percent } from "../../base/wording.ts";
import { steer } from "../../state/project/steering.ts";
import type { Node, Topics } from "../../topics/topics.ts";
import { Checkbox, SearchBox } from "../../ui/fields.tsx";
import { Dialog } from "../../ui/parts.tsx";
import { NodeTag } from "../explore/rows.tsx";

/** How deep into two topics' words their likeness looks. */
const DEPTH = 30;

/** The other topics: first those that share its words, then those that are near it in the hierarchy. */
function candidates(topics: Topics, node: Node): Node[] {
  const ranks = (one: Node): [string, number][] =>
    topics.words(one, DEPTH).map(({ word }, rank) => [word, DEPTH - rank]);
  const own = new Map(ranks(node));
  const distance = (other: Node): number => {
    let theme = node;
    while (!theme.members.includes(other.id)) theme = topics.node(theme.parent) as Node;
    return theme.members.length;
  };
  return sort(
    topics.all.filter((other) => other !== node),
    (other) =>
      distance(other) /
      (1 + sum(ranks(other), ([word, rank]) => rank * (own.get(word) ?? 0)) / DEPTH),
  );
}

interface Props {
  topics: Topics;
  node: Node;
  onClose(): void;
}

export function MergeDialog({ topics, node, onClose }: Props): JSX.Element {
  const [query, setQuery] = useState("");
  const [chosen, setChosen] = useState<NodeId[]>([]);
  const others = useMemo(() => candidates(topics, node), [topics, node]);
  const shown = others.filter(
    ({ id, name, leading }) =>
      chosen.includes(id) ||
      [id, name, ...leading].join(" ").toLowerCase().includes(query.trim().toLowerCase()),
  );
  const merge = (): void => {
    onClose();
    void steer({ merge: [[node.id, ...chosen]] });
  };
  return (
    <Dialog title={`Merge topic ${node.id}`} onClose={onClose}>
      <p class="muted">Which are the same as “{node.name}”? Likeliest first.</p>
      <SearchBox label="Find a topic" value={query} onInput={setQuery} />
      <div class="picks">
        {shown.map((other) => (
          <Checkbox
            key={other.id}
            checked={chosen.includes(other.id)}
            onChange={(on) =>
              setChosen(on ? [...chosen, other.id] : chosen.filter((id) => id !== other.id))
            }
          >
            <span class="row">
              <NodeTag node={other} />
              <small>{other.share !== null && percent(other.share)}</small>
            </span>
            <small>{other.leading.slice(other.given ? 0 : 3, 9).join(", ")}</small>
          </Checkbox>
        ))}
        {shown.length === 0 && <p class="muted">No topic has that name or word.</p>}
      </div>
      <div class="buttons end">
        <button type="button" class="button primary" disabled={chosen.length === 0} onClick={merge}>
          Merge
        </button>
      </div>
    </Dialog>
  );
}
