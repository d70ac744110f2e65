import type { JSX } from "preact";
import { hasCounts } from "../../../../shared/project.ts";
import { formatCount, percent, plural } from "../../../base/wording.ts";
import { IN_NO_THEME } from "../../../layout/limbs.ts";
import { wordFitNotice } from "../../../notices/fit.ts";
import { passed } from "../../../state/address/filter.ts";
import { themes } from "../../../state/address/selection.ts";
import { Note, Stat } from "../../../ui/parts.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { Stability } from "../../steer/stability.tsx";
import { MAIN, SHARE } from "../explanations.ts";
import { largestFirst, NodeRow, type Open, SizedRows, Unexplained } from "../rows.tsx";

/** The inspector when nothing is selected. */
export function ModelPanel({ topics, project }: Open): JSX.Element {
  const { all, unexplained } = topics;
  const [corpus, cut, passing] = [project?.corpus, themes.value, passed.value?.count];
  const hidden = all.filter((node) => node.hidden);
  return (
    <>
      <section>
        <div class="stats">
          <Stat label={all.length === 1 ? "topic" : "topics"} value={formatCount(all.length)}>
            The number of topics comes from the data. A document can have many topics, or none.
          </Stat>
          {corpus && (
            <Stat
              label={
                passing === undefined
                  ? "documents"
                  : `of ${plural(corpus.counts.documents, "document")}`
              }
              value={formatCount(passing ?? corpus.counts.documents)}
            />
          )}
          {project && (
            <Stat label="words" value={formatCount(project.fit.model.vocabulary.length)} />
          )}
        </div>
        <p class="muted">
          Select a {cut.themes.length > 0 && "theme or a "}topic to see its words
          {corpus && " and documents"}, or search for any word.
        </p>
        {project?.fit.stopped && (
          <Note>Learning was stopped early, and this is the best model up to then.</Note>
        )}
        {project?.fit.notices
          .filter(({ code }) => code === "no-better" || code === "no-structure")
          .map((notice) => (
            <Note key={notice.code} warning>
              {wordFitNotice(notice)}
            </Note>
          ))}
        {project && !hasCounts(project) && unexplained !== null && (
          <Note>
            The sender left the texts out of this copy, so it has no quotations, and lists of words
            skip the rarest.
          </Note>
        )}
        {!project && (
          <Note>
            A link holds the tree, the names and each topic's top words. For more, ask the sender
            for the file.
          </Note>
        )}
        {project && unexplained === null && !hasCounts(project) && (
          <Note>
            This copy has no shares, and lacks the word counts that they are measured from. Ask the
            sender for a newer or a fuller one.
          </Note>
        )}
      </section>
      <section>
        <h2>
          {cut.themes.length > 0 ? "Themes" : "Topics"}
          <Hint about="themes">
            A theme joins topics whose documents have like words. {SHARE} Main in: {MAIN}
          </Hint>
        </h2>
        <SizedRows nodes={cut.themes.length > 0 ? cut.themes : largestFirst(cut.loose)} cut={cut} />
        {cut.themes.length > 0 && cut.loose.length > 0 && (
          <>
            <h3 class="eyebrow loose">{IN_NO_THEME}</h3>
            <SizedRows nodes={cut.loose} cut={cut} bare />
          </>
        )}
        {unexplained !== null && (
          <Unexplained>
            <span class="pair">
              <b>{percent(unexplained)}</b>
              <span />
            </span>
          </Unexplained>
        )}
      </section>
      {hidden.length > 0 && (
        <section>
          <h2>Hidden topics</h2>
          {hidden.map((node) => (
            <NodeRow key={node.id} node={node} />
          ))}
        </section>
      )}
      <Stability topics={topics} project={project} />
    </>
  );
}
