import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isInputError } from "../../../shared/errors.ts";
import type { Project } from "../../../shared/project.ts";
import { categoriesOf } from "../../codes/coding.ts";
import { sameName } from "../../editing/annotate.ts";
import { codebookText, parseCodebook } from "../../editing/codebook.ts";
import { navigate } from "../../state/address/url.ts";
import { codingOf, showCode, writeCodebook, writeLines } from "../../state/codes/editing.ts";
import { adoptCodes, importCodes } from "../../state/codes/files.ts";
import { attempt, report } from "../../state/messages.ts";
import { offerAsGuides } from "../../state/project/codebook.ts";
import { entries, load } from "../../state/storage/library.ts";
import { FileButton } from "../../ui/files.tsx";
import { Dialog, Note } from "../../ui/parts.tsx";
import { Popover } from "../../ui/popover.tsx";
import { Entry } from "../steer/entry.tsx";
import { steerable } from "../steer/topic-steering.tsx";

const EXAMPLE = "Delays: delay, late, missed connection\nTaxes: tax*, -taxi";

function TextDialog({ project, onClose }: { project: Project; onClose(): void }): JSX.Element {
  const [text, setText] = useState(codebookText(categoriesOf(codingOf(project))));
  const [fault, setFault] = useState<string | null>(null);
  const apply = (): void => {
    try {
      if (writeCodebook("Rewrite the codebook", text.trim() ? parseCodebook(text) : [])) onClose();
    } catch (error) {
      if (!isInputError(error)) throw error;
      setFault(error.message.replace(/^line/, "Line"));
    }
  };
  return (
    <Dialog title="The codebook as text" onClose={onClose}>
      <p class="muted">One code a line: its name, a colon, and its words.</p>
      <textarea
        class="codebook-text"
        aria-label="Codebook"
        rows={12}
        spellcheck={false}
        placeholder={EXAMPLE}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div aria-live="polite">{fault && <Note warning>{fault}</Note>}</div>
      <div class="buttons end">
        <button type="button" class="button primary" onClick={apply}>
          Apply
        </button>
      </div>
    </Dialog>
  );
}

/** The ways to add to the codebook. */
export function CodebookTools({ project }: { project: Project }): JSX.Element {
  const [asText, setAsText] = useState(false);
  const { codes } = codingOf(project);
  const add = async (text: string): Promise<boolean> => {
    try {
      const [line] = text.includes(":") ? parseCodebook(text) : [{ name: text, seeds: [] }];
      const known = codes.find(({ name }) => sameName(name, line.name));
      const seeds = [...new Set([...(known?.seeds ?? []), ...line.seeds])];
      const name = known?.name ?? line.name;
      if (
        String(seeds) !== String(known?.seeds) &&
        !writeLines(`Add the code ${name}`, [{ name, seeds }])
      )
        return false;
      showCode(name);
      return true;
    } catch (error) {
      report(error);
      return false;
    }
  };
  const coded = entries.value.filter(
    ({ id, edits }) => id !== project.id && edits.coding?.codes.length,
  );
  const guide = (): void => {
    offerAsGuides(codes);
    navigate({ view: "steer" });
  };
  return (
    <div class="tools">
      <Entry label="Name a new code" action="Add" onEnter={add} />
      <div class="buttons">
        <FileButton class="button small" name="codes" onFiles={importCodes}>
          Import…
        </FileButton>
        <button type="button" class="button small" onClick={() => setAsText(true)}>
          As text…
        </button>
        {coded.length > 0 && (
          <Popover class="button small" face="From a project…" menu>
            {coded.map(({ id, edits }) => (
              <button
                key={id}
                type="button"
                onClick={() => attempt("Reading", async () => adoptCodes(await load(id)))}
              >
                {edits.name}
              </button>
            ))}
          </Popover>
        )}
        {codes.length > 0 && steerable(project) && (
          <button type="button" class="button small" onClick={guide}>
            Guide the topics…
          </button>
        )}
      </div>
      {asText && <TextDialog project={project} onClose={() => setAsText(false)} />}
    </div>
  );
}
