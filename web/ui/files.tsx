import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";

export type Dropped = { name: string; blob: Blob }[];

async function walk(entry: FileSystemEntry): Promise<Dropped> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ name: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Dropped[] = [];
  // A folder hands out its entries a hundred at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return found.flat();
    found.push(...(await Promise.all(some.filter(({ name }) => !name.startsWith(".")).map(walk))));
  }
}

/** The files of a drop, with folders opened. Call it within the event. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Dropped> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter(
    (entry) => entry !== null,
  );
  if (entries.some((entry) => entry.isDirectory))
    return Promise.all(entries.map(walk)).then(
      (found) => found.flat(),
      () => {
        // Chromium refuses this to a page that was opened from a file.
        throw new Error(
          "This browser does not let this page open a dropped folder. Press “Choose a folder”, or drop the files themselves.",
        );
      },
    );
  return Array.from(files, (blob) => ({ name: blob.name, blob }));
}

interface Props {
  class?: string;
  folder?: boolean;
  /** Names the input for those who drive the page by script. */
  name: string;
  onFiles(files: Dropped): void;
  children: ComponentChildren;
}

export function FileButton({ folder, name, onFiles, children, ...rest }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const chosen = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = Array.from(currentTarget.files ?? [], (blob) => ({
      name: blob.webkitRelativePath || blob.name,
      blob,
    }));
    currentTarget.value = "";
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <button type="button" class={rest.class ?? "button"} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        name={name}
        multiple
        hidden
        onChange={chosen}
        {...(folder && { webkitdirectory: true })}
      />
    </>
  );
}
