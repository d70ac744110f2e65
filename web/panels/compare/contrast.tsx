import type { JSX } from "preact";
import { contrastOf, sizeOf } from "../../analysis/contrast.ts";
import { effectsOf } from "../../analysis/effects.ts";
import type { Study } from "../../analysis/study.ts";
import { contrastRows, effectRows } from "../../exports/analyses.ts";
import { contrastFigure, effectsFigure } from "../../figures/differences.ts";
import { navigate, place } from "../../state/address/url.ts";
import { Select } from "../../ui/fields.tsx";
import { Note } from "../../ui/parts.tsx";
import { Switch } from "../../ui/switch.tsx";
import { choicesIn, Held, heldIn, Sides, sidesOf } from "./choices.tsx";
import { Estimates } from "./estimates.tsx";
import { useLastComparison } from "./last.ts";
import { Ranked, useAnswer } from "./shown.tsx";

interface Props {
  study: Study;
}

const shownIn = ({ subjects }: Study): number => subjects.filter(({ hidden }) => !hidden).length;

function Two({ study }: Props): JSX.Element {
  const wish = { ...sidesOf(study.by, choicesIn(study)), adjust: heldIn(study).join() };
  const found = useAnswer(() => contrastOf(study, wish), [study, ...Object.values(wish)]);
  useLastComparison(study, typeof found !== "string" && "contrast", wish);
  if (typeof found === "string") return <Note warning>{found}</Note>;
  return (
    <Ranked
      figure={(most) => contrastFigure(study, found, most)}
      count={shownIn(study)}
      rows={() => contrastRows(study, found)}
    >
      <Estimates
        study={study}
        estimates={found.differences}
        size={sizeOf(found)}
        adjusted={found.adjusted}
      />
    </Ranked>
  );
}

function Each({ study, reference }: Props & { reference?: string }): JSX.Element {
  const adjust = heldIn(study).join();
  const found = useAnswer(
    () => effectsOf(study, { adjust, reference }),
    [study, adjust, reference],
  );
  useLastComparison(study, typeof found !== "string" && "effects", { adjust, versus: reference });
  if (typeof found === "string") return <Note warning>{found}</Note>;
  return (
    <Ranked
      figure={(most) => effectsFigure(study, found, most)}
      count={shownIn(study) * found.terms.length}
      rows={() => effectRows(study, found)}
    >
      <Estimates study={study} estimates={found.effects} size={found} adjusted={found.adjusted} />
    </Ranked>
  );
}

/** Which subjects differ, and by how much: between two sides, among all the values, or along a scale. */
export function Differs({ study }: Props): JSX.Element {
  const [{ by }, { show, versus }] = [study, place.value];
  const labels = choicesIn(study).map(({ group }) => by.labels[group]);
  const each = show === "effects" && labels.length > 2;
  const reference = by.positions ? undefined : (labels.find((one) => one === versus) ?? labels[0]);
  return (
    <>
      <div class="sides">
        {labels.length > 2 && (
          <Switch
            label="Compare"
            value={each ? "effects" : "two"}
            choices={{ two: "Two sides", effects: by.positions ? "Slope" : "Each value" }}
            onChange={(next) => navigate({ show: next, group: null, versus: null })}
          />
        )}
        {!each && <Sides study={study} />}
        {each && reference !== undefined && (
          <>
            <small>against</small>
            <Select
              label="Reference"
              value={reference}
              choices={labels}
              onChange={(one) => navigate({ versus: one })}
            />
          </>
        )}
      </div>
      <Held study={study} />
      {each ? <Each study={study} reference={reference} /> : <Two study={study} />}
    </>
  );
}
