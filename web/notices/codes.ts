import type { CodeNotice } from "../../shared/codes.ts";
import { plural } from "../base/wording.ts";
import { someQuoted, worder } from "./notice.ts";

export const wordCodeNotice = worder<CodeNotice>({
  taken: ({ count = 0 }) => `Took answers for ${plural(count, "document")}.`,
  "nothing-taken": () =>
    "The sheet holds no answer. In a coded sheet, only a changed cell counts, or a row with 1 under “reviewed”.",
  "stray-columns": ({ names = [] }) =>
    `No code is named ${someQuoted(names)}, so those answers were not taken.`,
  "not-found": ({ names = [] }) => `No document has ${someQuoted(names, 8)}.`,
  "codes-gone": ({ names = [] }) =>
    `The codebook lacks ${someQuoted(names)}. Their answers are kept, should they return.`,
  "earlier-answers": ({ count = 0 }) =>
    `The codes also learn from the answers for ${plural(count, "document")} that this corpus lacks.`,
  "stale-words": ({ names = [] }) =>
    `The check is stale for ${someQuoted(names)}, whose words have changed since. If they mean what they did, the same answers can be taken as the check again.`,
  "stale-documents": () =>
    "The check is stale: the documents have changed since its sample was drawn.",
  "check-rescored": () =>
    "The codes have changed since the check, so its old figures are stale. Its answers were scored again, against the codes as they are.",
  "no-vectors": () =>
    "The word vectors that these codes were made with are not at hand, so they were made again without.",
});
