import { describeHabit } from "../analysis/captions.ts";
import { habitIn } from "../analysis/habits.ts";
import type { Study, Subject } from "../analysis/study.ts";
import type { Figure } from "./marks.ts";

/** What the page adds to a figure. In a report it has none of these. */
export interface Acts {
  /** Whether a subject is the selection, or a part of it. */
  lit?: ((subject: Subject) => boolean) | null;
  /** It is one of many, or beside a text. */
  small?: boolean;
  onSubject?(subject: Subject): void;
  onGroup?(group: number): void;
}

/** A figure with all that must be said of it, for the page and the report alike. */
export interface Captioned {
  title: string;
  note: string;
  draw(width: number, acts?: Acts): Figure;
}

/** Its name, with a dagger if it may be one source's habit. */
export const flaggedName = (study: Study, subject: Subject): string =>
  `${subject.name}${habitIn(study)(subject) ? " †" : ""}`;

const MOST_HABITS = 3;

/** What the daggers on these subjects mean. */
export function describeFlags(study: Study, subjects: Subject[]): string {
  const habits = [...new Set(subjects)].flatMap((subject) => {
    const habit = habitIn(study)(subject);
    return habit ? `${subject.name}: ${describeHabit(habit)}` : [];
  });
  if (habits.length === 0) return "";
  return `† may be one source's habit${habits.length > MOST_HABITS ? ", since most of it is from one source" : ` (${habits.join("; ")})`}.`;
}

export const picking = ({ onSubject }: Acts, subject: Subject): (() => void) | undefined =>
  onSubject && (() => onSubject(subject));
