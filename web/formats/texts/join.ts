import { shortNames } from "../../base/paths.ts";
import type { Texts } from "../context.ts";

/** Several files' texts as one list, with metadata columns matched by name. */
export function joinTexts(parts: Texts[], paths: string[]): Texts {
  if (parts.length === 1) return parts[0];
  const short = shortNames(paths);
  const files = paths.map((path) => short.get(path) as string);
  const column = (of: (part: Texts, i: number) => string[] | null | undefined): string[] =>
    parts.flatMap((part, i) => of(part, i) ?? part.texts.map(() => ""));
  const byName = parts.map(
    (part) => new Map(part.metadata.map(({ name, values }) => [name, values])),
  );
  const names = new Set(byName.flatMap((columns) => [...columns.keys()]));
  // Slack keeps a folder for each channel.
  const folders = paths.map((file) => file.split("/").at(-2) ?? "");
  const folded = new Set(folders).size > 1 && !names.has("folder");
  const surveyed = parts.some((part) => part.answers);
  const answers = parts.map(
    (part) =>
      part.answers ??
      (surveyed ? [{ name: part.columns?.join() ?? "text", values: part.texts }] : []),
  );
  const questions = new Set(answers.flat().map(({ name }) => name));
  return {
    texts: column((part) => part.texts),
    ids: column((part, i) => part.ids ?? part.texts.map((_, row) => `${files[i]}:${row + 1}`)),
    titles: parts.some((part) => part.titles) ? column((part) => part.titles) : null,
    metadata: [
      ...Array.from(names, (name) => ({ name, values: column((_, i) => byName[i].get(name)) })),
      { name: "file", values: column((part, i) => part.texts.map(() => files[i])) },
      ...(folded
        ? [{ name: "folder", values: column((part, i) => part.texts.map(() => folders[i])) }]
        : []),
    ],
    columns: parts[0].columns,
    ...(questions.size > 0 && {
      answers: Array.from(questions, (name) => ({
        name,
        values: column((_, i) => answers[i].find((other) => other.name === name)?.values),
      })),
    }),
  };
}
