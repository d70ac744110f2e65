import { signal } from "@preact/signals";
import {
  type Images,
  NETWORK_OPTIONS,
  type NetworkOptions,
  type NetworkProject,
  sliceImages,
} from "../../../shared/network.ts";
import { resolveOptions } from "../../../shared/option.ts";
import { newId } from "../../../shared/project.ts";
import type { NetworkEvent, NetworkProgress } from "../../engine/network.ts";
import { joinBytes, type Source } from "../../formats/bytes/input.ts";
import type { ImageReading } from "../../formats/images/read.ts";
import { goTo } from "../address/url.ts";
import { attempt, problem } from "../messages.ts";
import { unusedName } from "../storage/library.ts";
import { engine, fileWorker } from "../workers.ts";
import { conduct } from "./runs.ts";

export interface NetworkRun {
  name: string;
  images: Images;
  options: NetworkOptions;
}

/** Images that were read and not yet learned from. */
export const imageDraft = signal<(ImageReading & { name: string }) | null>(null);

export const liveNetwork = signal<(NetworkProgress & { height: number; width: number }) | null>(
  null,
);

export async function readImageFiles(sources: Source[]): Promise<void> {
  const reading = await attempt("Reading", () => fileWorker.run("images", { sources }));
  if (!reading) return;
  problem.value = null;
  imageDraft.value = {
    ...reading,
    name: sources.length > 1 ? "Images" : sources[0].name.replace(/\.\w+$/, ""),
  };
  goTo({ space: "networks" });
}

/** Brings a project's images back to be learned from with other settings. The project stays. */
export function checkAgain({ name, training, unseen }: NetworkProject): void {
  if (!training) return;
  const pixels = joinBytes([training.pixels, unseen?.pixels ?? new Uint8Array()]);
  const count = training.count + (unseen?.count ?? 0);
  imageDraft.value = {
    name: unusedName(name),
    images: { ...training, count, pixels },
    notices: [],
  };
  goTo({ space: "networks" });
}

/** How many of the last images are kept from the network, to try it on. */
export function unseenCount({ count }: Images): number {
  return count < 20 ? 0 : Math.min(50, Math.floor(count / 10));
}

export function learnNetwork(run: NetworkRun, id = newId()): Promise<void> {
  const { name, images } = run;
  // A run that was stored before an option existed lacks it.
  const options = resolveOptions(NETWORK_OPTIONS, run.options);
  const { height, width, count } = images;
  const seen = count - unseenCount(images);
  const training = sliceImages(images, 0, seen);
  return conduct(
    { id, kind: "network", name },
    run,
    40 * images.pixels.length,
    async ({ checkpoint, signal: stop, ...resuming }) => {
      const onEvent = (event: NetworkEvent): void => {
        if (event.kind === "checkpoint") checkpoint(event.bytes);
        else liveNetwork.value = { ...event, height, width };
      };
      try {
        const fit = await engine.run(
          "fitNetwork",
          { images: training, options, ...resuming },
          { onEvent, signal: stop },
        );
        imageDraft.value = null;
        return {
          kind: "network",
          id,
          name,
          height,
          width,
          fit,
          training,
          unseen: seen < count ? sliceImages(images, seen, count) : null,
        };
      } finally {
        liveNetwork.value = null;
      }
    },
  );
}
