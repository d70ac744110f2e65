import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { filterIn } from "../../../shared/filter-options.ts";
import type { Exploration } from "../../../shared/project.ts";
import type { Hooks } from "../../base/pace.ts";
import { download } from "../../exports/download.ts";
import { describeBytes } from "../../jobs/estimate.ts";
import { copyWithout } from "../../jobs/measure.ts";
import { decodeLink, encodeLink } from "../../saved/link.ts";
import type { Saved } from "../../saved/schema.ts";
import { PARTS, sentName, sentParts, withhold } from "../../saved/withhold.ts";
import { viewOnly } from "../../state/address/url.ts";
import { attempt, confirmThat, report } from "../../state/messages.ts";
import { pageTemplate } from "../../state/packaging.ts";
import { saveFile } from "../../state/storage/library.ts";
import { chooseSending, sending } from "../../state/storage/sending.ts";
import { fileWorker, measurer } from "../../state/workers.ts";
import { Dialog, Note } from "../../ui/parts.tsx";
import { TitleAndIntroduction } from "./introduction.tsx";
import { PartChoices } from "./parts.tsx";
import { sentPlace } from "./sent-place.ts";

function Link({ project }: { project: Exploration }): JSX.Element {
  const [url, setUrl] = useState("");
  const { without, names, title } = sending.value;
  const barred = sentParts(without).texts ? [] : names;
  useEffect(() => {
    const make = async (): Promise<string> => {
      const sent = barred.length > 0 ? withhold(project, ["texts"], [], barred) : project;
      const model = await encodeLink({ ...sent, name: title ?? sent.name }, viewOnly().themes);
      const place = sentPlace(await decodeLink(model), viewOnly(), PARTS);
      return `${location.href.split(/[?#]/)[0]}#model=${model}${place && `&${place}`}`;
    };
    make().then(setUrl, report);
  }, [project, title, barred.join()]);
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
        {describeBytes(url.length)}), so that no server sees them. It has no word that is used only
        once or twice.
        {filterIn(viewOnly()) && " Its figures are of all the documents: the filter is not in it."}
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
  const { without, names, title } = sending.value;
  const name = title ?? sentName(saved, sentParts(without));
  const copy = async (hooks: Hooks<number>): Promise<Saved> => {
    // An example that was edited meanwhile has a new id to remember the choices by.
    chooseSending({});
    return { ...(await copyWithout(measurer(hooks), saved, without, names)), name };
  };
  const savePage = async (): Promise<void> => {
    onClose();
    const page = await attempt("Making the page", async (hooks) => {
      const made = await copy(hooks);
      return fileWorker.run("page", {
        template: await pageTemplate(),
        saved: made,
        place: sentPlace(made, viewOnly(), without),
      });
    });
    if (!page) return;
    download(page, name, "html");
    confirmThat(`Saved one page of ${describeBytes(page.size)}.`);
  };
  const saveData = async (): Promise<void> => {
    onClose();
    const made = await attempt("Saving", copy);
    if (made) await saveFile(made);
  };
  return (
    <Dialog title="Share" onClose={onClose}>
      <section>
        <h3>One file that opens offline</h3>
        <p class="muted">
          It opens by double click in any browser, on the view you see now. It always holds the name
          “{name}”
          {saved.kind === "topics"
            ? ", the model with its words and overall shares, and the names of topics, themes and codes"
            : " and the network"}
          . Whatever you untick is not in the file at all.
          {!title &&
            name !== saved.name &&
            " The project is called after its file, so type a title to send one."}
        </p>
        {saved.kind === "topics" && saved.fit && (
          <TitleAndIntroduction project={saved} title={name} />
        )}
        <PartChoices saved={saved} />
        {filterIn(viewOnly()) && (
          <Note>
            The filter is only a view: every document goes. For only those that pass, use Export.
          </Note>
        )}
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
