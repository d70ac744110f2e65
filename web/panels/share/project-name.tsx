import type { JSX } from "preact";
import type { Saved } from "../../saved/schema.ts";
import { reading } from "../../state/address/screen.ts";
import { commit } from "../../state/project/history.ts";
import { Text } from "../../ui/fields.tsx";

export function ProjectName({ name }: { name: string }): JSX.Element {
  if (reading.value) return <h1 class="title">{name}</h1>;
  return (
    <>
      <h1 class="offstage">{name}</h1>
      <Text
        class="name"
        label="Project name"
        value={name}
        live
        onCommit={(typed) =>
          typed &&
          commit<Saved>("Rename the project", (open) => ({ ...open, name: typed }), {
            typing: true,
          })
        }
      />
    </>
  );
}
