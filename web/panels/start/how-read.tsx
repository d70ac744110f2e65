import type { JSX } from "preact";
import { plural } from "../../../shared/limits.ts";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import type { Guess } from "../../../shared/reading.ts";
import { type Draft, readFiles, reread } from "../../state/draft.ts";
import { Checkbox, Field, Select, Text } from "../../ui/fields.tsx";
import { FileButton } from "../../ui/files.tsx";
import { CleaningList } from "./cleaning.tsx";

/** A guess of which several may be ticked, but not none. */
function Several({ guess: { option, choices, several = [], why } }: { guess: Guess }): JSX.Element {
  const tick = (value: string, checked: boolean): void => {
    const ticked = choices.filter((one) =>
      one.value === value ? checked : several.includes(one.value),
    );
    reread({ [option]: ticked.map((one) => one.value).join() });
  };
  return (
    <fieldset class="several">
      <legend>{READ_OPTIONS[option].label}</legend>
      <div>
        {choices.map(({ value, label }) => (
          <Checkbox
            key={value}
            checked={several.includes(value)}
            disabled={several.length === 1 && several[0] === value}
            onChange={(checked) => tick(value, checked)}
          >
            {label}
          </Checkbox>
        ))}
      </div>
      <small>{why}</small>
    </fieldset>
  );
}

/** Every guess about the files, each of which can be changed. */
export function HowRead({ draft }: { draft: Draft }): JSX.Element {
  const { reading, readOptions, sources } = draft;
  const { files, guesses, tokenizing } = reading;
  const listed =
    files.length > 5 ? files.filter(({ role }) => role !== "texts").slice(0, 5) : files;
  const texts = files.filter(({ role }) => role === "texts").length;
  return (
    <>
      <ul class="files">
        {files.length > 5 && texts > 0 && (
          <li>
            <b>{plural(texts, "file")}</b> texts
          </li>
        )}
        {listed.map(({ name, role }) => (
          <li key={name}>
            <b>{name}</b> {role}
          </li>
        ))}
        <li class="plain">
          <FileButton
            name="more"
            class="button quiet small"
            onFiles={(more) => readFiles([...sources, ...more], readOptions, draft)}
          >
            Add files…
          </FileButton>
        </li>
      </ul>
      {guesses.map((guess) => guess.several && <Several key={guess.option} guess={guess} />)}
      <div class="fields">
        {guesses
          .filter((guess) => !guess.several)
          .map(({ option, value, choices, why }) => (
            <Field key={option} label={READ_OPTIONS[option].label} help={why}>
              {(id) => (
                <Select
                  id={id}
                  value={value}
                  choices={choices}
                  onChange={(chosen) =>
                    reread({ [option]: chosen, ...(option === "language" && { stopWords: null }) })
                  }
                />
              )}
            </Field>
          ))}
        {tokenizing && (
          <Field label={READ_OPTIONS.passages.label} help={READ_OPTIONS.passages.help}>
            {(id) => (
              <Text
                id={id}
                value={String(readOptions.passages ?? "")}
                placeholder="Whole texts"
                onCommit={(typed) => reread({ passages: typed || null })}
              />
            )}
          </Field>
        )}
        {reading.format === "wide-table" && (
          <Field
            label={READ_OPTIONS.metadataColumns.label}
            help={READ_OPTIONS.metadataColumns.help}
          >
            {(id) => (
              <Text
                id={id}
                value={readOptions.metadataColumns ?? ""}
                placeholder="Those that are not numbers"
                onCommit={(typed) => reread({ metadataColumns: typed || null })}
              />
            )}
          </Field>
        )}
      </div>
      {(tokenizing ? (["phrases", "groupForms"] as const) : (["presence"] as const)).map(
        (option) => (
          <Checkbox
            key={option}
            checked={readOptions[option]}
            onChange={(checked) => reread({ [option]: checked })}
          >
            {READ_OPTIONS[option].help}
          </Checkbox>
        ),
      )}
      {tokenizing && (
        <details class="inner">
          <summary>Edit the stop list ({plural(tokenizing.stopWords.length, "word")})</summary>
          <Text
            label="Stop words"
            rows={6}
            value={tokenizing.stopWords.join(" ")}
            onCommit={(stopWords) =>
              reread({
                stopWords,
                secondLanguage: tokenizing.others?.[0].language ?? readOptions.secondLanguage,
              })
            }
          />
        </details>
      )}
      {tokenizing && <CleaningList draft={draft} />}
    </>
  );
}
