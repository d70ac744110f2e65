import { signal } from "@preact/signals";
import type { Project } from "../../shared/project.ts";

/** The open exploration. Assigning a new value redraws the views and saves it. */
export const project = signal<Project | null>(null);
