import { sum } from "d3";
import type { NodeId } from "../../shared/model.ts";
import type { Exploration, Summary } from "../../shared/project.ts";
import { DEFAULT_RELEVANCE } from "../../shared/shares.ts";
import type { Division } from "./division.ts";
import { type Branch, type Hierarchy, ownersOf } from "./hierarchy.ts";
import { memo } from "./memo.ts";
import { type Lexicon, type RankedWord, varied, type WordOrder } from "./words.ts";

// The read model: the one value between the engine and all that shows or exports what it learned.

/** A topic, or a theme above it. A figure is null until it is measured. */
export interface Node extends Branch {
  /** "Topic 3" or "Theme 80". */
  title: string;
  /** What the user called it, or "". */
  given: string;
  /** That, or else its leading words. */
  readonly name: string;
  /** Its first words, less plurals and the like. */
  readonly leading: string[];
  note: string;
  hidden: boolean;
  /** Its mean share of the documents that count. */
  share: number | null;
  stability: number | null;
  /** Only a topic has these: the NPMI of its words, and its mean posterior probability. */
  coherence: number | null;
  prevalence: number | null;
}

export interface Link {
  a: Node;
  b: Node;
  /** J in the model. */
  weight: number;
  /** Of the two topics' shares. */
  correlation: number | null;
}

/** Topics or themes that hold every topic once. */
export interface Cut {
  /** Topics in the model's order, or themes from the largest. */
  nodes: Node[];
  /** The one that holds a topic, or the first topic of a theme. */
  holding(node: Node): Node;
  /** How many documents have one of them as their main one. */
  documents(node: Node): number | null;
}

/** What fills a read model. It does not change with names and notes, so its slow parts are kept. */
export interface Source {
  hierarchy: Hierarchy;
  usual: number;
  lexicon: Lexicon;
  /** By unit. */
  units: Record<"parent" | "linkWeight", ArrayLike<number>> &
    Record<"coherence" | "prevalence", ArrayLike<number> | null>;
  moments: Omit<Summary, "mains">;
  /** For a cut's branches, in order of id. */
  mains(count: number): number[] | null;
  division: Division | null;
}

/** A name is made of the first three that differ among this many words. */
export const LEADING = 12;
export const NAME_WORDS = 3;

const leadingWords = memo((lexicon: Lexicon) =>
  memo((branch: Branch) =>
    varied(lexicon.ranked(branch, DEFAULT_RELEVANCE, LEADING).map(({ word }) => word)),
  ),
);

export class Topics {
  /** Every topic, by unit. */
  readonly all: Node[];
  readonly links: Link[];
  /** The mean share that no topic explains. */
  readonly unexplained: number | null;
  readonly source: Source;
  private readonly nodes: Map<NodeId, Node>;
  private readonly cuts = new Map<number, Cut>();

  constructor(source: Source, annotations: Exploration["annotations"] = {}) {
    const { hierarchy, lexicon, units, moments } = source;
    const { shares, correlations } = moments;
    const nodes = hierarchy.branches.map((branch): Node => {
      const { id, kind } = branch;
      const own = (values: ArrayLike<number> | null): number | null =>
        kind === "topic" && values ? values[branch.units[0]] : null;
      return {
        ...branch,
        title: `${kind === "topic" ? "Topic" : "Theme"} ${id}`,
        given: annotations[id]?.name ?? "",
        get name() {
          return this.given || this.leading.slice(0, NAME_WORDS).join(", ") || this.title;
        },
        get leading() {
          return leadingWords(lexicon)(branch);
        },
        note: annotations[id]?.note ?? "",
        hidden: branch.members.every((member) => annotations[member]?.hidden),
        share: shares && sum(branch.units, (unit) => shares[unit]),
        stability: null,
        coherence: own(units.coherence),
        prevalence: own(units.prevalence),
      };
    });
    this.source = source;
    this.nodes = new Map(nodes.map((node) => [node.id, node]));
    this.all = nodes.slice(0, units.parent.length);
    this.links = this.all.flatMap((b, unit) => {
      const a = this.all[units.parent[unit]];
      return a
        ? [{ a, b, weight: units.linkWeight[unit], correlation: correlations[unit] ?? null }]
        : [];
    });
    this.unexplained = shares && Math.max(0, 1 - sum(shares));
  }

  get lexicon(): Lexicon {
    return this.source.lexicon;
  }

  /** The documents' own shares, where they are at hand. */
  get division(): Division | null {
    return this.source.division;
  }

  node(id: NodeId | null | undefined): Node | null {
    return this.nodes.get(id ?? -1) ?? null;
  }

  /** Every topic and every theme. */
  everyNode(): Node[] {
    return [...this.nodes.values()];
  }

  words(node: Node, count: number, order: WordOrder = DEFAULT_RELEVANCE): RankedWord[] {
    return this.lexicon.ranked(node, order, count);
  }

  /** So many themes, or the topics if there are no more than that or no number is given. */
  cut(wanted?: number | null): Cut {
    const count = Math.max(1, Math.min(wanted ?? this.all.length, this.all.length));
    const known = this.cuts.get(count);
    if (known) return known;
    const byId = this.source.hierarchy.cut(count).map(({ id }) => this.nodes.get(id) as Node);
    const nodes =
      count === this.all.length
        ? this.all
        : byId.toSorted(
            (a, b) =>
              (b.share ?? 0) - (a.share ?? 0) ||
              b.units.length - a.units.length ||
              a.members[0] - b.members[0],
          );
    const owners = ownersOf(nodes, this.all.length);
    const cut: Cut = {
      nodes,
      holding: (node) => nodes[owners[node.units[0]]],
      documents: (node) => this.source.mains(count)?.[byId.indexOf(node)] ?? null,
    };
    this.cuts.set(count, cut);
    return cut;
  }

  /** So many themes, or the usual number. */
  themes(count?: number | null): Cut {
    return this.cut(count ?? this.source.usual);
  }

  /** A node's peers: a topic's are the topics, and a theme's the cut nearest to `themes` that has it. */
  peersOf({ kind, cuts: [from, to] }: Node, themes: Cut): Cut {
    return kind === "topic"
      ? this.cut()
      : this.cut(Math.max(from, Math.min(to, themes.nodes.length)));
  }
}
