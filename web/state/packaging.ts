import { fromBase64 } from "../saved/base64.ts";

// What differs between the site and the single file, which carries its parts inside.

/** A part that the single file carries, as text. All but the worker's script are in base 64. */
export function inline(id: string): string | undefined {
  return document.getElementById(id)?.textContent || undefined;
}

export const singleFile = document.getElementById("worker") !== null;

/** The single file as it was before the app drew anything, less the projects inside it. */
const pristine = singleFile ? (document.documentElement.cloneNode(true) as HTMLElement) : null;

/** The name of the project that a shared page carries, or null. */
export const sharedName = inline("payload") ? document.title.replace(/ · Espalier$/, "") : null;

export function inlineBlob(id: string): Blob | undefined {
  const text = inline(id);
  return text === undefined ? undefined : new Blob([fromBase64(text)]);
}

export function hasInline(id: string): boolean {
  return inline(id) !== undefined;
}

export function inlineUnzipped(id: string): Response {
  return new Response(inlineBlob(id)?.stream().pipeThrough(new DecompressionStream("gzip")));
}

/** A file beside the app. */
export async function fetchBeside(path: string): Promise<Blob> {
  const response = await fetch(path).catch(() => null);
  if (!response?.ok)
    throw new Error(`${path} could not be loaded. Check the address and the connection.`);
  return response.blob();
}

/** The app as one page, with an empty place for a project. */
export async function pageTemplate(): Promise<string> {
  if (!pristine) return (await fetchBeside("viewer.html")).text();
  for (const element of pristine.querySelectorAll(".unpacked")) element.remove();
  for (const element of pristine.querySelectorAll(
    "#payload, #reader, #word-vectors, [id^=example-]",
  ))
    element.textContent = "";
  return `<!doctype html>\n${pristine.outerHTML}`;
}
