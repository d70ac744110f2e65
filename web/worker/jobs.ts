import type { Hooks } from "../base/pace.ts";
import type { ReadRequest } from "../corpus/read.ts";
import { compareOne } from "../engine/compare.ts";
import { evaluate } from "../engine/evaluate.ts";
import { infer } from "../engine/infer.ts";
import type { FullEngine } from "../engine/load.ts";
import {
  completeImages,
  fantasize,
  fitNetwork,
  portraits,
  samplePrior,
  turnUnit,
} from "../engine/network.ts";
import { attribute, divide, measure } from "../engine/shares.ts";
import type { Pictured } from "../exports/report/svg.ts";
import type { Worksheet } from "../exports/workbook.ts";
import type { Source } from "../formats/bytes/input.ts";
import { decodePictures } from "../formats/images/canvas.ts";
import { readImages } from "../formats/images/read.ts";
import { readVectors } from "../formats/vectors.ts";
import { fitWithVectors } from "../jobs/fit.ts";
import { chooseWords } from "../jobs/select.ts";
import { placeDocuments } from "../layout/document-map.ts";
import { completionErrors } from "../networks/completion.ts";
import { packContainer } from "../saved/container.ts";
import { openSaved } from "../saved/file.ts";
import { sharedPage } from "../saved/page.ts";
import type { Saved } from "../saved/schema.ts";
import { projectsIn } from "../saved/unzip.ts";
import type { CodingRequest } from "./coders.ts";

export type Job<Request, Event, Result> = (
  request: Request,
  hooks: Hooks<Event>,
  engine: () => Promise<FullEngine>,
) => Promise<Result>;

function plain<Request, Event, Result>(
  job: (request: Request, hooks: Hooks<Event>) => Result | Promise<Result>,
): Job<Request, Event, Result> {
  return async (request, hooks) => job(request, hooks);
}

function engined<Request, Event, Result>(
  job: (engine: FullEngine, request: Request, hooks: Hooks<Event>) => Promise<Result>,
): Job<Request, Event, Result> {
  return async (request, hooks, engine) => job(await engine(), request, hooks);
}

/** All that the page has a worker do. */
export const JOBS = {
  read: plain(async (request: ReadRequest, hooks: Hooks<number>) =>
    (await import("../jobs/read.ts")).readDropped(request, hooks),
  ),
  text: plain(async (source: Source) => (await import("../jobs/read.ts")).readText(source)),
  sheet: plain(async (source: Source) => (await import("../jobs/read.ts")).readSheet(source)),
  workbook: plain(async (sheets: Worksheet[]) =>
    (await import("../exports/workbook.ts")).workbook(sheets),
  ),
  code: engined(async (engine, request: CodingRequest) =>
    (await import("./coders.ts")).reply(engine, request),
  ),
  select: plain(chooseWords),
  vectors: plain(readVectors),
  images: plain((request: Parameters<typeof readImages>[0]) => readImages(request, decodePictures)),
  completionErrors: plain(completionErrors),
  map: plain(placeDocuments),
  pack: plain((saved: Saved) => packContainer(saved)),
  open: plain(openSaved),
  unzip: plain(projectsIn),
  page: plain(sharedPage),
  word: plain(async (report: Pictured) =>
    (await import("../exports/report/word.ts")).reportForWord(report),
  ),
  fit: engined(fitWithVectors),
  measure: engined(measure),
  divide: engined(divide),
  attribute: engined(attribute),
  infer: engined(infer),
  evaluate: engined(evaluate),
  compare: engined(compareOne),
  fitNetwork: engined(fitNetwork),
  complete: engined(completeImages),
  fantasize: engined(fantasize),
  turnUnit: engined(turnUnit),
  portraits: engined(portraits),
  prior: engined(samplePrior),
  usage: engined(async (engine, _: null) => ({
    threadsUsed: engine.threadsUsed(),
    heapBytes: engine.heapBytes(),
  })),
};

export type JobName = keyof typeof JOBS;
