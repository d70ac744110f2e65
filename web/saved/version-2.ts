import type { Step } from "../../shared/changes.ts";
import type { FitNotice } from "../../shared/fit.ts";

// Versions 1 and 2 saved each notice as its sentence.

const OPENINGS: [string, FitNotice["code"]][] = [
  ["There is no structure", "no-structure"],
  ["Learning left out", "copies"],
  ["There are too few documents", "none-held-out"],
  ["Training diverged", "diverged"],
  ["The model predicts no better", "no-better"],
  ["The model that this one learned on from", "seen-before"],
];

function coded(sentence: string): FitNotice[] {
  const count = /\d[\d,]*/.exec(sentence)?.[0].replaceAll(",", "");
  return OPENINGS.filter(([opening]) => sentence.startsWith(opening)).map(([, code]) =>
    count ? { code, count: Number(count) } : { code },
  );
}

export function fromVersion2(value: {
  kind?: unknown;
  name?: string;
  log?: Step[];
  fit?: { notices: string[] } | null;
}): unknown {
  if (value.kind !== "topics" || !value.fit) return value;
  const logged = value.log?.some(({ fit }) => fit?.files.length);
  return {
    ...value,
    ...(!logged && { fileName: value.name }),
    fit: { ...value.fit, notices: value.fit.notices.flatMap(coded) },
  };
}
