import type { Input } from "../bytes/input.ts";
import type { Context, Texts } from "../context.ts";
import { chatApp, readChatJson } from "./chat-json.ts";
import { chatLayout, readChatLog } from "./chat-log.ts";
import { chatPage, readChatPage } from "./chat-page.ts";
import { messageTexts } from "./message.ts";
import { withoutQuotedLines } from "./replies.ts";

export function looksLikeChat(lines: string[], input: Input): boolean {
  return (
    chatPage(input) !== undefined ||
    chatApp(input) !== undefined ||
    (!/\.[ct]sv(\.gz)?$/i.test(input.name) && chatLayout(lines) !== undefined)
  );
}

export async function readChat(input: Input, context: Context, users?: Input): Promise<Texts> {
  const [app, page] = [chatApp(input), chatPage(input)];
  const messages = await (app
    ? readChatJson(input, app, users)
    : page
      ? readChatPage(input, page)
      : readChatLog(input, context));
  for (const message of messages)
    message.text = withoutQuotedLines(message.text, input.name, context);
  return messageTexts(messages, input.name, context);
}
