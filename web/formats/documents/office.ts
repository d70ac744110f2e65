import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { walkXml } from "../bytes/xml.ts";

interface Dialect {
  part: RegExp;
  /** The elements that hold the text. */
  holders: string[];
  /** Those with text that the reader does not see, or sees elsewhere. */
  hidden: string[];
  marks: Record<string, string>;
}

const DIALECTS: Dialect[] = [
  {
    part: /^word\/document\d?\.xml$/,
    holders: ["t"],
    hidden: ["Fallback", "del", "moveFrom", "pPr", "rt"],
    marks: { tab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" },
  },
  {
    part: /^content\.xml$/,
    holders: ["p", "h"],
    hidden: ["tracked-changes", "annotation", "note", "spreadsheet", "ruby-text"],
    marks: { tab: "\t", "line-break": "\n", s: " " },
  },
];

/** The body of a Word or OpenDocument text, with tracked changes accepted. */
export async function officeText({ name: file, members }: Input): Promise<string> {
  const names = [...(members?.keys() ?? [])];
  const dialect = DIALECTS.find(({ part }) => names.some((name) => part.test(name)));
  const refusal = new InputError(
    "This kind of office file cannot be read. Save it as .docx, .xlsx, PDF, CSV or .txt.",
    { file },
  );
  if (!dialect) throw refusal;
  const { part, holders, hidden, marks } = dialect;
  let text = "";
  let [holding, hiding] = [0, 0];
  await walkXml(file, members?.get(names.find((name) => part.test(name)) as string), {
    open(name) {
      if (name === "spreadsheet") throw refusal;
      if (hidden.includes(name)) hiding++;
      else if (holders.includes(name)) holding++;
      else if (hiding === 0 && Object.hasOwn(marks, name)) text += marks[name];
    },
    text(piece) {
      if (holding > 0 && hiding === 0) text += piece;
      checkLimit("bytes in a document", text.length, { file });
    },
    close(name) {
      if (hidden.includes(name)) hiding--;
      else if (holders.includes(name)) holding--;
      if ((name === "p" || name === "h") && hiding === 0) text += "\n\n";
    },
  });
  return text;
}
