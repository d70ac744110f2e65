import type { Address, Email } from "postal-mime";
import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { isoDay, readDay } from "../../base/dates.ts";
import { type Input, inputOf, joinBytes, startsWith } from "../bytes/input.ts";
import { headLines, wholeText } from "../bytes/text.ts";
import type { Context, Texts } from "../context.ts";
import { htmlText } from "../documents/html.ts";
import { type Message, messageTexts } from "./message.ts";
import { withoutReplies } from "./replies.ts";

// Mailboxes (RFC 4155) and single messages (RFC 5322).

/** The line before each message of a mailbox. A sentence may begin with "From" too, but has no time. */
const POSTMARK = /^From \S.{0,200}\d:\d\d|^From (?:-|\S+@\S+)\s*$/;
const HEADER = /^([!-9;-~]{1,76}):/;
const USUAL = /^(date|sent|subject|to|message-id|received|mime-version|newsgroups)$/;

/** The names of the headers with which these lines begin. Apple's Mail puts a length before them. */
function headersIn(lines: string[]): string[] {
  const from = lines.findIndex(
    (line) => line.trim() && !POSTMARK.test(line) && !/^\d+\s*$/.test(line),
  );
  const block = from < 0 || from > 3 ? [] : lines.slice(from, from + 1000);
  const end = block.findIndex((line) => !line.trim() || !(HEADER.test(line) || /^\s/.test(line)));
  return block
    .slice(0, end < 0 ? undefined : end)
    .flatMap((line) => HEADER.exec(line)?.[1].toLowerCase() ?? []);
}

export function looksLikeMail(lines: string[]): boolean {
  const names = headersIn(lines);
  // Turns of a talk, or a list of records, name their fields again and again.
  return (
    names.filter((name) => name === "from").length === 1 && names.some((name) => USUAL.test(name))
  );
}

const latin = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 300));

/** Cuts a stream before each line that `begins` a message, which only a line with this `initial` can. */
async function* cut(
  input: Input,
  initial: number,
  begins: (line: string, before: Uint8Array) => boolean,
): AsyncIterable<Uint8Array> {
  let pieces: Uint8Array[] = [];
  let [size, rest]: [number, Uint8Array] = [0, new Uint8Array()];
  async function* chunks(): AsyncIterable<[Uint8Array, number]> {
    // The end of each chunk waits for the next, so that a line can be seen whole.
    for await (const chunk of input.chunks()) yield [chunk, 400];
    yield [new Uint8Array(), 0];
  }
  for await (const [chunk, held] of chunks()) {
    const bytes = joinBytes([rest, chunk]);
    const end = Math.max(0, bytes.length - held);
    let from = 0;
    for (let at = bytes.indexOf(10); at >= 0 && at < end; at = bytes.indexOf(10, at + 1)) {
      if (bytes[at + 1] !== initial) continue;
      if (!begins(latin(bytes.subarray(at + 1)), bytes.subarray(Math.max(0, at - 2), at))) continue;
      yield joinBytes([...pieces, bytes.subarray(from, at + 1)]);
      [pieces, size, from] = [[], 0, at + 1];
    }
    pieces.push(bytes.subarray(from, end));
    size += end - from;
    checkLimit("bytes in a document", size, { file: input.name });
    rest = bytes.subarray(end);
  }
  yield joinBytes(pieces);
}

/** A mailbox, messages saved one after another as text, or one message. */
function messagesIn(input: Input, alone: boolean): AsyncIterable<Uint8Array> {
  const first = headLines(input, 5).find((line) => line.trim()) ?? "";
  if (POSTMARK.test(first))
    return cut(input, 70, (start) => {
      const [line, next = ""] = start.split(/\r?\n/);
      return POSTMARK.test(line) && HEADER.test(next);
    });
  const name = HEADER.exec(first)?.[0];
  if (!name || !alone || /\.(eml|mht)\w*(\.gz)?$/i.test(input.name))
    return cut(input, 0, () => false);
  return cut(
    input,
    name.charCodeAt(0),
    (start, before) =>
      start.startsWith(name) && before.includes(10) && HEADER.test(start.split("\n")[1] ?? ""),
  );
}

function nameOf(address: Address | undefined): string {
  const name = address?.name.replace(/^'|'$|'? via .*/g, "").trim();
  return name || (address?.address ?? "");
}

/** The day and time on the sender's clock. */
function dateOf(written: string): string {
  const day = readDay(written);
  const time = /\d\d?:\d\d(:\d\d)?( [AP]M)?/i.exec(written)?.[0] ?? "";
  // A date in figures alone is left for its column to show the order.
  return Number.isNaN(day) || !/\p{L}{3}/u.test(written)
    ? written
    : `${isoDay(day)} ${time}`.trim();
}

const PREFIXES =
  /^(?:\s*(?:\[[^\]]{1,40}\]|(?:re|aw|sv|antw|res|r|odp|ref|fwd?|wg|tr|rv|enc)(?:\[\d+\])? ?:)){1,20}\s*/i;
const REPLY = /\b(re|aw|sv|antw|res|r|odp)\b(\[\d+\])? ?:/i;
const FORWARD = /^(\[[^\]]*\]\s*)?(fwd?|wg|tr|rv|enc) ?:/i;

async function messageOf(
  mail: Email,
  postmark: string,
  file: string,
  context: Context,
): Promise<Message> {
  const header = (...names: string[]): string =>
    mail.headers.find(({ key }) => names.includes(key))?.value ?? "";
  const subject = mail.subject?.trim() ?? "";
  const prefix = PREFIXES.exec(subject)?.[0] ?? "";
  const sender = nameOf(mail.from);
  // Some senders put only an apology in the plain part.
  const hollow =
    (mail.text?.trim().length ?? 0) < 200 && /^\s*$|html|browser/i.test(mail.text ?? "");
  const body =
    mail.html && hollow ? (await htmlText(mail.html, file, true)).text : (mail.text ?? "");
  const own = withoutReplies(
    body.replace(/^>(?=From )/gm, "").replace(/\[(?:cid|image): ?[^\]\n]{1,200}\]/g, ""),
    { sender, forwards: FORWARD.test(subject), file },
    context,
  );
  return {
    sender,
    date: dateOf(header("date", "sent") || postmark.replace(/^From \S+( at \S+)? +/, "")),
    to: (mail.to ?? []).slice(0, 10).map(nameOf).join("; "),
    subject,
    // A reply's subject is quoted too.
    text: REPLY.test(prefix) ? own : `${subject.slice(prefix.length)}\n\n${own}`,
    system:
      /^auto-replied/i.test(header("auto-submitted")) ||
      /^multipart\/report/i.test(header("content-type")) ||
      /^(automatic reply|out of office( autoreply)?):|FOLDER INTERNAL DATA$/i.test(subject),
    attachments: mail.attachments.filter(
      ({ related, mimeType }) => !related && !/signature$/.test(mimeType),
    ).length,
  };
}

/** Whether a table's cells are whole letters, with their headers. */
export function areLetters(texts: string[]): boolean {
  const sample = texts.filter((_, d) => d % Math.ceil(texts.length / 20) === 0);
  const letters = sample.filter((text) => looksLikeMail(text.slice(0, 5000).split(/\r?\n/)));
  return letters.length > sample.length / 2;
}

/** Such cells as what their senders wrote, with the headers as more columns. */
export async function readLetters(table: Texts, file: string, context: Context): Promise<Texts> {
  const { default: PostalMime } = await import("postal-mime");
  const messages: Message[] = [];
  for (const text of table.texts) {
    // The table has decoded the bytes already.
    const mail = looksLikeMail(text.slice(0, 5000).split(/\r?\n/))
      ? await PostalMime.parse(text.replace(/charset="?[\w-]+"?/gi, "charset=utf-8")).catch(
          () => null,
        )
      : null;
    const message = mail
      ? await messageOf(mail, "", file, context)
      : { sender: "", date: "", text };
    messages.push({ ...message, system: false });
    await context.options.breathe?.();
  }
  const { texts, titles, metadata } = messageTexts(messages, file, context);
  const taken = new Set(table.metadata.map(({ name }) => name.toLowerCase()));
  return {
    ...table,
    texts,
    titles: table.titles ?? titles,
    metadata: [...table.metadata, ...metadata.filter(({ name }) => !taken.has(name))],
    messages: true,
  };
}

/** `alone` says that no other file was given, so that this one may hold many messages. */
export async function readMail(given: Input, context: Context, alone: boolean): Promise<Texts> {
  const { default: PostalMime } = await import("postal-mime");
  const file = given.name;
  const encoder = new TextEncoder();
  const marked = given.encoding?.startsWith("utf-16") || startsWith(given.head, "\xef\xbb\xbf");
  // Old Macs end their lines with a carriage return alone.
  const retyped = marked || !given.head.includes(10);
  const input = retyped
    ? inputOf(file, encoder.encode((await wholeText(given)).replace(/\r\n?/g, "\n")))
    : given;
  const messages: Message[] = [];
  let [damaged, characters, recoded] = [0, 0, false];
  for await (const whole of messagesIn(input, alone)) {
    const [opening = "", postmark = ""] =
      /^\s*(?:(From [^\r\n]*)\r?\n|\d+ *\r?\n)?/.exec(latin(whole)) ?? [];
    const length = /\.emlx$/i.test(file) ? Number(opening) || undefined : undefined;
    const bytes = whole.subarray(opening.length, length && opening.length + length);
    if (bytes.length === 0) continue;
    const parse = (raw: Uint8Array): Promise<Email | null> =>
      PostalMime.parse(raw).catch(() => null);
    let mail = await parse(bytes);
    // Each message names its own encoding, but an old one may not.
    if (mail && `${mail.subject} ${mail.text} ${mail.from?.name}`.includes("\ufffd")) {
      const encoding = given.encoding?.startsWith("utf")
        ? "utf-8"
        : (given.encoding ?? "windows-1252");
      const text = new TextDecoder(encoding).decode(bytes, { stream: true });
      if (!/charset="?(?!us-ascii)/i.test(text)) {
        mail = await parse(encoder.encode(text.replace(/charset="?us-ascii"?/gi, "charset=utf-8")));
        recoded = true;
      }
    }
    if (mail) messages.push(await messageOf(mail, postmark, file, context));
    else damaged++;
    characters += messages.at(-1)?.text.length ?? 0;
    checkLimit("characters of text", characters, { file });
    await context.options.breathe?.();
  }
  if (messages.length === 0)
    throw new InputError("No message here can be read. Export the mail again, as mbox or .eml.", {
      file,
    });
  if (damaged > 0) context.leaveOut("damaged-messages", { file, count: damaged });
  if (!recoded && !retyped) given.encoding = undefined;
  return messageTexts(messages, file, context);
}
