import type { JSX } from "preact";
import { splitWords } from "../../../shared/changes.ts";
import { steer } from "../../state/project/steering.ts";
import { Icon } from "../../ui/icon.tsx";
import type { Whole } from "../explore/rows.tsx";
import { Board } from "./board.tsx";
import { Codebook } from "./codebook.tsx";
import { Entry } from "./entry.tsx";
import { LearnAgain } from "./learn-again.tsx";
import { Log } from "./log.tsx";

function Dropped({ project: { choice } }: Whole): JSX.Element {
  const drop = (text: string): Promise<boolean> => steer({ drop: splitWords(text) });
  return (
    <section>
      <h2>Dropped words</h2>
      <p class="muted">Words that are only noise can be left out of every topic.</p>
      <div class="chips">
        {choice.dropped.map((word) => (
          <button
            key={word}
            type="button"
            class="chip"
            aria-label={`Take back ${word}`}
            onClick={() => steer({ restore: [word] })}
          >
            {word} <Icon name="close" />
          </button>
        ))}
      </div>
      <Entry label="Words to drop, with commas" action="Drop" onEnter={drop} />
    </section>
  );
}

/** The edits that are about the whole model. Those of one topic or word are in the inspector. */
export function SteerView(whole: Whole): JSX.Element {
  return (
    <div class="scroll padded steer">
      <Codebook {...whole} />
      <Board topics={whole.topics} />
      <Dropped {...whole} />
      <LearnAgain project={whole.project} />
      <Log {...whole} />
    </div>
  );
}
