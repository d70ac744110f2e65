import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import type { Guess, Role } from "../../../shared/reading.ts";
import { plural } from "../../base/wording.ts";
import type { Draft } from "../../state/check/draft.ts";
import { addFiles, removeFile, reread, retype } from "../../state/check/draft-edits.ts";
import { editStopList, setLanguage } from "../../state/check/stop-words.ts";
import { Checkbox, Field, Select, Text } from "../../ui/fields.tsx";
import { FileButton } from "../../ui/files.tsx";
import { Icon } from "../../ui/icon.tsx";
import { TypedOption } from "../option-fields.tsx";
import { CleaningList } from "./cleaning.tsx";

/** A guess of which several may be ticked. Of columns, one at least must be. */
function Several({ guess, draft }: { guess: Guess; draft: Draft }): JSX.Element {
  const { option, choices, why } = guess;
  const asked = !draft.settled && draft.readOptions[option];
  const several = asked
    ? choices.map(({ value }) => value).filter((value) => `,${asked},`.includes(`,${value},`))
    : (guess.several ?? []);
  // Columns that are named outright are joined, unless the reader is told otherwise.
  const apart =
    option === "textColumn" &&
    draft.reading.guesses.some((other) => other.option === "questions" && other.value === "apart");
  const tick = (value: string, checked: boolean): void => {
    const ticked = choices.filter((one) =>
      one.value === value ? checked : several.includes(one.value),
    );
    const questions = apart && { questions: ticked.length > 1 ? "apart" : null };
    reread({ [option]: ticked.map((one) => one.value).join() || null, ...questions });
  };
  return (
    <fieldset class="several">
      <legend>{READ_OPTIONS[option].label}</legend>
      <div>
        {choices.map(({ value, label }) => (
          <Checkbox
            key={value}
            checked={several.includes(value)}
            disabled={option !== "withoutSpeakers" && several.length === 1 && several[0] === value}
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

/** So many files of one role are listed before they are folded away. */
const LISTED = 5;
/** And so many when they are unfolded. */
const MOST_LISTED = 300;

function Files({ draft: { reading, sources } }: { draft: Draft }): JSX.Element {
  const [unfolded, setUnfolded] = useState<Role | null>(null);
  const { files } = reading;
  const withRole = (wanted: Role | null) => files.filter(({ role }) => role === wanted);
  const folded = [...new Set(files.map(({ role }) => role))].filter(
    (role) => withRole(role).length > LISTED,
  );
  const listed = files.filter(({ role }) => !folded.includes(role));
  const given = new Set(sources.map(({ name }) => name));
  const named = new Set(files.map(({ name }) => name));
  // An archive is listed as its members, but can be taken out only whole.
  const archives = sources.length > 1 ? [...given].filter((name) => !named.has(name)) : [];
  const chip = ({ name, role }: { name: string; role: string }): JSX.Element => (
    <li key={name}>
      <b>{name}</b> {role}
      {given.size > 1 && given.has(name) && (
        <button type="button" aria-label={`Remove ${name}`} onClick={() => removeFile(name)}>
          <Icon name="close" />
        </button>
      )}
    </li>
  );
  return (
    <ul class="files">
      {archives.slice(0, MOST_LISTED).map((name) => chip({ name, role: "" }))}
      {listed.map(chip)}
      {folded.map((role) => (
        <li key={role}>
          <b>{plural(withRole(role).length, "file")}</b> {role}{" "}
          <button
            type="button"
            class="unfold"
            onClick={() => setUnfolded(unfolded === role ? null : role)}
          >
            {unfolded === role ? "Hide" : "List"}
          </button>
        </li>
      ))}
      {withRole(folded.find((role) => role === unfolded) ?? null)
        .slice(0, MOST_LISTED)
        .map(chip)}
      <li class="plain">
        <FileButton name="more" class="button quiet small" onFiles={addFiles}>
          Add files…
        </FileButton>
      </li>
    </ul>
  );
}

/** What makes a document matters more than how the file is laid out. */
const FIRST: Guess["option"][] = ["transcripts", "questions"];

/** Every guess about the files, each of which can be changed. */
export function HowRead({ draft }: { draft: Draft }): JSX.Element {
  const { reading, readOptions, settled } = draft;
  const { guesses, tokenizing } = reading;
  return (
    <>
      <Files draft={draft} />
      {guesses.map(
        (guess) => guess.several && <Several key={guess.option} guess={guess} draft={draft} />,
      )}
      <div class="fields">
        {guesses
          .filter((guess) => !guess.several && guess.choices.length > 1)
          .sort((a, b) => +FIRST.includes(b.option) - +FIRST.includes(a.option))
          .map(({ option, value, choices, why }) => (
            <Field key={option} label={READ_OPTIONS[option].label} help={why}>
              {(id) => (
                <Select
                  id={id}
                  value={String((!settled && readOptions[option]) || value)}
                  choices={choices}
                  onChange={(chosen) =>
                    option === "language" ? setLanguage(chosen) : reread({ [option]: chosen })
                  }
                />
              )}
            </Field>
          ))}
        {tokenizing && (
          <TypedOption
            option={READ_OPTIONS.passages}
            value={String(readOptions.passages ?? "")}
            placeholder="Whole texts"
            onCommit={(typed) => retype("passages", typed)}
          />
        )}
        {reading.format === "wide-table" && (
          <TypedOption
            option={READ_OPTIONS.metadataColumns}
            value={readOptions.metadataColumns ?? ""}
            placeholder="Those that are not numbers"
            onCommit={(typed) => retype("metadataColumns", typed)}
          />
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
            value={readOptions.stopWords ?? tokenizing.stopWords.join(" ")}
            onCommit={(text) => editStopList(tokenizing, text)}
          />
        </details>
      )}
      {tokenizing && <CleaningList draft={draft} />}
    </>
  );
}
