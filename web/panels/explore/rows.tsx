import type { ComponentChildren, JSX } from "preact";
import type { Corpus } from "../../../shared/corpus.ts";
import type { Project } from "../../../shared/project.ts";
import { themeColour } from "../../charts/chart.ts";
import { selectDocument, selectTopic } from "../../state/selection.ts";
import { documentName } from "../../topics/documents.ts";
import { themesOf } from "../../topics/themes.ts";
import { topicName } from "../../topics/words.ts";
import { Icon } from "../../ui/icon.tsx";
import { Swatch } from "../../ui/parts.tsx";

export type Open = { project: Project };

export function colourOfTopic({ fit }: Project, topic: number): string {
  return themeColour(themesOf(fit).of[topic]);
}

/** A topic's colour, number and name. */
export function TopicTag({ project, topic }: Open & { topic: number }): JSX.Element {
  return (
    <>
      <Swatch colour={colourOfTopic(project, topic)} />
      <span class="number">{topic + 1}</span>
      <span class="grow">{topicName(project, topic)}</span>
    </>
  );
}

export function TopicRow({
  project,
  topic,
  pressed,
  onClick,
  children,
}: Open & {
  topic: number;
  pressed?: boolean;
  onClick?(): void;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <button
      type="button"
      class="row"
      aria-pressed={pressed}
      onClick={onClick ?? (() => selectTopic(topic))}
    >
      <TopicTag project={project} topic={topic} />
      {children && <small>{children}</small>}
    </button>
  );
}

export function DocumentRow({ corpus, d }: { corpus: Corpus; d: number }): JSX.Element {
  return (
    <button type="button" class="row document" onClick={() => selectDocument(d)}>
      <b>{documentName(corpus, d)}</b>
      {corpus.texts && <span>{corpus.texts[d].slice(0, 200)}</span>}
    </button>
  );
}

/** The top of the inspector: what kind of thing is selected, and the way out. */
export function Crumb({
  kind,
  back,
  onClose,
}: {
  kind: ComponentChildren;
  back?: string;
  onClose(): void;
}): JSX.Element {
  return (
    <div class="crumb">
      <span class="eyebrow">{kind}</span>
      <button
        type="button"
        class="button quiet small"
        aria-label={back ?? "Clear the selection"}
        onClick={onClose}
      >
        <Icon name={back ? "back" : "close"} />
        {back}
      </button>
    </div>
  );
}
