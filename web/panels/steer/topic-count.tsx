import { sort } from "d3";
import type { JSX } from "preact";
import type { FitOptions } from "../../../shared/fit-options.ts";
import { plural } from "../../base/wording.ts";
import { aboutSoMany } from "../../jobs/again.ts";
import { Select } from "../../ui/fields.tsx";

/** Any other number can be typed among the advanced settings. */
const ROUND = [5, 10, 20, 30, 50, 100, 200];

interface Props {
  options: FitOptions;
  onChange(options: FitOptions): void;
}

/** The wish for about so many topics. */
export function TopicCount({ options, onChange }: Props): JSX.Element {
  const wanted = options.topics ?? options.units;
  const choices = sort(new Set([...ROUND, ...(wanted ? [wanted] : [])])).map((count) => ({
    value: String(count),
    label: `About ${plural(count, "topic")}`,
  }));
  return (
    <Select
      label="Number of topics"
      value={String(wanted ?? "")}
      choices={[{ value: "", label: "As many topics as fit" }, ...choices]}
      onChange={(chosen) =>
        onChange({
          ...options,
          ...(chosen ? aboutSoMany(options, Number(chosen)) : { topics: null, units: null }),
        })
      }
    />
  );
}
