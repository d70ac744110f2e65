import type { NodeId } from "../../shared/model.ts";
import { type DocumentShares, mixer } from "../topics/document-shares.ts";
import type { Cut, Topics } from "../topics/topics.ts";

// Topics and shares as plain data, which the command line prints and the API returns.

/** A topic or a theme. A figure is null until it is measured. */
export interface TopicRecord {
  id: NodeId;
  name: string;
  /** Its topics' ids; a topic's own alone. */
  members: NodeId[];
  hidden: boolean;
  note: string;
  /** In the order that the page shows. */
  words: string[];
  /** Its mean share of the documents that are not empty. */
  share: number | null;
  /** How many documents have it as their main one. */
  documents: number | null;
  stability: number | null;
}

export interface ShareRecords {
  topicIds: NodeId[];
  /** A row for each document, in the order of `topicIds`; null if it is empty. */
  shares: (number[] | null)[];
  /** Each document's id of largest share; null if there is too little to go on. */
  main: (NodeId | null)[];
}

export function topicRecords(topics: Topics, level: Cut): TopicRecord[] {
  return level.nodes.map((node) => {
    const { id, name, members, hidden, note, share, stability } = node;
    const words = topics.words(node, 10).map(({ word }) => word);
    return {
      id,
      name,
      members,
      hidden,
      note,
      words,
      share,
      documents: level.documents(node),
      stability,
    };
  });
}

export function shareRecords(documentShares: DocumentShares, { nodes }: Cut): ShareRecords {
  const mixtures = Array.from(documentShares.lengths.keys(), mixer(documentShares, nodes));
  return {
    topicIds: nodes.map(({ id }) => id),
    shares: mixtures.map((mixture) => mixture?.row() ?? null),
    main: mixtures.map((mixture) => mixture?.parts[0]?.node.id ?? null),
  };
}
