import { checkLimit } from "../../../shared/limits.ts";
import type { Context, Texts } from "../context.ts";

export interface Message {
  sender: string;
  date: string;
  /** Empty where only a picture or the like was sent. */
  text: string;
  id?: string;
  /** The chat or channel, where a file holds several. */
  chat?: string;
  to?: string;
  subject?: string;
  /** A program wrote it: someone joined, a call was missed, a letter came back. */
  system?: boolean;
  attachments?: number;
  deleted?: boolean;
}

export const SENDER_COLUMN = "sender";

/** A document a message. */
export function messageTexts(all: Message[], file: string, context: Context): Texts {
  const count = all.filter(({ system }) => system).length;
  const messages =
    count > 0 && !context.takesIn("system-lines", { file, count })
      ? all.filter(({ system }) => !system)
      : all;
  checkLimit("documents", messages.length, { file });
  const attachments = messages.reduce((sum, message) => sum + (message.attachments ?? 0), 0);
  if (attachments > 0) context.leaveOut("attachments", { file, count: attachments });
  const deleted = messages.filter((message) => message.deleted).length;
  if (deleted > 0) context.leaveOut("deleted-messages", { file, count: deleted });
  const column = (field: "sender" | "date" | "id" | "chat" | "to" | "subject"): string[] | null =>
    messages.some((message) => message[field])
      ? messages.map((message) => message[field] ?? "")
      : null;
  return {
    texts: messages.map(({ text }) => text.trim()),
    ids: column("id"),
    titles: column("subject"),
    metadata: ([SENDER_COLUMN, "date", "to", "chat"] as const).flatMap((name) => {
      const values = column(name);
      return values ? [{ name, values }] : [];
    }),
  };
}
