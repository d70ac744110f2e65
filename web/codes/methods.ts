import type { Accuracy, CodeCount, CodeCounts, Coding } from "../../shared/codes.ts";
import type { Exploration } from "../../shared/project.ts";
import { formatCount, plural } from "../base/wording.ts";
import { countCodes, describeMiscounts, describeRates } from "./counts.ts";

// How the codes were made and checked, as a report's methods say it.

const listed = (codes: CodeCount[]): string =>
  new Intl.ListFormat("en").format(codes.map(({ name }) => `“${name}”`));

/** "0.62 to 0.91", or one figure. */
function spread(values: (number | null)[], write: (value: number) => string): string | null {
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return null;
  return [...new Set([Math.min(...known), Math.max(...known)].map(write))].join(" to ");
}

function making({ codes, answered, texts }: CodeCounts, { vectors, earlier }: Coding): string[] {
  const noun = texts === null ? "document" : "passage";
  const taught = [
    answered > 0 && plural(answered, noun),
    earlier.length > 0 && `${plural(earlier.length, noun)} from earlier material`,
  ].filter(Boolean);
  return [
    `Each ${noun} was coded against a codebook of ${plural(codes.length, "code")}, and could have any number of them, or none.`,
    `Espalier searched for each code's words and phrases in their various forms, and weighed each ${noun} by a logistic regression on those matches, its other words${vectors ? ", their word vectors" : ""} and its topics.`,
    taught.length > 0
      ? `A person gave answers for ${taught.join(" and ")}; the regression learned from those answers and never overruled one.`
      : "Nobody corrected the result.",
  ];
}

function checking({ codes }: CodeCounts, { check }: Coding): string[] {
  const [checked, stale, unchecked, answered] = ["checked", "stale", "unchecked", "answered"].map(
    (state) => codes.filter((code) => code.state === state),
  );
  const size = spread(
    checked.map(({ accuracy }) => (accuracy as Accuracy).sample),
    String,
  );
  const found = checked.flatMap(({ name, accuracy }) => {
    const rates = describeRates(accuracy as Accuracy);
    return rates.length > 0 ? `“${name}” had ${rates.join(" and ")}` : [];
  });
  const kappa = spread(
    codes.map((code) => code.kappa),
    (value) => value.toFixed(2).replace("-", "−"),
  );
  const subject = (some: CodeCount[]): string =>
    some.length === codes.length ? "the codes" : listed(some);
  return [
    size &&
      `A random sample of ${size} was coded without sight of the machine's codes, and nothing was learned from it.`,
    found.length > 0 && `Against that sample, ${found.join("; ")}.`,
    size &&
      "True counts are estimated from it, separately among those that the machine did and did not code, with 95% Jeffreys (beta-binomial) intervals.",
    describeMiscounts(codes) || null,
    answered.length > 0 &&
      `Every document was answered by a person for ${subject(answered)}, so those counts need no check.`,
    stale.length > 0 && `An earlier check of ${subject(stale)} is out of date, and is not used.`,
    unchecked.length > 0 &&
      (unchecked.length === codes.length
        ? "No blind sample was coded, so the counts are unchecked."
        : `No blind sample was coded for ${listed(unchecked)}, whose counts are therefore unchecked.`),
    kappa &&
      `A second coder${check ? `, who coded ${formatCount(check.second.length)},` : ""} agreed with the first at a Cohen's κ of ${kappa}.`,
  ].filter((sentence) => typeof sentence === "string");
}

/** One paragraph's sentences. Empty if there are no codes. */
export function codingMethods(explored: Exploration): string[] {
  const counts = countCodes(explored);
  if (!counts || !explored.fit || !explored.coding) return [];
  return [...making(counts, explored.coding), ...checking(counts, explored.coding)];
}
