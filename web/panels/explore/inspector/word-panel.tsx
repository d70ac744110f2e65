import type { JSX } from "preact";
import { hasCounts } from "../../../../shared/project.ts";
import { formatCount } from "../../../base/wording.ts";
import { bars } from "../../../charts/bars.ts";
import { select, selected, selectWord } from "../../../state/address/selection.ts";
import { connection } from "../../../topics/words.ts";
import { Note, Stat } from "../../../ui/parts.tsx";
import { Plot } from "../../../ui/plot.tsx";
import { WordSteering } from "../../steer/word-steering.tsx";
import { Crumb, type Open } from "../rows.tsx";
import { reasonFor } from "../views/mask-view.tsx";
import { Contexts } from "./contexts.tsx";

export function WordPanel({ topics, project, word }: Open & { word: string }): JSX.Element {
  const { all, lexicon } = topics;
  const model = project?.fit.model;
  const reason = (unit: number): string =>
    model ? `${reasonFor(model, connection(model, unit, model.vocabulary.indexOf(word)))}.` : "";
  const found = lexicon.unitsOf(word);
  const shown = found
    .filter(({ unit }) => !all[unit].hidden)
    .filter(({ weight }, i, { length }) => (weight > 0 ? i < 12 : i >= length - 5));
  const within = found.find(({ unit }) => all[unit] === selected.value);
  // Where there are documents to look in, the count of those is the one figure.
  const uses = project && hasCounts(project) ? null : lexicon.uses(word);
  const items = shown.map(({ unit, weight, skeleton }) => ({
    name: `${all[unit].id} ${all[unit].name}`,
    value: weight,
    marked: skeleton,
    about: `${all[unit].title}, ${all[unit].name}. ${reason(unit)}`,
    onSelect: () => select(all[unit].id),
  }));
  const heading = (
    <>
      <Crumb kind="Word" back={selected.value?.title} onClose={() => selectWord(null)} />
      <h2 class="subject">{word.replaceAll("|", " or ")}</h2>
    </>
  );
  const contexts = project && hasCounts(project) && (
    <Contexts key={word} topics={topics} project={project} word={word} />
  );
  if (!lexicon.vocabulary.includes(word))
    return (
      <>
        <section>
          {heading}
          {!word.includes("|") && (
            <>
              <p class="muted">This is not one of the model's words, so no topic has it.</p>
              <WordSteering topics={topics} project={project} word={word} />
            </>
          )}
        </section>
        {contexts}
      </>
    );
  return (
    <>
      <section>
        {heading}
        <div class="stats">
          {uses !== null && (
            <Stat label="uses" value={formatCount(uses)}>
              In the documents that the model learned from.
            </Stat>
          )}
          {lexicon.whole && (
            <Stat label={found.length === 1 ? "topic" : "topics"} value={formatCount(found.length)}>
              The topics that are connected to this word. Those that affect it most are lit in the
              views.
            </Stat>
          )}
        </div>
        {within && (
          <Note>
            Weight {within.weight.toFixed(2)} in topic {all[within.unit].id}. {reason(within.unit)}
          </Note>
        )}
        <WordSteering topics={topics} project={project} word={word} />
      </section>
      <section>
        <h2>
          {lexicon.whole
            ? "Topics that raise and lower it"
            : "Topics that have it among their top words"}
        </h2>
        <Plot chart={bars} data={{ label: "Topics and their weights", bars: items }} />
      </section>
      {contexts}
    </>
  );
}
