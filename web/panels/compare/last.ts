import { useEffect } from "preact/hooks";
import type { Corpus } from "../../../shared/corpus.ts";
import type { Exploration } from "../../../shared/project.ts";
import type { FigureName, Wishes } from "../../../shared/report.ts";
import type { Study } from "../../analysis/study.ts";
import { cluster } from "../../state/address/grouping.ts";
import { place } from "../../state/address/url.ts";
import { remembered } from "../../state/storage/tab.ts";

// The comparison that the user last asked for, with which a report begins.

interface Compared {
  kind: FigureName;
  wishes: Wishes;
}

const last = remembered<(Compared & { of: string }) | null>("compared", null);

/** It holds for these documents, whichever project they are in. */
const keyOf = ({ counts, metadata }: Corpus): string =>
  JSON.stringify([counts.documents, metadata.map(({ name }) => name)]);

export function useLastComparison(
  { corpus, by, noun }: Study,
  kind: FigureName | false,
  more: Wishes = {},
): void {
  useEffect(() => {
    const { show, group } = place.value;
    // What Compare opens on was nobody's choice.
    if (!kind || !(show || group)) return;
    const wishes = { column: by.name, per: by.time?.period, cluster: cluster.value, ...more };
    last.set({ of: keyOf(corpus), kind, wishes: { ...wishes, level: `${noun}s` } });
  });
}

export function lastComparison(open: Exploration): Compared | null {
  const [corpus, compared] = [open.fit && open.corpus, last.get()];
  return corpus && compared?.of === keyOf(corpus) ? compared : null;
}
