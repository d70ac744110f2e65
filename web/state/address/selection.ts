import { computed, signal } from "@preact/signals";
import type { NodeId } from "../../../shared/model.ts";
import { hasCounts } from "../../../shared/project.ts";
import { DEFAULT_RELEVANCE } from "../../../shared/shares.ts";
import { type Mixture, mixer } from "../../topics/document-shares.ts";
import type { Cut, Node, Topics } from "../../topics/topics.ts";
import { project } from "../project/project.ts";
import { shownTopics } from "./filter.ts";
import { NOTHING } from "./place.ts";
import { navigate, place } from "./url.ts";

export { NOTHING };

// The one selection that links every view. It is read only while topics are open.

const open = (): Topics => shownTopics.value as Topics;

/** The themes, as many as the slider says. */
export const themes = computed((): Cut => open().themes(place.value.themes));

/** What lists are of: the topics, or those themes. */
export const level = computed(
  (): Cut => (place.value.level === "themes" ? themes.value : open().cut()),
);

/** The selected topic or theme. */
export const selected = computed(() => open().node(place.value.topic));

export const selectedDocument = computed(() => {
  const { doc } = place.value;
  return doc && doc <= (project.value?.corpus?.counts.documents ?? 0) ? doc - 1 : null;
});

/** A word of the model, or any at all where there are documents to look in. */
export const word = computed(() => {
  const wanted = place.value.word;
  const anywhere = project.value && hasCounts(project.value) && /[^\s*]/.test(wanted ?? "");
  return wanted && (anywhere || open().lexicon.vocabulary.includes(wanted)) ? wanted : null;
});

/** The theme that the tree is focused on. Version 1 addresses give its rank, and not its id. */
export const focus = computed(() => {
  const { theme } = place.value;
  const node = open().node(theme);
  return node?.kind === "theme" ? node : (open().themes().nodes[(theme ?? 0) - 1] ?? null);
});

export const folded = computed(() => new Set(place.value.fold));

/** How words are ranked, from distinctive to frequent. */
export const order = signal(DEFAULT_RELEVANCE);

/** The topics of a pasted text. */
export const pasted = signal<Mixture<Node> | null>(null);

function lightsOf(mixture: Mixture<Node> | null): Map<NodeId, number> {
  const parts = mixture?.parts ?? [];
  return new Map(parts.map(({ node, share }) => [node.id, share / parts[0].share]));
}

/** The topics that the selection lights up, from -1 to 1; null if it is only a topic, or nothing. */
export const lit = computed((): Map<NodeId, number> | null => {
  const { all, documentShares, lexicon } = open();
  const d = selectedDocument.value;
  if (documentShares && d !== null) return lightsOf(mixer(documentShares, all)(d));
  if (word.value !== null) {
    const found = lexicon.unitsOf(word.value);
    if (found.length === 0) return null;
    const largest = Math.max(...found.map(({ weight }) => Math.abs(weight)));
    // Most topics lower a word a little, merely by being about something else.
    const strong = found.filter(({ weight }) => weight > largest / 10 || weight < -largest / 3);
    return new Map(strong.map(({ unit, weight }) => [all[unit].id, weight / largest]));
  }
  if (place.value.pasted && pasted.value) return lightsOf(pasted.value);
  return selected.value?.kind === "theme"
    ? new Map(selected.value.members.map((id) => [id, 1]))
    : null;
});

export function select(id: NodeId | null, options?: { replace: boolean }): void {
  navigate({ ...NOTHING, topic: id }, options);
}

/** A word or a document is seen beside the selected topic, which stays. */
export function selectWord(chosen: string | null): void {
  navigate({ doc: null, pasted: null, word: chosen });
}

/** Leaving a document that was reached through a word goes back to the word. */
export function selectDocument(chosen: number | null): void {
  navigate({
    ...(chosen !== null && { word: null }),
    pasted: null,
    doc: chosen === null ? null : chosen + 1,
  });
}

/** For a chart whose zoom is kept in the address. `frame` names what it draws. */
export function keptZoom(frame: string): {
  frame: string;
  zoom?: string | null;
  onZoom(zoom: string | null): void;
} {
  return { frame, zoom: place.value.zoom, onZoom: (zoom) => navigate({ zoom }, { replace: true }) };
}

export function toggleFold(id: NodeId): void {
  const next = new Set(folded.value);
  if (!next.delete(id)) next.add(id);
  navigate({ fold: [...next] });
}
