import * as v from "valibot";
import { strings } from "./fields.ts";

export const tokenizing = v.object({ language: v.string(), stopWords: strings, phrases: strings });
