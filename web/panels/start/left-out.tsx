import type { JSX } from "preact";
import type { Draft } from "../../state/check/draft.ts";
import { reread } from "../../state/check/draft-edits.ts";
import { Checkbox } from "../../ui/fields.tsx";

/** What the readers passed over, each with its way to take it in. */
export function LeftOutList({ draft: { reading, readOptions } }: { draft: Draft }): JSX.Element {
  const included = readOptions.include?.split(",") ?? [];
  const include = (code: string, checked: boolean): void => {
    const others = included.filter((other) => other !== code);
    reread({ include: (checked ? [...others, code] : others).join() || null });
  };
  return (
    <section class="card left-out" aria-label="Left out">
      <h2>Left out</h2>
      <ul>
        {reading.leftOut?.map(({ code, what, optional, taken, cure }) => (
          <li key={code} class={taken ? "taken" : undefined}>
            <span>{what.replace(/^the /, "The ")}</span>
            {optional && (
              <Checkbox
                checked={included.includes(code)}
                onChange={(checked) => include(code, checked)}
              >
                Take in
              </Checkbox>
            )}
            {cure && (
              <button
                type="button"
                class="button small"
                onClick={() => reread({ [cure.option]: cure.value })}
              >
                {cure.label ?? "Take in"}
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
