import type { Category } from "../../../shared/changes.ts";
import type { Project } from "../../../shared/project.ts";
import { NO_CODING, renamed, withLines } from "../../codes/coding.ts";
import { sameName } from "../../editing/annotate.ts";
import { linesOf } from "../../editing/codebook.ts";
import { topicsOf } from "../../topics/sources.ts";
import { codable } from "../codes/follow.ts";

/** There is one codebook: lines that guide the topics are codes too, and are renamed with their themes. */
export function withGuides(before: Project, after: Project, lines: Category[] = []): Project {
  if (!codable(after)) return after;
  const names = new Map(linesOf(topicsOf(after)).map(({ id, name }) => [id, name]));
  let coding = after.coding ?? NO_CODING;
  const named = (name: string) => coding.codes.find((code) => sameName(code.name, name));
  for (const { id, name } of linesOf(topicsOf(before))) {
    const [code, to = name] = [named(name), names.get(id)];
    if (code && !named(to)) coding = { ...renamed(coding, code.name, to), pending: true };
  }
  const seeded = lines.filter(({ seeds }) => seeds.length > 0);
  if (seeded.length > 0 && after.corpus)
    coding = withLines(coding, seeded, after.corpus.counts.documents);
  return coding === NO_CODING ? after : { ...after, coding };
}
