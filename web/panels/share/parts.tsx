import type { JSX } from "preact";
import type { Saved } from "../../saved/schema.ts";
import { type Part, sentParts } from "../../saved/withhold.ts";
import { chooseSending, sending } from "../../state/storage/sending.ts";
import { Checkbox } from "../../ui/fields.tsx";
import { WordsLeft } from "./words-left.tsx";

function partsOf(saved: Saved): [Part, string][] {
  if (saved.kind === "network") return saved.training ? [["documents", "The images"]] : [];
  const corpus = saved.fit && saved.corpus;
  const codes = saved.fit && saved.coding?.codes;
  const noted = Object.values(saved.annotations).some(({ note }) => note);
  const seeded = [...(saved.mine?.themes ?? []), ...(codes ?? [])].some(
    ({ seeds }) => seeds.length > 0,
  );
  const introduced = saved.fit && saved.introduction;
  const written = [
    introduced && "introduction",
    "notes",
    seeded && "seed words",
    saved.report && "written findings",
  ].flatMap((one) => one || []);
  const parts: [Part, string | false | null | undefined][] = [
    ["documents", corpus && `Each document's topics${codes?.length ? " and codes" : ""}`],
    ["titles", corpus && "Titles and ids"],
    [
      "metadata",
      Boolean(corpus?.metadata.length) &&
        `Metadata: ${corpus?.metadata.map(({ name }) => name).join(", ")}`,
    ],
    [
      "texts",
      corpus?.texts
        ? "Full texts, their word counts, and your stop words"
        : Boolean(corpus?.counts.words) && "Each document's word counts",
    ],
    [
      "notes",
      (noted || seeded || introduced || saved.report) &&
        `Your ${new Intl.ListFormat("en-GB").format(written)}`,
    ],
  ];
  return parts.filter((part): part is [Part, string] => Boolean(part[1]));
}

/** What to leave out, of a shared file and of a report alike. */
export function PartChoices({ saved }: { saved: Saved }): JSX.Element {
  const { without } = sending.value;
  const sent = sentParts(without);
  return (
    <>
      {partsOf(saved).map(([part, label]) => (
        <Checkbox
          key={part}
          checked={sent[part]}
          disabled={!sent[part] && !sentParts(without.filter((other) => other !== part))[part]}
          onChange={(on) =>
            chooseSending({
              without: on ? without.filter((other) => other !== part) : [...without, part],
            })
          }
        >
          {label}
        </Checkbox>
      ))}
      {saved.kind === "topics" && saved.fit && saved.log.length > 0 && (
        <p class="muted">
          {without.length === 0
            ? "The record of what was done goes too, with the names of your files but not their paths. Untick anything to leave it out."
            : "The record of what was done, and so the commands that repeat it, are left out."}
        </p>
      )}
      {saved.kind === "topics" && saved.fit && !sent.texts && <WordsLeft project={saved} />}
    </>
  );
}
