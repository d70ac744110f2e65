import { mean, sum } from "d3";
import type { NodeId } from "../../shared/model.ts";
import type { Exploration, FoundNames, OwnThemes, Summary } from "../../shared/project.ts";
import { DEFAULT_RELEVANCE } from "../../shared/shares.ts";
import type { Themes } from "../../shared/theme-options.ts";
import { isWithheld } from "../../shared/withheld.ts";
import { memo } from "../base/memo.ts";
import { type Branch, type Branches, ownersOf } from "./branches.ts";
import type { DocumentShares } from "./document-shares.ts";
import { ownBranches } from "./own.ts";
import { countMains } from "./tally.ts";
import { type Lexicon, type RankedWord, varied, type WordOrder } from "./words.ts";

// The read model: the one value between the engine and all that shows or exports what it learned.

/** A topic, or a theme above it. A figure is null until it is measured. */
export interface Node extends Branch {
  /** "Topic 3" or "Theme 80". */
  title: string;
  /** What the user called it, or "". */
  given: string;
  /** What Espalier calls it: phrases from its texts, or its leading words. */
  readonly found: string;
  /** The given name, or else the found one. */
  readonly name: string;
  /** Its first words, less plurals and the like. */
  readonly leading: string[];
  note: string;
  hidden: boolean;
  /** Its mean share of the documents that count. */
  share: number | null;
  /** From 0 to 1. That of a theme of the user's own is its topics', weighed by their shares. */
  readonly stability: number | null;
  /** A theme of the user's own, or "Other". It may hold one topic, or none. */
  own: boolean;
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
  /** It only holds the tree together, between branches that are not related. */
  trunk: boolean;
}

/** Topics or themes that hold every topic once. */
export interface Cut {
  /** Topics in the model's order, themes from the largest, or the user's own in their order. */
  nodes: Node[];
  /** Those of them that are themes, and the topics that are in none. */
  themes: Node[];
  loose: Node[];
  /** The one that holds a topic, or the first topic of a theme. */
  holding(node: Node): Node;
  /** How many documents have one of them as their main one. */
  documents(node: Node): number | null;
}

/** What fills a read model. It does not change with names and notes, so its slow parts are kept. */
export interface Source {
  hierarchy: Branches;
  usual: number;
  linked: boolean;
  lexicon: Lexicon;
  /** By unit. */
  units: Record<"parent" | "linkWeight", ArrayLike<number>> &
    Record<"coherence" | "prevalence", ArrayLike<number> | null>;
  moments: Omit<Summary, "mains">;
  /** With no themes if the user has made none. */
  mine: OwnThemes;
  foundNames?: FoundNames;
  stabilities(): Record<NodeId, number> | null;
  /** For a cut's branches, in order of id. */
  mains(count: number): number[] | null;
  documentShares: DocumentShares | null;
}

/** A name is made of the first three that differ among this many words. */
export const LEADING = 12;
export const NAME_WORDS = 3;

/** A word that a copy may not hold leaves a gap, since a weaker one in its place would mislead. */
const spelled = (words: RankedWord[]): RankedWord[] =>
  words.filter(({ word }) => !isWithheld(word));

const leadingWords = memo((lexicon: Lexicon) =>
  memo((branch: Branch) =>
    varied(spelled(lexicon.ranked(branch, DEFAULT_RELEVANCE, LEADING)).map(({ word }) => word)),
  ),
);

export class Topics {
  /** Every topic, by unit. */
  readonly all: Node[];
  readonly links: Link[];
  /** The mean share that no topic explains. */
  readonly unexplained: number | null;
  readonly source: Source;
  /** The user's own themes and "Other". */
  private readonly own: Node[];
  private readonly nodes: Map<NodeId, Node>;
  private readonly cuts = new Map<Themes, Cut>();

  constructor(source: Source, annotations: Exploration["annotations"] = {}) {
    const { hierarchy, lexicon, units, moments } = source;
    const { shares, correlations } = moments;
    const stabilityOf = (id: NodeId): number | null => source.stabilities()?.[id] ?? null;
    const pooledStability = ({ units: held }: Branch): number | null => {
      const own = held.flatMap((unit) => stabilityOf(hierarchy.branches[unit].id) ?? []);
      if (own.length === 0 || own.length < held.length) return null;
      const weights = held.map((unit) => shares?.[unit] ?? 0);
      const total = sum(weights);
      return total > 0 ? sum(own, (one, i) => one * weights[i]) / total : (mean(own) as number);
    };
    const nameOf = (topic: NodeId): string | undefined =>
      this.all.find(({ id }) => id === topic)?.name;
    /** Only the user's own themes come with a name. */
    const nodeOf = (branch: Branch, named?: string): Node => {
      const { id, kind } = branch;
      const own = (values: ArrayLike<number> | null): number | null =>
        kind === "topic" && values ? values[branch.units[0]] : null;
      return {
        ...branch,
        title: `${kind === "topic" ? "Topic" : "Theme"} ${id}`,
        given: annotations[id]?.name || (named ?? ""),
        get found() {
          const found = source.foundNames?.[id];
          if (typeof found === "number") return nameOf(found) ?? this.title;
          return found || this.leading.slice(0, NAME_WORDS).join(", ") || this.title;
        },
        get name() {
          return this.given || this.found;
        },
        get leading() {
          return leadingWords(lexicon)(branch);
        },
        note: annotations[id]?.note ?? "",
        hidden:
          branch.members.length > 0 &&
          branch.members.every((member) => annotations[member]?.hidden),
        share: shares && sum(branch.units, (unit) => shares[unit]),
        get stability() {
          return this.own ? pooledStability(branch) : stabilityOf(id);
        },
        own: named !== undefined,
        coherence: own(units.coherence),
        prevalence: own(units.prevalence),
      };
    };
    const nodes = hierarchy.branches.map((branch) => nodeOf(branch));
    this.source = source;
    this.all = nodes.slice(0, units.parent.length);
    this.own = ownBranches(
      this.all.map(({ id }) => id),
      source.mine,
    ).map(({ name, ...branch }) => nodeOf(branch, name));
    this.nodes = new Map(
      [...nodes, ...(this.hasOwn ? this.own : [])].map((node) => [node.id, node]),
    );
    const top = ownersOf(hierarchy.cut(source.usual), this.all.length);
    const themed = source.usual < this.all.length;
    this.links = this.all.flatMap((b, unit) => {
      const [above, correlation] = [units.parent[unit], correlations[unit] ?? null];
      const trunk = themed ? top[above] !== top[unit] : (correlation ?? 1) <= 0;
      const a = this.all[above];
      return a ? [{ a, b, weight: units.linkWeight[unit], correlation, trunk }] : [];
    });
    this.unexplained = shares && Math.max(0, 1 - sum(shares));
  }

  /** Whether the user has themes of their own. */
  get hasOwn(): boolean {
    return this.source.mine.themes.length > 0;
  }

  /** With few topics, and none of the user's own themes, the top level is the topics themselves. */
  get hasThemes(): boolean {
    return this.hasOwn || this.source.usual < this.all.length;
  }

  /** Whether each join of the hierarchy is one link, so that every theme is a branch of one tree. */
  get linked(): boolean {
    return this.source.linked;
  }

  get lexicon(): Lexicon {
    return this.source.lexicon;
  }

  /** The documents' own shares, where they are at hand. */
  get documentShares(): DocumentShares | null {
    return this.source.documentShares;
  }

  node(id: NodeId | null | undefined): Node | null {
    return this.nodes.get(id ?? -1) ?? null;
  }

  /** Every topic and every theme. */
  everyNode(): Node[] {
    return [...this.nodes.values()];
  }

  words(node: Node, count: number, order: WordOrder = DEFAULT_RELEVANCE): RankedWord[] {
    return spelled(this.lexicon.ranked(node, order, count));
  }

  /** So many themes, the user's own, or the topics if there are no more than that or none is asked for. */
  cut(wanted?: Themes | null): Cut {
    const { length } = this.all;
    const key = wanted === "mine" ? wanted : Math.max(1, Math.min(wanted ?? length, length));
    const known = this.cuts.get(key);
    if (known) return known;
    const { nodes, documents } = key === "mine" ? this.ownCut() : this.levelCut(key);
    const owners = ownersOf(nodes, length);
    const cut: Cut = {
      nodes,
      themes: nodes.filter(({ kind }) => kind === "theme"),
      loose: nodes.filter(({ kind }) => kind === "topic"),
      holding: (node) => nodes[owners[node.units[0]]] ?? node,
      documents,
    };
    this.cuts.set(key, cut);
    return cut;
  }

  private levelCut(count: number): Pick<Cut, "nodes" | "documents"> {
    const byId = this.source.hierarchy.cut(count).map(({ id }) => this.nodes.get(id) as Node);
    return {
      nodes:
        count === this.all.length
          ? this.all
          : byId.toSorted(
              (a, b) =>
                (b.share ?? 0) - (a.share ?? 0) ||
                b.units.length - a.units.length ||
                a.members[0] - b.members[0],
            ),
      documents: (node) => this.source.mains(count)?.[byId.indexOf(node)] ?? null,
    };
  }

  private ownCut(): Pick<Cut, "nodes" | "documents"> {
    const { own: nodes, documentShares } = this;
    const counted = (): number[] => {
      if (documentShares) return countMains(documentShares, nodes);
      // What was counted before the documents were left out holds only until a topic is moved.
      const { own = [] } = this.source.moments;
      const same = nodes.every(({ members }, i) => String(members) === String(own[i]?.members));
      return same ? own.map(({ documents }) => documents) : [];
    };
    let counts: number[] | undefined;
    return {
      nodes,
      documents(node) {
        counts ??= counted();
        return counts[nodes.indexOf(node)] ?? null;
      },
    };
  }

  /** So many themes. Otherwise the user's own if there are any, or else the top level. */
  themes(wanted?: Themes | null): Cut {
    if (typeof wanted === "number") return this.cut(wanted);
    return this.cut(this.hasOwn ? "mine" : this.source.usual);
  }

  /** A node's peers: a topic's are the topics, and a theme's the cut nearest to `themes` that has it. */
  peersOf({ kind, own, cuts: [from, to] }: Node, themes: Cut): Cut {
    if (kind === "topic") return this.cut();
    return this.cut(own ? "mine" : Math.max(from, Math.min(to, themes.nodes.length)));
  }
}
