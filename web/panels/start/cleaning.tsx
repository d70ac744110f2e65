import type { JSX } from "preact";
import { CLEANINGS, type Cleaning } from "../../../shared/read-options.ts";
import type { Found } from "../../../shared/reading.ts";
import { plural } from "../../base/wording.ts";
import type { Draft } from "../../state/check/draft.ts";
import { reread } from "../../state/check/draft-edits.ts";
import { Checkbox } from "../../ui/fields.tsx";

const KINDS = [...(Object.keys(CLEANINGS) as Cleaning[]), "copies" as const];

function Row({ found: { kind, on, texts, example } }: { found: Found }): JSX.Element {
  const change = (checked: boolean): void =>
    void reread(
      kind === "copies" ? { dropCopies: checked } : { [CLEANINGS[kind].option]: !checked },
    );
  return (
    <li>
      <Checkbox checked={on} onChange={change}>
        {kind === "copies" ? "Leave out copies of earlier texts" : CLEANINGS[kind].does}
      </Checkbox>
      <small>{plural(texts, "text")}</small>
      <samp dir="auto" title={example}>
        {example}
      </samp>
    </li>
  );
}

/** What cleaning found in these texts, with a switch for each kind. */
export function CleaningList({ draft: { reading, readOptions } }: { draft: Draft }): JSX.Element {
  const rows = KINDS.flatMap((kind): Found[] => {
    const found = reading.cleaning?.find((other) => other.kind === kind);
    // A switch that was turned stays, to be turned back.
    const turned = readOptions[kind === "copies" ? "dropCopies" : CLEANINGS[kind].option];
    const on = turned === (kind === "copies");
    return found || turned ? [{ texts: 0, example: "", ...found, kind, on }] : [];
  });
  return (
    <section class="cleaning" aria-label="Cleaning">
      <h3>Cleaning</h3>
      <small>
        {rows.length > 0
          ? "This changes only which words are counted. You will read the texts as they were written."
          : "No markup, addresses, footers, placeholders or copies were found."}
      </small>
      {rows.length > 0 && (
        <ul>
          {rows.map((found) => (
            <Row key={found.kind} found={found} />
          ))}
        </ul>
      )}
    </section>
  );
}
