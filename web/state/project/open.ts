import { computed, effect, untracked } from "@preact/signals";
import { type Corpus, countsOnly } from "../../../shared/corpus.ts";
import { EXAMPLES } from "../../../shared/examples.ts";
import { newId, type Project } from "../../../shared/project.ts";
import { decodeLink } from "../../saved/link.ts";
import type { Saved } from "../../saved/schema.ts";
import { awaitsMeasuring, withMeasures } from "../../topics/measured.ts";
import { readPlace, type SOURCES, sourceOf } from "../address/place.ts";
import { forkOf, goTo, place, viewOnly } from "../address/url.ts";
import { attempt, confirmThat, problem } from "../messages.ts";
import { fetchBeside, hasInline, inlineBlob, singleFile } from "../packaging.ts";
import { adopt, complete, isSent, load, unusedName } from "../storage/library.ts";
import { copyOf, wasDeleted } from "../storage/storage.ts";
import { engine, fileWorker } from "../workers.ts";
import { opened, project } from "./project.ts";

export const examples = EXAMPLES.filter(({ id }) => !singleFile || hasInline(`example-${id}`));

const fromBlob = (name: string, blob: Blob): Promise<Saved> =>
  fileWorker.run("open", { name, blob });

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
    const blob = await fetchBeside(url.href).catch((error) => {
      // In an iframe the path may be meant from the page around it.
      const host = window.frameElement?.baseURI;
      const other = host && new URL(path, host);
      if (!other || other.origin !== location.origin || other.href === url.href) throw error;
      return fetchBeside(other.href).catch(() => {
        throw new Error(
          `${path} is neither at ${url.href} nor at ${other.href}. Give its path from the app's folder.`,
        );
      });
    });
    return fromBlob(path, blob);
  },
};

/** The part of the URL that names a project, or "". */
export const wantedSource = computed(() => sourceOf(place.value));

export async function openFile(name: string, blob: Blob): Promise<boolean> {
  const saved = await attempt(`Opening ${name}`, () => fromBlob(name, blob));
  // A new id, so that an older file never replaces later work on the same project.
  if (saved) void adopt({ ...saved, id: newId(), name: unusedName(saved.name) });
  return Boolean(saved);
}

/** The page was opened by its bare address, as by a double click. */
let arriving = false;

/** Whoever has edited what they were sent comes back to their own copy, or at least hears of it. */
async function openSent(saved: Saved, source: string): Promise<void> {
  const own = place.value.embed ? undefined : await copyOf(saved.id).catch(() => undefined);
  const returning = arriving;
  arriving = false;
  if (wantedSource.value !== source) return;
  if (own && returning) {
    const sent = place.value;
    goTo({ project: own }, { replace: true });
    confirmThat("This is your copy, with your changes. The file itself is as it was sent.", {
      label: "Show that",
      run: () => goTo(sent),
    });
    return;
  }
  opened.value = { saved, source, history: {} };
  if (own)
    problem.value = {
      message: "This is as it was sent. Your changes to it are in a copy, kept in this browser.",
      actions: [{ label: "Open your copy", run: () => goTo({ project: own }) }],
    };
}

async function follow(source: string): Promise<void> {
  // Back leads through the steps from before an example was edited, and must not bring it back bare.
  const fork = forkOf(source);
  if (fork && !(await wasDeleted(fork).catch(() => false))) {
    if (wantedSource.value === source) goTo({ ...viewOnly(), project: fork }, { replace: true });
    return;
  }
  const [[key, value]] = new URLSearchParams(source);
  const saved = await attempt("Opening", () => LOADERS[key as keyof typeof LOADERS](value));
  if (wantedSource.value !== source) return;
  if (saved && isSent(source)) await openSent(saved, source);
  else if (saved) opened.value = { saved, source, history: {} };
  else goTo(readPlace(opened.value?.source ?? ""), { replace: true });
}

async function measureDocuments(open: Project): Promise<void> {
  const { model } = open.fit;
  const measures = await attempt("Finding each document's topics", (hooks) =>
    engine.run("measure", { model, corpus: countsOnly(open.corpus as Corpus) }, hooks),
  );
  if (!measures) return;
  const { named } = await import("../../names/find.ts");
  // The user may have named a topic meanwhile, or opened something else.
  if (project.value?.fit.model === model) complete(named(withMeasures(project.value, measures)));
}

/** Keeps what is open in step with the URL. */
export function followPlace(): void {
  if (hasInline("payload") && Object.keys(place.value).length === 0) {
    const sent = document.querySelector<HTMLMetaElement>("meta[name=place]")?.content ?? "";
    arriving = true;
    goTo({ ...readPlace(sent), shared: "1" }, { replace: true });
  }
  effect(() => {
    const source = wantedSource.value;
    if (source && source !== opened.peek()?.source) untracked(() => void follow(source));
  });
  const unmeasured = computed(
    () => project.value && awaitsMeasuring(project.value) && project.value.fit.model,
  );
  effect(() => {
    if (unmeasured.value) untracked(() => void measureDocuments(project.value as Project));
  });
}
