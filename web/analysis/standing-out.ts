import { group as grouped, range } from "d3";
import { slicer } from "../base/pace.ts";
import { contrastOf, type Difference } from "./contrast.ts";
import { corrected } from "./inference.ts";
import type { Study, Subject } from "./study.ts";
import { type GroupSize, sizesOf, trendOf, variation } from "./trends.ts";

// Where to look first. Both give way to the page as they work.

/** The subjects whose shares vary most among the groups. */
export async function mostChanging(
  study: Study,
  count: number,
  signal?: AbortSignal,
): Promise<Subject[]> {
  const slice = slicer(signal);
  const changes: { subject: Subject; change: number }[] = [];
  for (const subject of study.subjects.filter(({ hidden }) => !hidden)) {
    changes.push({ subject, change: variation(trendOf(study, subject, { intervals: false })) });
    await slice();
  }
  return changes
    .sort((a, b) => b.change - a.change)
    .slice(0, count)
    .map(({ subject }) => subject);
}

/** What each of the largest groups clearly has more of than the rest, allowing for the number of groups too. */
export async function settingApart(
  study: Study,
  count: number,
  signal?: AbortSignal,
): Promise<(GroupSize & { more: Difference[] })[]> {
  const [sizes, slice] = [sizesOf(study, count), slicer(signal)];
  const tests: (Difference & { at: number })[] = [];
  for (const at of range(sizesOf(study).length > 1 ? sizes.length : 0)) {
    await slice();
    const { differences } = contrastOf(study, { group: study.by.labels[sizes[at].group] });
    tests.push(...differences.map((one) => ({ ...one, at })));
  }
  const found = grouped(
    corrected(tests).filter(
      ({ clear, estimate, subject }) => clear && estimate > 0 && !subject.hidden,
    ),
    ({ at }) => at,
  );
  return sizes.map((size, at) => ({ ...size, more: found.get(at) ?? [] }));
}
