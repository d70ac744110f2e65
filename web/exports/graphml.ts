import { topWords } from "../../shared/model.ts";
import type { Project } from "../../shared/project.ts";
import { themesOf } from "../topics/themes.ts";
import { topicName } from "../topics/words.ts";

/** Drops what XML cannot hold at all: most control characters, and halves of surrogate pairs. */
export function xmlSafe(text: string): string {
  return text.replace(/[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "");
}

const KEYS = {
  label: "string",
  words: "string",
  theme: "string",
  prevalence: "double",
  weight: "double",
  correlation: "double",
};

function data(values: Partial<Record<keyof typeof KEYS, string | number>>): string {
  const text = (value: unknown): string =>
    xmlSafe(String(value)).replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);
  return Object.entries(values)
    .map(([key, value]) => `<data key="${key}">${text(value)}</data>`)
    .join("");
}

export function graphml(project: Project): string {
  const { model, statistics } = project.fit;
  const themes = themesOf(project.fit);
  const keys = Object.entries(KEYS).map(
    ([key, type]) =>
      `<key id="${key}" for="${key === "weight" || key === "correlation" ? "edge" : "node"}" attr.name="${key}" attr.type="${type}"/>`,
  );
  const nodes = topWords(model).map((words, topic) => {
    const values = {
      label: topicName(project, topic),
      words: words.join(", "),
      theme: themes.names[themes.of[topic]],
      prevalence: statistics.prevalence[topic],
    };
    return `<node id="${topic + 1}">${data(values)}</node>`;
  });
  const edges = [...model.parent].flatMap((parent, topic) =>
    parent < 0
      ? []
      : [
          `<edge source="${parent + 1}" target="${topic + 1}">${data({ weight: model.linkWeight[topic], correlation: statistics.correlation[topic] })}</edge>`,
        ],
  );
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
