import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { headText, wholeText } from "../bytes/text.ts";
import type { Message } from "./message.ts";

/** Telegram exports web pages unless it is asked for JSON. */
export function isTelegramPage(input: Input): boolean {
  const start = headText(input, 20_000);
  return start.includes('class="page_wrap"') && /class="message (default|service)/.test(start);
}

export async function readTelegramPage(input: Input): Promise<Message[]> {
  const { Parser } = await import("htmlparser2");
  const messages: Message[] = [];
  /** For each open element, the field that its text belongs to. */
  const open: ("sender" | "text" | undefined)[] = [];
  let [sender, forwarded] = ["", false];
  new Parser({
    onopentag(name, { class: given = "", title = "" }) {
      checkLimit("levels of nesting", open.length, { file: input.name });
      const has = (one: string): boolean => given.split(" ").includes(one);
      if (has("message")) {
        sender = messages.at(-1)?.sender || sender;
        forwarded = false;
        // A message that follows its sender's last one does not name them again.
        const message = { sender: has("joined") ? sender : "", date: "", text: "", attachments: 0 };
        messages.push({ ...message, system: has("service") });
      }
      const message = messages.at(-1);
      forwarded ||= has("forwarded");
      open.push(
        has("text") || (message?.system && has("body"))
          ? "text"
          : has("from_name") && !forwarded
            ? "sender"
            : open.at(-1),
      );
      if (!message) return;
      if (has("date")) message.date ||= title;
      if (has("media_wrap")) message.attachments = 1;
      if (name === "br") message.text += "\n";
    },
    ontext(text) {
      const [message, field] = [messages.at(-1), open.at(-1)];
      if (message && field) message[field] += field === "sender" ? text.trim() : text;
    },
    onclosetag: () => void open.pop(),
  }).end(await wholeText(input));
  // The line that begins each day is no message.
  return messages.filter(({ system, text }) => !system || !/^\s*\d\d? \S+ \d{4}\s*$/.test(text));
}
