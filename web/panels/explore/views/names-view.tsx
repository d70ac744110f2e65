import { sort } from "d3";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Corpus } from "../../../../shared/corpus.ts";
import { percent, plural } from "../../../base/wording.ts";
import { themeQuotations } from "../../../documents/overview.ts";
import {
  namesInAnswer,
  namingPrompt,
  PROMPT_QUOTATIONS,
  PROMPT_WORDS,
} from "../../../names/prompt.ts";
import { themes } from "../../../state/address/selection.ts";
import { report } from "../../../state/messages.ts";
import { nameAll, write } from "../../../state/project/annotations.ts";
import type { Node, Topics } from "../../../topics/topics.ts";
import { Checkbox, Text } from "../../../ui/fields.tsx";
import { Dialog, Swatch } from "../../../ui/parts.tsx";
import { colourOf, type Open } from "../rows.tsx";

interface Props {
  topics: Topics;
  /** Null where there are no texts to quote. */
  corpus: Corpus | null;
}

function PromptDialog({
  topics,
  corpus,
  nodes,
  onClose,
}: Props & { nodes: Node[]; onClose(): void }): JSX.Element {
  const [quoting, setQuoting] = useState(false);
  const [answer, setAnswer] = useState("");
  const [copied, setCopied] = useState("");
  const prompt = useMemo(
    () => namingPrompt(topics, nodes, quoting ? corpus : null),
    [topics, quoting],
  );
  const names = namesInAnswer(answer, (id) => nodes.some((node) => node.id === id));
  const replaced = [...names].filter(([id, name]) => (topics.node(id)?.given || name) !== name);
  const apply = (): void => {
    onClose();
    nameAll(names);
  };
  return (
    <Dialog title="Ask a language model" onClose={onClose}>
      <section>
        <h3>1. Copy the prompt</h3>
        <p class="muted">
          It holds the {PROMPT_WORDS} leading words of each topic and theme
          {quoting
            ? `, and up to ${PROMPT_QUOTATIONS} quotations from your texts for each topic`
            : ", and none of your texts"}
          . Espalier sends nothing: you paste it where you choose.
        </p>
        {corpus && (
          <Checkbox checked={quoting} onChange={setQuoting}>
            With quotations <small>for better names</small>
          </Checkbox>
        )}
        <textarea class="prompt" aria-label="The prompt" readOnly rows={5} value={prompt} />
        <div class="buttons">
          <button
            type="button"
            class="button"
            onClick={() =>
              navigator.clipboard.writeText(prompt).then(() => setCopied(prompt), report)
            }
          >
            {copied === prompt ? "Copied" : "Copy the prompt"}
          </button>
        </div>
      </section>
      <section>
        <h3>2. Paste its answer</h3>
        <textarea
          class="prompt"
          aria-label="The answer"
          rows={5}
          placeholder={`${nodes[0].id}: The name`}
          value={answer}
          onInput={(event) => setAnswer(event.currentTarget.value)}
        />
        <div class="buttons">
          <button type="button" class="button primary" disabled={names.size === 0} onClick={apply}>
            {names.size > 0 ? `Use ${plural(names.size, "name")}` : "Use the names"}
          </button>
          <small role="status">
            {answer.trim() && names.size === 0 && "No line has a topic's number and a name."}
            {replaced.length > 0 && `This replaces ${replaced.length} of your own.`}
          </small>
        </div>
      </section>
    </Dialog>
  );
}

function NameRow({
  topics,
  corpus,
  node,
  first,
}: Props & { node: Node; first: boolean }): JSX.Element {
  const quotations = useMemo(
    () => (corpus && node.kind === "topic" ? themeQuotations(topics, corpus, node, 2) : []),
    [topics.source, node.id],
  );
  return (
    <li class={node.kind}>
      {first && <h2>In no theme</h2>}
      <label for={`name-${node.id}`}>
        <small>
          <Swatch colour={colourOf(node)} /> {node.title}
          {node.share !== null && ` · ${percent(node.share)}`}
        </small>
        <Text
          id={`name-${node.id}`}
          label={`Name of ${node.title.toLowerCase()}`}
          value={node.given}
          placeholder={node.found}
          live={!node.own}
          onCommit={(name) => write(node, "name", name)}
        />
      </label>
      <div>
        <p dir="auto">{node.leading.slice(0, 10).join(", ")}</p>
        {quotations.map(({ document, pieces }) => (
          <blockquote key={document} dir="auto">
            “{pieces.map((piece, i) => (i % 2 ? <b key={i}>{piece}</b> : piece))}”
          </blockquote>
        ))}
      </div>
    </li>
  );
}

/** More rows than this wait to be asked for, since each one's quotations take a search. */
const AT_ONCE = 60;

export function NamesView({ topics, project }: Open): JSX.Element {
  const [asking, setAsking] = useState(false);
  const [shown, setShown] = useState(AT_ONCE);
  const corpus = project?.corpus?.texts ? project.corpus : null;
  const { themes: groups, loose } = themes.value;
  const nodes = [...groups, ...sort(loose, ({ share }) => -(share ?? 0))]
    .flatMap((node) => [
      ...(node.kind === "theme" ? [node] : []),
      ...sort(
        node.units.map((unit) => topics.all[unit]),
        ({ share }) => -(share ?? 0),
      ),
    ])
    .filter(({ hidden }) => !hidden);
  return (
    <>
      <div class="toolbar over-names">
        <small class="grow">
          Type over any name. Tab goes to the next, and an empty box keeps the one that was found.
        </small>
        <button
          type="button"
          class="button"
          disabled={nodes.length === 0}
          onClick={() => setAsking(true)}
        >
          Ask a language model
        </button>
      </div>
      <div class="scroll">
        <ul class="names">
          {nodes.slice(0, shown).map((node) => (
            <NameRow
              key={node.id}
              topics={topics}
              corpus={corpus}
              node={node}
              first={groups.length > 0 && node === nodes.find((one) => loose.includes(one))}
            />
          ))}
          {nodes.length > shown && (
            <li>
              <button type="button" class="button" onClick={() => setShown(shown + AT_ONCE)}>
                Show more
              </button>
            </li>
          )}
        </ul>
      </div>
      {asking && (
        <PromptDialog
          topics={topics}
          corpus={corpus}
          nodes={nodes}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
