import { isObject, type Json } from "./flatten.ts";
import { ID_NAME, TEXT_NAME, TITLE_NAME } from "./names.ts";
import { key } from "./table.ts";

const isPlain = (value: unknown): boolean => typeof value !== "object" || value === null;
const namesText = (name: string): boolean =>
  TEXT_NAME.test(key(name)) || TITLE_NAME.test(key(name));

/** About how many characters of prose a value holds. */
function prose(value: unknown, depth = 0): number {
  if (typeof value === "string") return /[\s\u2e80-\uffff]/.test(value) ? value.length : 0.01;
  if (isPlain(value) || depth > 8) return 0;
  const items = Object.values(value as object);
  const some = items.slice(0, 100);
  return (
    (some.reduce((sum: number, item) => sum + prose(item, depth + 1), 0) * items.length) /
    (some.length || 1)
  );
}

/** A record with the key that it was filed under, unless it has an id or the keys only count. */
function keyed(keys: string[], recordOf: (name: string) => Json): Json[] {
  const counting = keys.every((name, i) => name === String(i));
  return keys.map((name) => {
    const record = recordOf(name);
    return counting || Object.keys(record).some((field) => key(field) === "id")
      ? record
      : { key: name, ...record };
  });
}

/** Whether the outer keys of an object of objects name columns, as pandas has them by default. */
function outerAreColumns(outer: string[], inner: string[]): boolean {
  const columnLike = (names: string[]): number =>
    +names.some((name) => namesText(name) || (ID_NAME.test(key(name)) && !/\d/.test(name))) -
    +names.every((name) => /\d/.test(name));
  return (columnLike(outer) - columnLike(inner) || inner.length - outer.length) > 0;
}

/** The shapes in which one object is a whole table. */
function asTable(value: Json): unknown[] | null {
  const { columns, data, index } = value;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    const labels = data.map((_, row) => String(Array.isArray(index) ? index[row] : row));
    let row = 0;
    return keyed(labels, () => {
      const cells = data[row++];
      return Object.fromEntries(columns.map((name, i) => [String(name), cells[i] ?? null]));
    });
  }
  const names = Object.keys(value);
  const parts = Object.values(value);
  if (names.length === 0) return null;
  if (parts.every((part) => typeof part === "string") && names.length > 2 && !names.some(namesText))
    return names.map((name) => ({ key: name, text: value[name] }));
  if (parts.every((part) => Array.isArray(part) && part.every((item) => !isObject(item)))) {
    const lists = parts as unknown[][];
    const even = lists.every((list) => list.length === lists[0].length);
    if (even && (names.some(namesText) || !lists.every((list) => prose(list) > 10 * list.length)))
      return lists[0].map((_, row) =>
        Object.fromEntries(names.map((name, i) => [name, lists[i][row]])),
      );
    // Texts filed by their kind, or each document's words.
    return prose(lists) > 5 * lists.flat().length
      ? names.flatMap((group, i) => lists[i].map((text) => ({ group, text })))
      : names.map((name, i) => ({ key: name, text: lists[i] }));
  }
  if (!parts.every(isObject)) return null;
  const inner = Object.keys(parts[0]);
  const alike = parts
    .slice(0, 20)
    .every((part) => inner.filter((name) => name in part).length > inner.length / 2);
  if (
    !alike ||
    (names.length === 1 && !(namesText(names[0]) && Object.values(parts[0]).every(isPlain)))
  )
    return null;
  return outerAreColumns(names, inner)
    ? keyed(inner, (row) =>
        Object.fromEntries(names.map((name, i) => [name, parts[i][row] ?? null])),
      )
    : keyed(names, (name) => value[name] as Json);
}

/** The records of a JSON value, wherever in it they are. The lists that they come from are added to `read`. */
export function recordsIn(value: unknown, read = new Set<unknown>(), depth = 0): unknown[] {
  if (Array.isArray(value)) {
    read.add(value);
    // Pages of a service's replies, each with its list.
    const paged = depth < 4 && value.length > 0 && value.slice(0, 20).every(isPage);
    return paged ? value.flatMap((page) => recordsIn(page, read, depth + 1)) : value;
  }
  if (!isObject(value) || depth > 6) return [value];
  const table = asTable(value);
  if (table) {
    for (const list of listsIn(value).values()) read.add(list);
    return table;
  }
  const own = prose(Object.values(value).filter(isPlain));
  const nested = Object.entries(value)
    .filter(([, part]) => !isPlain(part))
    .map(([name, part]) => {
      const lists = new Set<unknown>();
      return { name, lists, records: recordsIn(part, lists, depth + 1) };
    })
    .map((part) => ({
      ...part,
      size: prose(part.records) * (WRAPPER.test(part.name) ? 10 : 1) + part.records.length / 1000,
    }))
    .sort((a, b) => b.size - a.size);
  const [best] = nested;
  if (!best || best.size <= own || (best.records.length === 1 && !WRAPPER.test(best.name)))
    return [value];
  // Lists of the same records, such as "train" and "test", belong together.
  const fieldsOf = ({ records }: typeof best): Set<string> =>
    new Set(
      records.slice(0, 20).flatMap((record) => (isObject(record) ? Object.keys(record) : [])),
    );
  const wanted = fieldsOf(best);
  const alike = nested.filter((part) => {
    const fields = [...fieldsOf(part)];
    const shared = fields.filter((name) => wanted.has(name));
    // A test set may lack its labels.
    const fits = /^(train|test|dev|val)/.test(part.name)
      ? shared.some(namesText)
      : shared.length === wanted.size;
    return part === best || (fields.length > 0 && shared.length === fields.length && fits);
  });
  for (const { lists } of alike) for (const list of lists) read.add(list);
  return alike.length > 1
    ? alike.flatMap(({ name, records }) =>
        records.map((record) => ({ ...(record as Json), group: name })),
      )
    : best.records;
}

/** The lists of records or of texts within an object, by their paths, such as "data.posts". */
export function listsIn(
  value: unknown,
  path = "",
  found = new Map<string, unknown[]>(),
  depth = 0,
): Map<string, unknown[]> {
  if (!isObject(value) || depth > 3) return found;
  for (const [name, part] of Object.entries(value).slice(0, 200)) {
    if (!Array.isArray(part)) listsIn(part, `${path}${name}.`, found, depth + 1);
    else if (part.length > 0 && (isObject(part[0]) || prose(part) > 20 * part.length))
      found.set(path + name, part);
  }
  return found;
}

const WRAPPER =
  /^(data|items|results|records|children|hits|docs|statuses|messages|articles|posts|tweets)$/;

/** Whether a value is no record, but a list of them in a wrapping. */
export function isPage(value: unknown): boolean {
  if (
    !isObject(value) ||
    Object.keys(value).some((name) => (namesText(name) || name === "id") && isPlain(value[name]))
  )
    return false;
  return Object.entries(value).some(
    ([name, part]) =>
      WRAPPER.test(name) &&
      name !== "messages" &&
      (Array.isArray(part) ? isObject(part[0]) : isObject(part) && Array.isArray(part.children)),
  );
}
