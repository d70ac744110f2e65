import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { describeBytes } from "../../../shared/estimate.ts";
import type { Exploration } from "../../../shared/project.ts";
import { download } from "../../exports/download.ts";
import { copyWithout } from "../../jobs/measure.ts";
import { encodeLink } from "../../saved/link.ts";
import type { Saved } from "../../saved/schema.ts";
import type { Part } from "../../saved/withhold.ts";
import { saveFile } from "../../state/library.ts";
import { attempt, confirmThat, report } from "../../state/messages.ts";
import { pageTemplate } from "../../state/packaging.ts";
import { writePlace } from "../../state/place.ts";
import { viewOnly } from "../../state/url.ts";
import { clerk, gauge } from "../../state/workers.ts";
import { Checkbox } from "../../ui/fields.tsx";
import { Dialog } from "../../ui/parts.tsx";

function partsOf(saved: Saved): [Part, string][] {
  if (saved.kind === "network") return saved.training ? [["documents", "The images"]] : [];
  const corpus = saved.fit && saved.corpus;
  if (!corpus) return [];
  const parts: [Part, string | false][] = [
    ["documents", "Each document's topics"],
    ["titles", "Titles and ids"],
    [
      "metadata",
      corpus.metadata.length > 0 &&
        `Metadata: ${corpus.metadata.map(({ name }) => name).join(", ")}`,
    ],
    [
      "texts",
      corpus.texts
        ? "Full texts, and their word counts"
        : corpus.counts.words > 0 && "Each document's word counts",
    ],
  ];
  return parts.filter((part): part is [Part, string] => part[1] !== false);
}

/** The view and selection, less what would give away a part that is left out. */
function placeWithout(without: readonly Part[]): string {
  return writePlace({
    ...viewOnly(),
    step: null,
    pasted: null,
    ...(without.includes("documents") && { doc: null }),
    ...(without.length > 0 && { by: null, group: null }),
  });
}

function Link({ project }: { project: Exploration }): JSX.Element {
  const [url, setUrl] = useState("");
  useEffect(() => {
    const place = placeWithout(["documents"]);
    encodeLink(project, viewOnly().themes).then(
      (model) => setUrl(`${location.href.split(/[?#]/)[0]}#model=${model}${place && `&${place}`}`),
      report,
    );
  }, [project]);
  const [copied, setCopied] = useState(false);
  const local =
    !/^https?:$/.test(location.protocol) || /^(localhost|127\.|\[::1\])/.test(location.hostname);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(url);
    setCopied(true);
  };
  return (
    <section>
      <h3>Or a link</h3>
      <p class="muted">
        The tree, the names, the shares and each topic's top words, held in the link itself (
        {describeBytes(url.length)}), so that no server sees them.
        {local && " This copy of Espalier is on your computer, so the link opens only here."}
      </p>
      <div class="buttons">
        <input
          type="text"
          class="grow"
          readOnly
          aria-label="Link"
          value={url}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" class="button" onClick={() => copy().catch(() => setCopied(false))}>
          {copied ? "Copied" : "Copy link"}
        </button>
      </div>
    </section>
  );
}

function Share({ saved, onClose }: { saved: Saved; onClose(): void }): JSX.Element {
  const [without, setWithout] = useState<Part[]>([]);
  const savePage = async (): Promise<void> => {
    onClose();
    const page = await attempt("Making the page", async (hooks) =>
      clerk.run("page", {
        template: await pageTemplate(),
        saved: await copyWithout(gauge(hooks), saved, without),
        place: placeWithout(without),
      }),
    );
    if (!page) return;
    download(page, saved.name, "html");
    confirmThat(`Saved one page of ${describeBytes(page.size)}.`);
  };
  const saveData = async (): Promise<void> => {
    onClose();
    const copy = await attempt("Saving", (hooks) => copyWithout(gauge(hooks), saved, without));
    if (copy) await saveFile(copy);
  };
  return (
    <Dialog title="Share" onClose={onClose}>
      <section>
        <h3>One file that opens offline</h3>
        <p class="muted">
          It opens by double click in any browser, on the view you see now. It always holds{" "}
          {saved.kind === "topics"
            ? "the model with its words and overall shares, and your names and notes"
            : "the network"}
          . Whatever you untick is not in the file at all.
        </p>
        {partsOf(saved).map(([part, label]) => {
          const barred = part !== "documents" && without.includes("documents");
          return (
            <Checkbox
              key={part}
              checked={!without.includes(part) && !barred}
              disabled={barred}
              onChange={(on) =>
                setWithout(on ? without.filter((other) => other !== part) : [...without, part])
              }
            >
              {label}
            </Checkbox>
          );
        })}
        <div class="buttons">
          <button type="button" class="button primary" onClick={savePage}>
            Save as a web page
          </button>
          <button type="button" class="button" onClick={saveData}>
            Save as .espalier
          </button>
        </div>
      </section>
      {saved.kind === "topics" && <Link project={saved} />}
    </Dialog>
  );
}

export function ShareButton({ saved }: { saved: Saved }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button primary" onClick={() => setOpen(true)}>
        Share
      </button>
      {open && <Share saved={saved} onClose={() => setOpen(false)} />}
    </>
  );
}
