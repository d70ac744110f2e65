import type { CodeCount } from "../../shared/codes.ts";
import type { Project } from "../../shared/project.ts";
import {
  countCodes,
  describeCount,
  describeRange,
  describeRates,
  miscountOf,
} from "../codes/counts.ts";

const STATES = {
  unchecked: "unchecked",
  checked: "",
  stale: "its check is stale",
  answered: "all answered",
};

function describeCheck(count: CodeCount): string {
  const { state, accuracy, kappa } = count;
  return [
    miscountOf(count),
    ...(accuracy
      ? [`truly about ${describeRange(accuracy)}`, ...describeRates(accuracy)]
      : [STATES[state]]),
    kappa !== null && `κ ${kappa.toFixed(2)}`,
  ]
    .filter(Boolean)
    .join(", ");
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
