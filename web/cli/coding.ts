import type { CodeCount } from "../../shared/codes.ts";
import type { Project } from "../../shared/project.ts";
import { percent } from "../base/wording.ts";
import { countCodes, describeCount, describeRange } from "../codes/counts.ts";

function describeCheck({ state, accuracy, kappa }: CodeCount): string {
  const figure = (name: string, value: number | null = null): string[] =>
    value === null ? [] : [`${name} ${percent(value)}`];
  return [
    accuracy
      ? `truly about ${describeRange(accuracy)}`
      : state === "stale"
        ? "its check is stale"
        : state,
    ...figure("precision", accuracy?.precision),
    ...figure("recall", accuracy?.recall),
    ...(kappa === null ? [] : [`κ ${kappa.toFixed(2)}`]),
  ].join(", ");
}

export function describeCodes(project: Project): string[] {
  const counts = countCodes(project);
  if (!counts) return [];
  return [
    ...counts.codes.map(
      (one) => `${one.name}: ${describeCount(one, counts)}; ${describeCheck(one)}`,
    ),
    `No code: ${describeCount({ documents: counts.uncoded, texts: null }, counts)}`,
  ];
}
