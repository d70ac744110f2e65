/** Reads a key's text, or gives null if it is not a value of that key. */
type Reader<Value> = (text: string) => Value | null;

const text: Reader<string> = (given) => given;
const flag: Reader<true> = () => true;
const whole: Reader<number> = (given) => (/^[1-9]\d{0,8}$/.test(given) ? Number(given) : null);
const wholes: Reader<number[]> = (given) => given.split(".").flatMap((one) => whole(one) ?? []);
const oneOf =
  <const Value extends string>(...values: Value[]): Reader<Value> =>
  (given) =>
    values.find((value) => value === given) ?? null;

/** Every key of the URL's fragment. docs/sharing.md describes those that a link may carry. */
const KEYS = {
  project: text,
  example: text,
  model: text,
  open: text,
  shared: text,
  embed: flag,
  run: text,
  space: oneOf("topics", "networks"),
  step: oneOf("check"),
  view: text,
  /** What a view shows in place of its usual. */
  show: oneOf(
    "map",
    "all",
    "shares",
    "lines",
    "two",
    "effects",
    "wording",
    "outcome",
    "table",
    "count",
  ),
  /** Of the tree, the mask or the map. */
  zoom: text,
  /** The pixels that Reconstruct hides, as web/networks/completion.ts writes them. */
  hide: wholes,
  /** The id of the selected topic or theme. */
  topic: whole,
  word: text,
  /** From 1. */
  doc: whole,
  pasted: flag,
  /** What is typed above the list of documents, and above that of topics. */
  search: text,
  list: text,
  /** A network's selected unit: its layer, and its number from 1. */
  unit: wholes,
  /** The code that is shown, by its line of the codebook; or else the documents that have none. */
  line: whole,
  uncoded: flag,
  /** The name of the one code that Correct asks about. */
  doubt: text,
  /** How many themes there are. */
  themes: whole,
  level: oneOf("themes"),
  /** The id of the theme that the tree is focused on. */
  theme: whole,
  fold: wholes,
  by: text,
  group: text,
  /** The unit of a time axis. */
  per: text,
  versus: text,
  cluster: text,
  /** The columns that are held equal, and the one that has a line for each of its values. */
  adjust: text,
  lines: text,
  /** Compare speaks of the codes, and `subject` names the one that is selected. */
  of: oneOf("codes"),
  subject: text,
  /** The filter, as in shared/filter-options.ts. */
  where: text,
  since: text,
  until: text,
  containing: text,
  coded: text,
  main: whole,
  among: (given: string) => oneOf("mine")(given) ?? whole(given),
};

/** Where the user is. A key that is null is absent. */
export type Place = { [Key in keyof typeof KEYS]?: ReturnType<(typeof KEYS)[Key]> };

/** The change that clears the selection. */
export const NOTHING = { topic: null, word: null, doc: null, pasted: null };

/** The keys that say where the open project comes from. */
export const SOURCES = ["project", "example", "model", "open", "shared"] as const;

/** Links of versions 1 and 2 could ask the tree for a topic's branch, its word groups or the links' weights. */
function upgraded(given: URLSearchParams): URLSearchParams {
  if ((given.get("view") ?? "tree") !== "tree") return given;
  const branch = given.get("branch");
  if (branch && !given.has("topic")) given.set("topic", branch);
  if (given.get("links") === "weight" || given.has("islands")) given.set("view", "links");
  else if (branch) given.set("view", "tree");
  return given;
}

export function readPlace(fragment: string): Place {
  const given = upgraded(new URLSearchParams(fragment));
  return Object.fromEntries(
    Object.entries(KEYS).flatMap(([key, read]) => {
      const value = given.has(key) ? read(given.get(key) as string) : null;
      return value === null ? [] : [[key, value]];
    }),
  );
}

export function writePlace(place: Place): string {
  const pairs = (Object.keys(KEYS) as (keyof Place)[]).flatMap((key) => {
    const value = place[key] ?? [];
    const written = value === true ? "1" : [value].flat().join(".");
    return written === "" ? [] : [[key, written]];
  });
  return String(new URLSearchParams(pairs));
}

/** The part of a place that names a project, as text that can be compared; "" if there is none. */
export function sourceOf(place: Place): string {
  const key = SOURCES.find((source) => place[source]);
  return key ? writePlace({ [key]: place[key] }) : "";
}
