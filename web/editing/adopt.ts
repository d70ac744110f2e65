import type { NodeId } from "../../shared/model.ts";
import { OTHER } from "../topics/own.ts";
import type { Node } from "../topics/topics.ts";
import { sameName } from "./annotate.ts";

/** What a theme that was found is called as one of the user's own, whose names all differ. */
export const adoptedName = ({ id, name }: Node, themes: Node[]): string =>
  themes.filter((one) => sameName(one.name, name)).length > 1 || sameName(name, OTHER)
    ? `${name} (${id})`
    : name;

/** The moves that make themes that were found the user's own. */
export const adoption = (themes: Node[]): { id: NodeId; theme: string }[] =>
  themes.flatMap((node) => node.members.map((id) => ({ id, theme: adoptedName(node, themes) })));
