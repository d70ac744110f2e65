import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { headText, wholeText } from "../bytes/text.ts";
import type { Message } from "./message.ts";

// Chats that are exported as web pages, as several programs do unless they are asked for JSON.

type Part = "message" | "system" | "sender" | "date" | "text" | "attachment" | "unread";

/** The classes that mark each part. An element is the first part that it matches. */
interface Page {
  shows(start: string, name: string): boolean;
  parts: Partial<Record<Part, RegExp>>;
  newestFirst?: boolean;
}

const PAGES: Record<string, Page> = {
  telegram: {
    shows: (start) =>
      start.includes('class="page_wrap"') && /class="message (default|service)/.test(start),
    parts: {
      message: /^message /,
      system: /^body details$/,
      sender: /^from_name$/,
      date: /^pull_right date\b/,
      text: /^text\b/,
      attachment: /^media_wrap\b/,
    },
  },
  discord: {
    shows: (start) => /class="?chatlog__message-container/.test(start),
    parts: {
      message: /^chatlog__message-container/,
      system: /^chatlog__system-notification-content/,
      sender: /^chatlog__(system-notification-)?author$/,
      date: /^chatlog__(short-|system-notification-)?timestamp/,
      text: /^chatlog__content/,
      attachment: /^chatlog__(attachment|sticker)( |$)/,
      unread: /^chatlog__(edited-timestamp|markdown-quote)( |$)/,
    },
  },
  // Facebook and Instagram set all their pages in these boxes, so the name must say that it is a chat.
  facebook: {
    shows: (start, name) => /message_\d+\.html(\.gz)?$/.test(name) && start.includes("_a6-g"),
    parts: {
      message: /_a6-g\b/,
      sender: /_a6-h\b/,
      date: /_a6-o\b/,
      text: /_a6-p\b/,
      attachment: /_a6_o\b/,
      unread: /_a6-q\b/,
    },
    newestFirst: true,
  },
};

export function chatPage(input: Input): Page | undefined {
  if (!/^\s*</.test(headText(input, 100))) return;
  // Long style sheets come first.
  const start = headText(input, 500_000);
  return Object.values(PAGES).find(({ shows }) => shows(start, input.name));
}

export async function readChatPage(input: Input, page: Page): Promise<Message[]> {
  const { Parser } = await import("htmlparser2");
  const parts = Object.entries(page.parts) as [Part, RegExp][];
  const messages: Message[] = [];
  /** For each open element, the part that its text belongs to. */
  const open: (Part | undefined)[] = [];
  let forwarded = false;
  new Parser({
    onopentag(name, { class: given = "", title = "" }) {
      checkLimit("levels of nesting", open.length, { file: input.name });
      let part = parts.find(([, pattern]) => pattern.test(given))?.[0];
      if (part === "message") messages.push({ sender: "", date: "", text: "", attachments: 0 });
      // What is passed on names its first sender too.
      forwarded = part !== "message" && (forwarded || /\bforwarded\b/.test(given));
      if (part === "sender" && forwarded) part = "unread";
      // A date's title has it in full.
      open.push(part === "date" && title ? "unread" : (part ?? open.at(-1)));
      const message = messages.at(-1);
      if (!message) return;
      if (part === "date") message.date ||= title;
      else if (part === "attachment") message.attachments = 1;
      else if (part === "system") message.system = true;
      if (name === "br" || name === "div") message.text += "\n";
    },
    ontext(text) {
      const [message, part] = [messages.at(-1), open.at(-1)];
      if (message && (part === "text" || part === "system")) message.text += text;
      else if (message && (part === "sender" || part === "date")) message[part] += text.trim();
    },
    onclosetag: () => void open.pop(),
  }).end(await wholeText(input));
  let sender = "";
  for (const message of messages) {
    // A message that follows its sender's last one does not name them again.
    if (!message.system) sender = message.sender ||= sender;
    message.text = message.text.replace(/\n{3,}/g, "\n\n").trim();
  }
  // Neither the line that begins a day nor the list of a chat's members is a message.
  const sent = messages.filter(({ system, text, date }) =>
    system ? !/^\d\d? \S+ \d{4}$/.test(text) : date,
  );
  return page.newestFirst ? sent.reverse() : sent;
}
