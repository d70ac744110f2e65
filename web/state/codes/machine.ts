import { signal } from "@preact/signals";
import type { Coding } from "../../../shared/codes.ts";
import type { Corpus } from "../../../shared/corpus.ts";
import type { Project } from "../../../shared/project.ts";
import { memoAll } from "../../base/memo.ts";
import { categoriesOf, type Learned, withLearned } from "../../codes/coding.ts";
import { type Material, materialOf } from "../../jobs/coding-material.ts";
import type { Question, Reply } from "../../worker/coders.ts";
import { report } from "../messages.ts";
import { project } from "../project/project.ts";
import { change } from "../storage/library.ts";
import { codingWorker } from "../workers.ts";

// The machine's side of coding: it follows what the user does, and is no step of the history.

let keys = 0;
let queue: Promise<unknown> = Promise.resolve();

const materialFor = memoAll(
  ({ corpus, shares, coding }: Project) => [
    corpus,
    shares,
    coding?.earlier.length ? coding.earlier : null,
  ],
  (open) => ({ key: ++keys, material: materialOf(open as Project & { corpus: Corpus }) }),
);

function askOf<Asked extends Question>(
  { key, material }: { key: number; material: Material },
  question: Asked,
  stop?: AbortSignal,
): Promise<Reply<Asked>> {
  const replied = queue.then(async () => {
    stop?.throwIfAborted();
    return (
      (await codingWorker.run("code", { key, question })) ??
      codingWorker.run("code", { key, material, question })
    );
  });
  queue = replied.catch(() => undefined);
  return replied as Promise<Reply<Asked>>;
}

/** One that is no longer wanted when its turn comes is not asked. */
export const ask = <Asked extends Question>(
  open: Project,
  question: Asked,
  stop?: AbortSignal,
): Promise<Reply<Asked>> => askOf(materialFor(open), question, stop);

const lessonOf = (coding: Coding) => ({
  lesson: { codebook: categoriesOf(coding), answers: coding.answers, earlier: coding.earlier },
});

/** Codes other documents as the project's are. */
export function learnFor(open: Project, others: Material["others"]): Promise<Learned> {
  const material = { ...materialFor(open).material, others };
  return askOf({ key: ++keys, material }, lessonOf(open.coding as Coding));
}

/** How many documents' codes the machine changed when it last learned, and after how many answers. */
export const recoded = signal<{ documents: number; answers: Coding["answers"] } | null>(null);

let learning = false;

/** Learns until nothing is pending. What was learned of a coding that has changed since is dropped. */
export async function catchUp(): Promise<void> {
  if (learning) return;
  learning = true;
  try {
    for (let open = project.peek(); open?.coding?.pending; open = project.peek()) {
      const { coding } = open;
      const learned = await ask(open, lessonOf(coding));
      if (project.peek()?.coding !== coding) continue;
      const differs = (_: unknown, d: number): boolean =>
        learned.codes.some(({ has }, i) => has[d] !== coding.codes[i].has[d]);
      const documents = open.corpus?.documentIds.filter(differs).length ?? 0;
      recoded.value = { documents, answers: coding.answers };
      change({ fields: { coding: withLearned(coding, learned) }, nodes: [] });
    }
  } catch (error) {
    report(error, [{ label: "Code again", run: catchUp }]);
  } finally {
    learning = false;
  }
}
