import type { Category } from "../../shared/changes.ts";
import type { Learned } from "../codes/coding.ts";
import type { CodesEngine } from "../engine/codes.ts";
import { Coder, type Lesson, type Preview, type Trial } from "../jobs/coder.ts";
import type { Material } from "../jobs/coding-material.ts";

// Keeps one corpus read between the page's questions, so that an answer is learned from at once.

export type Question =
  { lesson: Lesson } | { line: Category; liked: number[] } | { seeds: string[]; tried: string[] };

export type Reply<Asked> = Asked extends { lesson: Lesson }
  ? Learned
  : Asked extends { line: Category }
    ? Preview
    : Trial;

export interface CodingRequest {
  /** Stands for the material, which is sent only when the worker lacks it. */
  key: number;
  material?: Material;
  question: Question;
}

let held: { key: number; coder: Coder } | null = null;

/** Null if the material is needed. Requests must come one at a time. */
export async function reply(
  engine: CodesEngine,
  { key, material, question }: CodingRequest,
): Promise<Reply<Question> | null> {
  if (held?.key !== key) {
    if (!material) return null;
    held?.coder.delete();
    held = null;
    held = { key, coder: await Coder.of(engine, material) };
  }
  const { coder } = held;
  if ("lesson" in question) return coder.learn(question.lesson);
  return "line" in question
    ? coder.preview(question.line, question.liked)
    : coder.trial(question.seeds, question.tried);
}
