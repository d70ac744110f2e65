import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Category, covers } from "../../../shared/changes.ts";
import { isInputError } from "../../../shared/errors.ts";
import { hasCounts } from "../../../shared/project.ts";
import { sameName } from "../../editing/annotate.ts";
import { codebookOf, codebookText, parseCodebook, revisionTo } from "../../editing/codebook.ts";
import { download } from "../../exports/download.ts";
import { seedNotices } from "../../jobs/seeds.ts";
import {
  importCodebook,
  offerAsGuides,
  revise,
  setTyped,
  typed,
  writtenText,
} from "../../state/project/codebook.ts";
import { Checkbox } from "../../ui/fields.tsx";
import { FileButton } from "../../ui/files.tsx";
import { Note } from "../../ui/parts.tsx";
import type { Whole } from "../explore/rows.tsx";

const EXAMPLE = "Health: doctor, hospital, patients\nFarming: crop, wheat, livestock";

/** The categories, or what is wrong with the text. */
function read(text: string): Category[] | string {
  try {
    return text.trim() ? parseCodebook(text) : [];
  } catch (error) {
    if (isInputError(error)) return error.message.replace(/^line/, "Line");
    throw error;
  }
}

export function Codebook({ topics, project }: Whole): JSX.Element {
  const [tried, setTried] = useState<string | null>(null);
  const text = writtenText();
  const categories = read(text);
  const sound = typeof categories !== "string";
  const [ticked, setTicked] = useState<boolean | null>(null);
  const seeded = sound && categories.some(({ seeds }) => seeds.length > 0);
  const cover = seeded && (ticked ?? covers(project.log));
  const regather = seeded && cover !== covers(project.log);
  const revision = sound ? revisionTo(topics, categories, typed.value?.shown, regather) : null;
  const same = revision && Object.values(revision).every((list) => list.length === 0);
  const notices =
    sound && hasCounts(project) ? seedNotices(project, categories, project.choice.dropped) : [];
  const apply = async (): Promise<void> => {
    setTried(text);
    const seeding = revision?.codebook.some(({ seeds }) => seeds.length > 0);
    if (!revision || !(await revise({ ...revision, cover: cover && seeding }))) return;
    setTicked(null);
    if (typed.value?.text === text) setTyped(null);
  };
  const idle = (project.coding?.codes ?? []).filter(
    (code) =>
      sound && code.seeds.length > 0 && !categories.some(({ name }) => sameName(name, code.name)),
  );
  const save = (): void =>
    download(new Blob([codebookText(codebookOf(topics, true))]), `${project.name} codebook`, "txt");
  return (
    <section class="codebook">
      <h2>Codebook</h2>
      <p class="muted">
        Have categories in mind? Write one a line, with a few words that are sure signs of it. Each
        becomes a theme of your own and gathers the topics that plainly fit it, with a new topic if
        none does. It is also a code, counted under Codes.
      </p>
      <textarea
        aria-label="Codebook"
        rows={Math.min(12, Math.max(3, text.split("\n").length + 1))}
        spellcheck={false}
        placeholder={EXAMPLE}
        value={text}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Checkbox checked={cover} disabled={!seeded} onChange={setTicked}>
        Every document belongs to one of these
      </Checkbox>
      <div aria-live="polite">
        {!sound && tried === text && <Note warning>{categories}</Note>}
        {notices.length > 0 && (
          <Note>
            {notices.map((notice) => (
              <p key={notice}>{notice}</p>
            ))}
          </Note>
        )}
      </div>
      <div class="buttons">
        <button type="button" class="button primary" disabled={Boolean(same)} onClick={apply}>
          Apply
        </button>
        {idle.length > 0 && (
          <button type="button" class="button" onClick={() => offerAsGuides(idle)}>
            Add {idle.length > 1 ? `the ${idle.length} codes` : `the code ${idle[0].name}`}
          </button>
        )}
        <FileButton name="codebook" onFiles={importCodebook}>
          Import…
        </FileButton>
        {topics.hasOwn && (
          <button type="button" class="button" onClick={save}>
            Export codebook
          </button>
        )}
        {typed.value !== null && !same && (
          <button type="button" class="button quiet" onClick={() => setTyped(null)}>
            Discard changes
          </button>
        )}
      </div>
    </section>
  );
}
