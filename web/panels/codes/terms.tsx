import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Code } from "../../../shared/codes.ts";
import { formatCount, plural } from "../../base/wording.ts";
import { isExclusion } from "../../codes/terms.ts";
import { cellsOf } from "../../editing/codebook.ts";
import type { Preview } from "../../jobs/coder.ts";
import { writeLines } from "../../state/codes/editing.ts";
import { Icon } from "../../ui/icon.tsx";
import { Hint } from "../../ui/popover.tsx";

interface Props {
  code: Code;
  terms?: Preview["terms"];
  offers: Preview["offers"];
  /** What is being tried, and is not yet among its words. */
  typed: string;
  onType(text: string): void;
}

/** A code's words, a field to try more in, and the words that are offered. */
export function Terms({ code: { name, seeds }, terms, offers, typed, onType }: Props): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (seeds.length === 0) field.current?.focus();
  }, []);
  const add = (words: string[]): void => {
    const fresh = [...new Set(words)].filter((word) => !seeds.includes(word));
    const label = `Add ${fresh.join(", ")} to ${name}`;
    if (fresh.length === 0 || writeLines(label, [{ name, seeds: [...seeds, ...fresh] }]))
      onType("");
  };
  const remove = (seed: string): void =>
    void writeLines(`Take ${seed} out of ${name}`, [
      { name, seeds: seeds.filter((one) => one !== seed) },
    ]);
  const look = (word: string): void => {
    onType(typed === word ? "" : word);
    field.current?.focus({ preventScroll: true });
  };
  const absent = seeds.filter(
    (seed) => !isExclusion(seed) && terms?.find(({ term }) => term === seed)?.documents === 0,
  );
  return (
    <div class="terms">
      <ul aria-label="Its words">
        {seeds.map((seed) => {
          const found = terms?.find(({ term }) => term === seed);
          const kind = isExclusion(seed) ? " exclusion" : found?.documents === 0 ? " absent" : "";
          return (
            <li key={seed} class={`term${kind}`}>
              <button
                type="button"
                title={found && (found.forms.slice(0, 20).join(", ") || "No document has it")}
                onClick={() => look(seed)}
              >
                {seed} {found && <small>{formatCount(found.documents)}</small>}
              </button>
              <button type="button" aria-label={`Take out ${seed}`} onClick={() => remove(seed)}>
                <Icon name="close" />
              </button>
            </li>
          );
        })}
      </ul>
      {absent.length > 0 && (
        <small>
          No document has {absent.map((seed) => `“${seed}”`).join(" or ")}.{" "}
          {absent.some((seed) => /\s/.test(seed))
            ? "Several words are sought as one phrase, side by side and in that order. AND, OR and NEAR have no special meaning."
            : "Check the spelling, or end it with * to take any ending."}
        </small>
      )}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          add(cellsOf(typed));
        }}
      >
        <input
          ref={field}
          type="text"
          aria-label="Add a word or a phrase"
          placeholder="Add a word or a phrase"
          spellcheck={false}
          value={typed}
          onInput={(event) => onType(event.currentTarget.value)}
          onKeyDown={({ key }) => key === "Escape" && onType("")}
        />
        <button type="submit" class="button" disabled={!typed.trim()}>
          Add
        </button>
        <Hint about="a code's words">
          A word is found in any form: <b>delay</b> finds delays and delayed. A phrase is found
          whole, and so is a number. <b>tax*</b> takes any ending. A minus excludes: <b>-taxi</b>{" "}
          stops that word from counting for tax*, and a word that is unlike the others rules out
          every document that has it.
        </Hint>
      </form>
      {offers.length > 0 && (
        <ul aria-label="Offered words">
          <li class="eyebrow">Perhaps also</li>
          {offers.map(({ word, adds }) => (
            <li key={word} class="term offer">
              <button
                type="button"
                title={`Read the ${plural(adds.length, "document")} that it would add`}
                onClick={() => look(word)}
              >
                {word} <small>+{formatCount(adds.length)}</small>
              </button>
              <button type="button" aria-label={`Add ${word}`} onClick={() => add([word])}>
                <Icon name="plus" />
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
