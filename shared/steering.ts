import type { Model } from "./model.ts";

export interface UnitWord {
  unit: number;
  word: string;
}

/** What to change in a model before it learns on. Units are positions in that model. */
export interface Steering {
  remove?: number[];
  /** Each list becomes one unit. */
  merge?: number[][];
  /** Each becomes two units. */
  split?: number[];
  /** Such a connection stays strong through later learning, with the origin `ORIGIN.user`. */
  add?: UnitWord[];
  takeOut?: UnitWord[];
  /** The documents have changed: look for topics that the model lacks, and let go of unused ones. */
  renew?: boolean;
}

/** A model to learn on from. Its words are matched to the new ones by spelling. */
export interface Start {
  model: Model;
  steering: Steering;
}

/** How a learned model's units relate to what it was given. */
export interface Lineage {
  /** For each unit, the start's units that it came from: none if it is new, several if merged. */
  sources: number[][];
  /** For each unit, the list of seed words that gathered it, or -1. */
  categories: Int32Array;
}
