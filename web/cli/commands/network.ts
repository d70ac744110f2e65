import { basename } from "node:path";
import { SEED_OPTION, THREADS_OPTION } from "../../../shared/fit-options.ts";
import {
  checkSameSize,
  edgeCount,
  HALVES,
  halfMask,
  type Images,
  NETWORK_OPTIONS,
  sweepsDone,
} from "../../../shared/network.ts";
import { textOption } from "../../../shared/option.ts";
import { newId } from "../../../shared/project.ts";
import { plural } from "../../base/wording.ts";
import { completeImages, fitNetwork } from "../../engine/network.ts";
import { loadEngine } from "../../engine/node.ts";
import { decodePictures } from "../../formats/images/node.ts";
import { readImages } from "../../formats/images/read.ts";
import { writeNpy } from "../../formats/matrix/npy.ts";
import { completionErrors, rmse } from "../../networks/completion.ts";
import { posteriorOf } from "../../networks/posterior.ts";
import { openPaths, writeAtomically } from "../../node/disk.ts";
import { openAs } from "../../node/open.ts";
import { writeSaved } from "../../node/save.ts";
import { command, interruption, notify, OUT, progressLine, requireOut } from "../command.ts";

async function read(paths: string[]): Promise<Images> {
  const { images, notices } = await readImages({ sources: await openPaths(paths) }, decodePictures);
  notify(...notices);
  return images;
}

export const networkFit = command({
  name: "network fit",
  operands: "IMAGES...",
  summary: "Learn a deep sparse belief network from pictures, a .npy array or a table.",
  options: { out: OUT, ...NETWORK_OPTIONS, threads: THREADS_OPTION },
  async run(paths, { out: path, threads, ...options }) {
    const out = await requireOut(path, "NETWORK.espalier");
    const images = await read(paths);
    const show = progressLine();
    const fit = await fitNetwork(
      await loadEngine({ threads }),
      { images, options },
      {
        signal: interruption(),
        onEvent: (event) => {
          if (event.kind === "network") show("Sampling", event.fraction);
        },
      },
    );
    const { height, width } = images;
    await writeSaved(out, {
      kind: "network",
      id: newId(),
      name: basename(paths[0], ".npy"),
      height,
      width,
      fit,
      training: images,
      unseen: null,
    });
    const last = fit.samples[fit.samples.length - 1];
    const [layers, edges, sweeps] = [
      last.map((layer) => layer.bias.length),
      edgeCount(last),
      sweepsDone(fit.chains),
    ];
    const posterior = posteriorOf(fit);
    return {
      json: {
        layers,
        edges,
        seconds: fit.seconds,
        sweeps,
        sweepsPerSecond: sweeps / fit.seconds,
        stopped: fit.stopped,
        posterior,
      },
      text: `Layers ${layers.join(" ← ")} with ${plural(edges, "edge")}, after ${plural(sweeps, "sweep")} in ${fit.seconds.toFixed(1)} s, saved as ${out}\n${posterior?.verdict.join(" ") ?? "The chains ran too briefly to say how deep or wide the network is."}`,
    };
  },
});

export const networkComplete = command({
  name: "network complete",
  operands: "NETWORK IMAGES...",
  summary: "Hide half of each image, and fill it in from the other half.",
  options: {
    hide: {
      kind: "choice",
      flag: "hide",
      label: "The hidden half",
      help: "The half to hide.",
      choices: HALVES,
      default: "bottom",
    },
    out: textOption("out", "Output", "A .npy file for the completed images."),
    seed: SEED_OPTION,
    threads: THREADS_OPTION,
  },
  async run([path, ...paths], options) {
    const project = await openAs("network", path);
    const images = await read(paths);
    checkSameSize(project, images, paths[0]);
    const hidden = halfMask(images.height, images.width, options.hide);
    const completed = await completeImages(await loadEngine(options), {
      fit: project.fit,
      images,
      hidden,
      seed: options.seed,
    });
    if (options.out) {
      const bytes = writeNpy([images.count, images.height, images.width], completed.pixels);
      await writeAtomically(options.out, new Blob([bytes as Uint8Array<ArrayBuffer>]));
    }
    const error = rmse(images, completed.pixels, hidden);
    const plain =
      project.training && completionErrors({ training: project.training, images, hidden });
    return {
      json: {
        rmse: error,
        images: images.count,
        meanImageRmse: plain?.mean ?? null,
        nearestNeighbourRmse: plain?.nearest ?? null,
      },
      text: `RMSE ${error.toFixed(4)} on ${plural(images.count, "image")}${plain ? `; mean image ${plain.mean.toFixed(4)}, nearest neighbour ${plain.nearest.toFixed(4)}` : ""}`,
    };
  },
});
