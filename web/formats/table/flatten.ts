import { addField, type Fields } from "../records/record.ts";
import { TEXT_NAME } from "./names.ts";
import { key } from "./table.ts";

const DEEPEST = 4;
/** An object with more keys than this is a dictionary, and no set of fields. */
const MOST_KEYS = 200;

export type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return (
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value) &&
    !(value instanceof Date) &&
    !ArrayBuffer.isView(value)
  );
}

function cellOf(value: unknown): string {
  if (value instanceof Date)
    return Number.isNaN(value.getTime())
      ? ""
      : value.toISOString().replace("T00:00:00.000Z", "").replace(".000Z", "Z");
  return value === null || value === undefined || ArrayBuffer.isView(value) ? "" : String(value);
}

/** OpenAlex gives an abstract as each word's positions. */
function uninverted(index: Json): string {
  const places = Object.entries(index).flatMap(([word, at]) =>
    Array.isArray(at) ? at.map((place) => [Number(place), word] as const) : [],
  );
  return places
    .sort((a, b) => a[0] - b[0])
    .map(([, word]) => word)
    .join(" ");
}

/** A record's fields, and the names of those that have no place among them. */
interface Flat {
  fields: Fields;
  unread: Set<string>;
}

function put(flat: Flat, name: string, value: unknown, depth: number, listed: boolean): void {
  const { fields, unread } = flat;
  const last = key(name);
  if (Array.isArray(value)) {
    if (last === "dateparts")
      addField(fields, name.replace(/.date-parts$/, ""), [value[0]].flat().join("-"));
    else if (value.every((item) => typeof item !== "object" || item === null))
      put(flat, name, value.filter((item) => item !== null).join(" "), depth, listed);
    // Telegram mixes plain strings with objects for the styled ones.
    else if (value.some((item) => typeof item === "string"))
      put(
        flat,
        name,
        value.map((item) => cellOf(isObject(item) ? item.text : item)).join(""),
        depth,
        listed,
      );
    else if (depth < 2 * DEEPEST) for (const item of value) put(flat, name, item, depth + 1, true);
    else unread.add(name);
  } else if (isObject(value)) {
    const entries = Object.entries(value);
    if (last === "abstractinvertedindex") addField(fields, "abstract", uninverted(value));
    else if (depth < (listed ? 2 : 1) * DEEPEST && (depth === 0 || entries.length <= MOST_KEYS))
      for (const [inner, item] of entries)
        put(flat, name ? `${name}.${inner}` : inner, item, depth + 1, listed);
    else unread.add(name);
  } else {
    const cell = cellOf(value);
    if (!listed) {
      if (value !== null) fields.set(name || "text", cell);
    } else if (TEXT_NAME.test(last) || cell.length > 80)
      addField(fields, name || "text", cell, "\n\n");
    else if (/^(name|displayname|family)$/.test(last)) addField(fields, name, cell);
    else if (cell) unread.add(name);
  }
}

/** Nested objects become fields such as "meta.year". Of a list of objects, the texts and names are kept. The other fields are added to `unread`. */
export function flatten(record: unknown, unread = new Set<string>()): Fields {
  const fields: Fields = new Map();
  // Reddit, Elasticsearch and Twitter's archive wrap each record.
  const keys = isObject(record) ? Object.keys(record) : [];
  const wrapper =
    keys.length === 1 ? keys[0] : keys.length === 2 && keys.includes("kind") ? "data" : "";
  const inner = wrapper && (record as Json)[wrapper];
  put(
    { fields, unread },
    "",
    isObject(inner) && /^(data|tweet|node|doc|record|item|post)$/.test(wrapper) ? inner : record,
    0,
    false,
  );
  return fields;
}
