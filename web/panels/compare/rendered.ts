import { type ComponentChild, h } from "preact";
import type { Mark } from "../../figures/marks.ts";

/** Marks of HTML as part of the page. */
export function rendered(item: Mark | string): ComponentChild {
  if (typeof item === "string") return item;
  return h(item.tag, { ...item.attributes, onClick: item.onSelect }, item.children.map(rendered));
}
