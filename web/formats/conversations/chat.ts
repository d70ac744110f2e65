import type { Input } from "../bytes/input.ts";
import type { Context, Texts } from "../context.ts";
import { chatApp, readChatJson } from "./chat-json.ts";
import { chatLayout, readChatLog } from "./chat-log.ts";
import { messageTexts } from "./message.ts";
import { withoutQuotedLines } from "./replies.ts";
import { isTelegramPage, readTelegramPage } from "./telegram-page.ts";

export function looksLikeChat(lines: string[], input: Input): boolean {
  return (
    isTelegramPage(input) ||
    chatApp(input) !== undefined ||
    (!/\.[ct]sv(\.gz)?$/i.test(input.name) && chatLayout(lines) !== undefined)
  );
}

export async function readChat(input: Input, context: Context, users?: Input): Promise<Texts> {
  const app = chatApp(input);
  const messages = await (app
    ? readChatJson(input, app, users)
    : isTelegramPage(input)
      ? readTelegramPage(input)
      : readChatLog(input, context));
  for (const message of messages)
    message.text = withoutQuotedLines(message.text, input.name, context);
  return messageTexts(messages, input.name, context);
}
