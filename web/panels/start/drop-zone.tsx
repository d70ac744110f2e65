import type { JSX } from "preact";
import { takeFiles } from "../../state/begin.ts";
import { examples } from "../../state/project/open.ts";
import { FileButton } from "../../ui/files.tsx";
import { Icon } from "../../ui/icon.tsx";

/** The whole window takes drops; this says so, and offers the pickers. */
export function DropZone({ title, formats }: { title: string; formats: string }): JSX.Element {
  return (
    <div class="drop">
      <Icon name="upload" />
      <h2>{title}</h2>
      <p>{formats}</p>
      <div class="buttons">
        <FileButton name="files" class="button primary" onFiles={takeFiles}>
          Choose files
        </FileButton>
        <FileButton name="folder" folder onFiles={takeFiles}>
          Choose a folder
        </FileButton>
      </div>
      <p class="private">
        <Icon name="lock" /> Your files never leave this computer.
      </p>
    </div>
  );
}

export function Examples({ kind }: { kind: "topics" | "network" }): JSX.Element | null {
  const offered = examples.filter((example) => example.kind === kind);
  if (offered.length === 0) return null;
  return (
    <section>
      <h2 class="eyebrow">Or open an example, already learned</h2>
      <div class="cards">
        {offered.map(({ id, name, about }) => (
          <a key={id} class="card example" href={`#example=${id}`}>
            <b>{name}</b>
            <span>{about}</span>
          </a>
        ))}
      </div>
    </section>
  );
}
