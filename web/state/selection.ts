import { computed, signal } from "@preact/signals";
import { probability } from "../../shared/posteriors.ts";
import { topicsOfDocument } from "../topics/documents.ts";
import { DEFAULT_RELEVANCE, topicsOfWord } from "../topics/words.ts";
import { project } from "./project.ts";
import { navigate, place } from "./url.ts";

// The one selection that links every view. Topics and documents count from 1 in the URL.

function numbered(key: string, count: number | undefined): number | null {
  const value = Number(place.value.get(key));
  return Number.isInteger(value) && value >= 1 && value <= (count ?? 0) ? value - 1 : null;
}

export const topic = computed(() => numbered("topic", project.value?.annotations.length));

export const selectedDocument = computed(() =>
  numbered("doc", project.value?.posteriors?.documents),
);

export const word = computed(() => {
  const at = place.value.has("word")
    ? (project.value?.fit.model.vocabulary.indexOf(place.value.get("word") as string) ?? -1)
    : -1;
  return at < 0 ? null : at;
});

/** The topic whose branch the tree is focused on. */
export const branch = computed(() => numbered("branch", project.value?.annotations.length));

export const theme = computed(() => numbered("theme", project.value?.annotations.length));

const foldedText = computed(() => place.value.get("fold") ?? "");

export const folded = computed(
  () =>
    new Set(
      foldedText.value
        .split(".")
        .filter(Boolean)
        .map((id) => Number(id) - 1),
    ),
);

/** From 0, distinctive, to 1, frequent; or null for the paper's order by |W|. */
export const relevance = signal<number | null>(DEFAULT_RELEVANCE);

/** The topics of a pasted text. */
export const pasted = signal<Map<number, number> | null>(null);

const showsPasted = computed(() => place.value.has("pasted"));

/** The topics that the selected word, document or pasted text lights up, from -1 to 1; null if none is. */
export const lit = computed((): Map<number, number> | null => {
  const { fit, posteriors } = project.value ?? {};
  const d = selectedDocument.value;
  if (posteriors && d !== null) {
    return new Map(
      topicsOfDocument(posteriors, d).map((found) => [
        found,
        probability(posteriors.codes[found * posteriors.documents + d]),
      ]),
    );
  }
  if (!fit || word.value === null) return showsPasted.value ? pasted.value : null;
  const weights = topicsOfWord(fit.model, word.value).map((found) => [
    found.topic,
    fit.model.weights[found.at],
  ]);
  const largest = Math.max(...weights.map(([, weight]) => Math.abs(weight)));
  return new Map(
    weights
      .filter(([, weight]) => Math.abs(weight) > largest / 10)
      .map(([found, weight]) => [found, weight / largest]),
  );
});

const NOTHING = { topic: null, word: null, doc: null, pasted: null, islands: null };

export function selectTopic(chosen: number | null, options?: { replace: boolean }): void {
  navigate({ ...NOTHING, topic: chosen === null ? null : String(chosen + 1) }, options);
}

/** A word or a document is seen beside the selected topic, which stays. */
export function selectWord(chosen: number | null): void {
  navigate({
    doc: null,
    pasted: null,
    word: chosen === null ? null : (project.value?.fit.model.vocabulary[chosen] ?? null),
  });
}

export function selectDocument(chosen: number | null): void {
  navigate({ word: null, pasted: null, doc: chosen === null ? null : String(chosen + 1) });
}

export function toggleFold(chosen: number): void {
  const next = new Set(folded.value);
  if (!next.delete(chosen)) next.add(chosen);
  navigate({ fold: Array.from(next, (id) => id + 1).join(".") || null });
}
