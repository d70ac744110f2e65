import { readable } from "../../base/readable.ts";
import type { Input } from "../bytes/input.ts";
import { headText, wholeText } from "../bytes/text.ts";
import { isObject } from "../table/flatten.ts";
import { parseJson } from "../table/json.ts";
import type { Message } from "./message.ts";

// Chats that their programs export as JSON.

/** Follows a path such as "author.name" through whatever a file holds. */
function at(value: unknown, path: string): unknown {
  return path
    .split(".")
    .reduce((inner, name) => (isObject(inner) ? inner[name] : undefined), value);
}

/** The first of these paths that leads to a word or a number. */
function field(value: unknown, ...paths: string[]): string {
  const found = paths
    .map((path) => at(value, path))
    .find((one) => (typeof one === "string" && one !== "") || typeof one === "number");
  return String(found ?? "");
}

const listAt = (value: unknown, path?: string): unknown[] => {
  const list = path ? at(value, path) : value;
  return Array.isArray(list) ? list : [];
};

/** How many things these fields hold. */
const countAt = (value: unknown, paths: string): number =>
  paths.split(" ").reduce((sum, path) => sum + [at(value, path) ?? []].flat().length, 0);

function utc(milliseconds: number): string {
  const date = new Date(milliseconds || Number.NaN);
  return Number.isNaN(date.getTime()) ? "" : `${date.toISOString().slice(0, 19)}Z`;
}

/** Facebook escapes each byte of UTF-8 as if it were a character. */
function mended(text: string): string {
  if (!/[\xc2-\xf4][\x80-\xbf]/.test(text) || /[\u0100-\uffff]/.test(text)) return text;
  return new TextDecoder().decode(Uint8Array.from(text, (char) => char.charCodeAt(0)));
}

const FACEBOOK_SYSTEM =
  /^(Liked a message|Reacted .{1,12} to your message ?)$|^.{1,60} (named the group .*|changed the (group photo|theme.*)|(added|removed) .* (to|from) the group|left the group|(joined|started|missed) (a|the|your) (video |audio )?(call|chat).*|set (the|your|his|her|their)( own)? (nickname|emoji).*|reacted .{1,12} to your message)\.? ?$|^The (video )?(call|chat) ended\.$/;

/** Slack's users by their ids. */
export type Directory = Map<string, string>;

const SLACK_NAMES = ["real_name", "profile.real_name", "display_name", "name"];

function slackText(text: string, users: Directory): string {
  return text
    .replace(/<([@#!]?)([^<>|]{1,2000})(?:\|([^<>]{0,2000}))?>/g, (_, sign, target, label) =>
      sign === ""
        ? [label, target].filter((one, i) => one && (i === 1 || !target.includes(one))).join(" ")
        : `${sign === "#" ? "#" : "@"}${label ?? users.get(target) ?? target}`,
    )
    .replace(/&(amp|lt|gt);/g, (_, name) => (name === "amp" ? "&" : name === "lt" ? "<" : ">"));
}

interface App {
  /** All of these are in the start of its files. */
  signs: RegExp[];
  messages(root: unknown, users: Directory): Message[];
}

const APPS: Record<string, App> = {
  slack: {
    signs: [/"type":\s*"message"/, /"ts":\s*"?\d{9,10}\.\d/],
    messages(root, users) {
      const all = Array.isArray(root) ? root : listAt(root, "messages");
      for (const one of all) {
        const name = field(at(one, "user_profile"), ...SLACK_NAMES);
        if (name && !users.has(field(one, "user"))) users.set(field(one, "user"), name);
      }
      return all.map((one) => ({
        sender: users.get(field(one, "user")) ?? field(one, "username", "user", "bot_id"),
        date: utc(1000 * Number(field(one, "ts"))),
        text: slackText(field(one, "text"), users),
        system: !/^(|thread_broadcast|file_share|file_comment|me_message)$/.test(
          field(one, "subtype"),
        ),
        attachments: countAt(one, "files"),
      }));
    },
  },
  telegram: {
    signs: [
      /"messages":\s*\[/,
      /"(from_id|actor_id|date_unixtime|text_entities)":|"type":\s*"(personal_chat|(private|public)_(super)?(group|channel))"/,
      /"date":\s*"\d{4}-/,
    ],
    messages(root) {
      const chats = [...listAt(root, "chats.list"), ...listAt(root, "left_chats.list")];
      const piece = (one: unknown): string =>
        typeof one === "string"
          ? one
          : field(one, "type") === "blockquote"
            ? `\n${field(one, "text").replace(/^/gm, "> ")}\n`
            : field(one, "text");
      return (chats.length > 0 ? chats : [root]).flatMap((chat) =>
        listAt(chat, "messages").map((one) => ({
          id: chats.length > 0 ? undefined : field(one, "id"),
          sender: field(one, "from", "actor", "from_id"),
          date: field(one, "date"),
          text:
            [at(one, "text")].flat().map(piece).join("") || field(one, "poll.question", "action"),
          chat: chats.length > 1 ? field(chat, "name", "type") : undefined,
          system: field(one, "type") === "service",
          attachments: countAt(one, "photo file"),
        })),
      );
    },
  },
  discord: {
    signs: [/"author":\s*\{/, /"(discriminator|isBot|global_name)":|"guild":\s*\{/, /"content":/],
    messages: (root) =>
      (Array.isArray(root) ? root : listAt(root, "messages")).map((one) => ({
        id: field(one, "id"),
        sender: field(at(one, "author"), "nickname", "global_name", "name", "username"),
        date: field(one, "timestamp"),
        text: field(one, "content").replace(/<a?(:\w+:)\d+>|<(?:@[!&]?|#)\d+>/g, "$1"),
        chat: field(root, "channel.name"),
        system: !/^(|Default|Reply|0|19)$/.test(field(one, "type")),
        attachments: countAt(one, "attachments stickers"),
      })),
  },
  facebook: {
    signs: [/"participants":/, /"sender_?[nN]ame":/, /"timestamp(_ms)?":\s*\d/],
    messages(root) {
      const time = (one: unknown): number => Number(field(one, "timestamp_ms", "timestamp"));
      return listAt(root, "messages")
        .toSorted((a, b) => time(a) - time(b))
        .map((one) => {
          const text = mended(field(one, "content", "text"));
          const sent = /^.{1,60} sent (an attachment|a (photo|link|voice message))\.$/.test(text);
          return {
            sender: mended(field(one, "sender_name", "senderName")),
            date: utc(time(one)),
            text: sent ? "" : text,
            system:
              /^(Call|Subscribe|Unsubscribe)$/.test(field(one, "type")) ||
              field(one, "call_duration") !== "" ||
              FACEBOOK_SYSTEM.test(text),
            attachments:
              countAt(one, "photos videos audio_files files gifs sticker media") || +sent,
          };
        });
    },
  },
  googleChat: {
    signs: [/"messages":\s*\[/, /"creator":\s*\{/, /"created_date":/],
    messages: (root) =>
      listAt(root, "messages").map((one) => ({
        sender: field(one, "creator.name", "creator.email"),
        date: field(one, "created_date", "updated_date"),
        text: field(one, "text"),
        attachments: countAt(one, "attached_files"),
      })),
  },
  skype: {
    signs: [/"MessageList":/, /"originalarrivaltime":/],
    messages: (root) =>
      listAt(root, "conversations").flatMap((chat) =>
        listAt(chat, "MessageList")
          .toReversed()
          .map((one) => ({
            sender: field(one, "displayName", "from"),
            date: field(one, "originalarrivaltime"),
            text: markedUp(field(one, "content")),
            chat: field(chat, "displayName", "id"),
            system: !/^(Rich)?Text$/.test(field(one, "messagetype")),
          })),
      ),
  },
  chatGpt: {
    signs: [/"mapping":\s*\{/, /"author":\s*\{/, /"parts":/],
    messages: (root) =>
      [root].flat().flatMap((chat) =>
        Object.values(at(chat, "mapping") ?? {})
          .map((node) => at(node, "message"))
          .map((one) => ({
            sender: field(one, "author.role"),
            date: utc(1000 * Number(field(one, "create_time"))),
            text: listAt(one, "content.parts")
              .filter((part) => typeof part === "string")
              .join("\n"),
            chat: field(chat, "title"),
            system: !/^(user|assistant)$/.test(field(one, "author.role")),
          }))
          .filter(({ text }) => text),
      ),
  },
  teams: {
    signs: [/"messageType":/, /"createdDateTime":/, /"contentType":/],
    messages: (root) =>
      (Array.isArray(root) ? root : listAt(root, "value"))
        .flatMap((one) => [one, ...listAt(one, "replies")])
        .map((one) => ({
          id: field(one, "id"),
          sender: field(one, "from.user.displayName", "from.application.displayName"),
          date: field(one, "createdDateTime"),
          text: markedUp(field(one, "body.content")),
          system: field(one, "messageType") !== "message",
          attachments: countAt(one, "attachments"),
        })),
  },
};

/** A message in HTML, with what it quotes on a line that says so. */
function markedUp(html: string): string {
  const pieces = html.replace(/<at\b[^<>]*>/g, "@").split(/<\/?(?:block)?quote\b[^<>]*>/);
  return pieces
    .map((piece, i) => (i % 2 ? `> ${readable(piece).replace(/\s+/g, " ")}` : readable(piece)))
    .join("\n");
}

export function chatApp(input: Input): App | undefined {
  if (!/^\s*[[{]/.test(headText(input, 100))) return;
  const start = headText(input);
  // JSON Lines are records like any others.
  if (/^\s*\{.*\}\r?\n\s*\{/.test(start)) return;
  return Object.values(APPS).find(({ signs }) => signs.every((sign) => sign.test(start)));
}

const directories = new WeakMap<Input, Directory>();

/** `users` is the list that a Slack export keeps beside its channels. */
export async function readChatJson(input: Input, app: App, users?: Input): Promise<Message[]> {
  const parsed = async (one: Input): Promise<unknown> => parseJson(await wholeText(one), one.name);
  if (users && !directories.has(users)) {
    const all = listAt(await parsed(users));
    directories.set(
      users,
      new Map(all.map((one) => [field(one, "id"), field(one, ...SLACK_NAMES)])),
    );
  }
  return app.messages(await parsed(input), (users && directories.get(users)) ?? new Map());
}
