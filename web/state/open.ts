import { computed, effect, untracked } from "@preact/signals";
import { EXAMPLES } from "../../shared/examples.ts";
import { newId } from "../../shared/project.ts";
import { decodeLink } from "../saved/link.ts";
import type { Saved } from "../saved/schema.ts";
import { adopt, load } from "./library.ts";
import { attempt } from "./messages.ts";
import { fetchBeside, hasInline, inlineBlob, singleFile } from "./packaging.ts";
import { opened, project } from "./project.ts";
import { goTo, place, SOURCES } from "./url.ts";
import { clerk, engine } from "./workers.ts";

export const examples = EXAMPLES.filter(({ id }) => !singleFile || hasInline(`example-${id}`));

const fromBlob = (name: string, blob: Blob): Promise<Saved> => clerk.run("open", { name, blob });

const LOADERS: Record<(typeof SOURCES)[number], (value: string) => Promise<Saved>> = {
  project: load,
  model: decodeLink,
  shared: () => fromBlob("This page", inlineBlob("payload") ?? new Blob()),
  example: async (id) => {
    if (!examples.some((example) => example.id === id))
      throw new Error("There is no such example here.");
    return fromBlob(
      id,
      inlineBlob(`example-${id}`) ?? (await fetchBeside(`examples/${id}.espalier`)),
    );
  },
  open: async (path) => {
    const url = new URL(path, location.href);
    if (singleFile || url.origin !== location.origin)
      throw new Error(
        "A link can open only a file on the same site as the app. Download the file, and drop it here.",
      );
    return fromBlob(path, await fetchBeside(url.href));
  },
};

/** The part of the URL that names a project, or "". */
export const wantedSource = computed(() => {
  const key = SOURCES.find((source) => place.value.has(source));
  return key ? `${key}=${place.value.get(key)}` : "";
});

export async function openFile(name: string, blob: Blob): Promise<void> {
  const saved = await attempt(`Opening ${name}`, () => fromBlob(name, blob));
  // A new id, so that an older file never replaces later work on the same project.
  if (saved) void adopt({ ...saved, id: newId() });
}

async function follow(source: string): Promise<void> {
  const [, key, value] = /^(\w+)=(.*)$/s.exec(source) as string[];
  const saved = await attempt("Opening", () => LOADERS[key as keyof typeof LOADERS](value));
  if (wantedSource.value !== source) return;
  if (saved) opened.value = { saved, source };
  else goTo(opened.value?.source ?? "", { replace: true });
}

/** A stopped run leaves its documents unscored. */
async function scoreDocuments(): Promise<void> {
  const { id, fit, corpus } = project.value ?? {};
  if (!fit || !corpus) return;
  const posteriors = await attempt("Finding each document's topics", (hooks) =>
    engine.run("infer", { model: fit.model, corpus }, hooks),
  );
  const now = opened.value;
  if (posteriors && now?.saved.kind === "topics" && now.saved.id === id)
    opened.value = { ...now, saved: { ...now.saved, posteriors } };
}

/** Keeps what is open in step with the URL. */
export function followPlace(): void {
  if (hasInline("payload") && place.value.size === 0) {
    goTo(`shared=1&${document.querySelector<HTMLMetaElement>("meta[name=place]")?.content}`, {
      replace: true,
    });
  }
  effect(() => {
    const source = wantedSource.value;
    if (source && source !== opened.peek()?.source) untracked(() => void follow(source));
  });
  const unscored = computed(() =>
    project.value?.corpus?.counts.words && !project.value.posteriors ? project.value.id : "",
  );
  effect(() => {
    if (unscored.value) untracked(() => void scoreDocuments());
  });
}
