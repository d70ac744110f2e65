import { checkLimit } from "../../../shared/limits.ts";
import type { Context, Texts } from "../context.ts";

/** Makes each answer of a survey a document, with its row's metadata, its question and its respondent. */
export function answersApart({ answers, ...rows }: Texts, file: string, context: Context): Texts {
  if (!answers) return rows;
  const all = rows.texts.flatMap((_, row) =>
    answers.map(({ name, values }, question) => ({ row, question, name, text: values[row] })),
  );
  const given = all.filter(({ text }) => text);
  const count = all.length - given.length;
  const kept = count > 0 && context.takesIn("blank-answers", { file, count }) ? all : given;
  checkLimit("documents", kept.length, { file });
  const spread = (values: string[]): string[] => kept.map(({ row }) => values[row]);
  const unused = (name: string, otherwise: string): string =>
    rows.metadata.some((column) => column.name.toLowerCase() === name) ? otherwise : name;
  return {
    texts: kept.map(({ text }) => text),
    ids: kept.map(({ row, question }) => `${rows.ids?.[row] || row + 1}-q${question + 1}`),
    titles: rows.titles && spread(rows.titles),
    metadata: [
      { name: unused("question", "question asked"), values: kept.map(({ name }) => name) },
      ...rows.metadata.map(({ name, values }) => ({ name, values: spread(values) })),
      // By number, since an id may be someone's address.
      {
        name: unused("respondent", "respondent number"),
        values: kept.map(({ row }) => String(row + 1)),
      },
    ],
  };
}
