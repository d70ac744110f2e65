import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvFormat, mean } from "d3";
import { fit, read, shares } from "../../build/node/api.js";
import { SCRATCH, table } from "./common.mjs";
import { CORPORA, labelled } from "./meaning.mjs";
import { nmi } from "./scores.mjs";

/** A bias that no document's words can outweigh. */
const ALWAYS_ON = 100;

/** Each takes one thing away from the learned model. `start` is the machine before its first step. */
const ABLATIONS = {
  "Untrained start": (_, start) => start,
  "No posterior": (model) => ({ ...model, unitBias: model.unitBias.map(() => ALWAYS_ON) }),
  "No links": (model) => ({ ...model, linkWeight: model.linkWeight.map(() => 0) }),
};

/**
 * What training, the posterior and the links each add to the main topics.
 * @param {string} data
 */
export async function ablation(data) {
  const rows = [];
  for (const name of Object.values(CORPORA).flat()) {
    const { texts, labels } = labelled(data, name);
    const path = join(SCRATCH, "ablation.csv");
    writeFileSync(path, csvFormat(texts.map((text, d) => ({ id: `d${d}`, text }))));
    const reading = await read([path]);
    const project = await fit(reading);
    const start = (await fit(reading, { epochs: 0 })).fit.model;
    const mainsOf = async (model) =>
      (await shares({ ...project, fit: { ...project.fit, model } }, reading)).main;
    const whole = await mainsOf(project.fit.model);
    const row = { Corpus: name, NMI: nmi(whole, labels) };
    for (const [label, ablate] of Object.entries(ABLATIONS)) {
      const mains = await mainsOf(ablate(project.fit.model, start));
      row[`${label}: NMI`] = nmi(mains, labels);
      row[`${label}: changed, %`] = 100 * mean(mains, (main, d) => Number(main !== whole[d]));
    }
    rows.push(row);
  }
  const means = Object.keys(rows[0]).map((key) => [key, mean(rows, (row) => row[key])]);
  table("Main topics without each part of the model", [
    ...rows,
    { ...Object.fromEntries(means), Corpus: "Mean" },
  ]);
}
