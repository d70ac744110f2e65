import { xmlSafe } from "../base/wording.ts";
import type { Outlook } from "./tables.ts";

const KEYS = {
  node: {
    label: "string",
    words: "string",
    theme: "string",
    theme_id: "int",
    prevalence: "double",
    share: "double",
    documents: "int",
    hidden: "boolean",
  },
  // Graph algorithms take a weight for a length or a strength, and fail on a negative one.
  edge: { weight: "double", sign: "int", correlation: "double" },
};

/** What is not known is left out. */
function data<Of extends keyof typeof KEYS>(
  values: Record<keyof (typeof KEYS)[Of], string | number | boolean | null>,
): string {
  const text = (value: unknown): string =>
    xmlSafe(String(value)).replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);
  return Object.entries(values)
    .map(([key, value]) => (value === null ? "" : `<data key="${key}">${text(value)}</data>`))
    .join("");
}

export function graphml({ topics, themes }: Outlook): string {
  const keys = Object.entries(KEYS).flatMap(([of, types]) =>
    Object.entries(types).map(
      ([key, type]) => `<key id="${key}" for="${of}" attr.name="${key}" attr.type="${type}"/>`,
    ),
  );
  const nodes = topics.all.map((node) => {
    const values = data<"node">({
      label: node.name,
      words: topics
        .words(node, 10, "weight")
        .map(({ word }) => word)
        .join(", "),
      theme: themes.holding(node).name,
      theme_id: themes.holding(node).id,
      prevalence: node.prevalence,
      share: node.share,
      documents: topics.cut().documents(node),
      hidden: node.hidden,
    });
    return `<node id="${node.id}">${values}</node>`;
  });
  const edges = topics.links.map(({ a, b, weight, correlation }) => {
    const values = data<"edge">({
      weight: Math.abs(weight),
      sign: weight < 0 ? -1 : 1,
      correlation,
    });
    return `<edge source="${a.id}" target="${b.id}">${values}</edge>`;
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...keys,
    '<graph edgedefault="undirected">',
    ...nodes,
    ...edges,
    "</graph>",
    "</graphml>\n",
  ].join("\n");
}
