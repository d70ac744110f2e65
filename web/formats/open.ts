import { InputError, isInputError } from "../../shared/errors.ts";
import type { Pace } from "../base/pace.ts";
import { formatCount } from "../base/wording.ts";
import { asBytes, type Dropped, type Input } from "./bytes/input.ts";
import { orSkip, type Skip, unpack } from "./bytes/unpack.ts";
import type { Context, Settings } from "./context.ts";
import { isMessages } from "./conversations/roles.ts";
import { convert } from "./documents/convert.ts";
import { assignRoles, type Roles } from "./roles.ts";

/** Such a file may be the very corpus, beside which the others mean nothing. */
const DATA =
  /\.(gz|tgz|tar|zip|7z|rar|xz|bz2|zst|np[yz]|mtx|mm|dat|xlsx?|[ct]sv|jsonl?|parquet|h5|pkl|rds|rdata|rda|feather|sav|dta|sas7bdat|h5ad|biom)$/i;

export interface Opened {
  inputs: Input[];
  skipped: Map<string, InputError>;
  /** Holds what was found while documents were turned into text. */
  context: Context;
}

/** Unpacks archives and turns documents into text. A file that cannot be read is set aside. */
export async function openSources(
  sources: Dropped[],
  context: Context,
  pace: Pace,
): Promise<Opened> {
  const size = sources.reduce((sum, source) => sum + asBytes(source.blob).size, 1);
  const skipped = new Map<string, InputError>();
  const skip: Skip = (name, error) => skipped.set(name, error);
  let [read, share] = [0, 0];
  // Many small files are read at once and converted later; one large one is read as it is parsed.
  const weight = sources.length > 1 ? 0.2 : 1;
  const advance = (to: number): Promise<void> => {
    share = Math.max(share, to);
    return pace(share);
  };
  const files = await unpack(
    sources,
    (bytes) => {
      read += bytes;
      return advance((weight * read) / size);
    },
    skip,
  );
  const inputs: Input[] = [];
  for (const [i, input] of files.entries()) {
    const breathe = (): Promise<void> => advance((0.8 * i) / files.length);
    inputs.push(
      ...(await orSkip(
        input.name,
        skip,
        convert(input, context, breathe).then((one) => [one]),
      )),
    );
    await breathe();
  }
  return { inputs, skipped, context };
}

/** Gives the files their roles, unless those that were set aside matter too much to go on. */
export async function rolesOf({ inputs, skipped }: Opened, options: Settings): Promise<Roles> {
  const named = [options.vocab, options.titles, options.metadata, options.stopList];
  const first = (): InputError | undefined => [...skipped.values()][0];
  const missed = [...skipped].find(([name]) => named.includes(name));
  if (missed) throw missed[1];
  if (inputs.length === 0)
    throw first() ?? new InputError("There is nothing to read. Give a file of counts or of texts.");
  const roles = await assignRoles(inputs, options, (name, error) => skipped.set(name, error)).catch(
    (error) => {
      throw isInputError(error) && inputs.every(({ name }) => skipped.has(name)) ? first() : error;
    },
  );
  const kind = (name: string): string =>
    name.replace(/\.gz$/i, "").replace(/^.*\./, "").toLowerCase();
  for (const [name, error] of skipped) {
    const hasPeers =
      roles.main.length > 2 ||
      roles.main.some(isMessages) ||
      roles.main.some(
        ({ input, sheet }) => input.document || (sheet && kind(input.name) === kind(name)),
      );
    if (
      !hasPeers &&
      (DATA.test(name) || roles.main.length === 1) &&
      !/\.(png|jpe?g|gif|webp)$/i.test(name) &&
      !(roles.main[0].sheet && !DATA.test(name))
    )
      throw error;
  }
  return roles;
}

export function reportSkipped({ skipped }: Opened, context: Context): void {
  if (skipped.size === 0) return;
  const order = new Intl.Collator("en", { numeric: true });
  // A chat comes with hundreds of pictures, which share one cause.
  const byCause = new Map<string, string[]>();
  for (const [file, { message }] of [...skipped].sort(([a], [b]) => order.compare(a, b))) {
    const cause = message.startsWith(file) ? message.slice(file.length) : `: ${message}`;
    byCause.get(cause)?.push(file) ?? byCause.set(cause, [file]);
  }
  for (const [cause, files] of byCause) {
    const more = files.length > 1 ? ` and ${formatCount(files.length - 1)} like it` : "";
    const [file] = files;
    context.leaveOut("unreadable", { file, count: files.length, names: [file + more + cause] });
  }
}
