import type { JSX } from "preact";
import { edit } from "../../state/library.ts";
import { Text } from "../../ui/fields.tsx";

export function ProjectName({ name }: { name: string }): JSX.Element {
  return (
    <>
      <h1 class="offstage">{name}</h1>
      <Text
        class="name"
        label="Project name"
        value={name}
        onCommit={(typed) => typed && typed !== name && edit({ name: typed })}
      />
    </>
  );
}
