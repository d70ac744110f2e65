import { type Input, startsWith } from "../bytes/input.ts";

/** Workspaces, and single objects, in R's portable or its native binary form. */
const STARTS = ["RDX2\n", "RDX3\n", "RDB2\n", "RDB3\n", "X\n\0\0\0", "B\n\x02\0", "B\n\x03\0"];

export const isR = ({ head }: Input): boolean => STARTS.some((magic) => startsWith(head, magic));
