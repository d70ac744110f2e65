import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvFormat, median, randomLcg, range } from "d3";
import { ROOT } from "../setup/shell.mjs";
import { SCRATCH, table } from "./common.mjs";
import { labelled } from "./meaning.mjs";
import { findPeer } from "./python.mjs";

const RUNS = 5;

/** The processor's seconds for `fit` on one thread, from start to exit, and the share of them that finds the structure. */
function timeOurs(texts, runs) {
  const file = join(SCRATCH, "timed.csv");
  writeFileSync(file, csvFormat(texts.map((text, d) => ({ id: `d${d}`, text }))));
  const fit = [join(ROOT, "build/node/cli.js"), "fit", file, "--threads", "1", "--json"];
  const timed = ["-c", 'TIMEFORMAT="%U %S"; time "$@" 2>/dev/null', "bash", process.execPath];
  const all = range(runs).map(() => {
    const out = ["--out", join(SCRATCH, "timed.espalier")];
    const { stdout, stderr } = spawnSync("bash", [...timed, ...fit, ...out], { encoding: "utf8" });
    const [user, system] = stderr.replaceAll(",", ".").split(" ").map(Number);
    const { structure, total } = JSON.parse(stdout).seconds;
    return { seconds: user + system, structure: ((user + system) * structure) / total };
  });
  return {
    seconds: median(all, (run) => run.seconds),
    structure: median(all, (run) => run.structure),
  };
}

/** So many texts, each the first half of one and the second half of another with the same label. */
function spliced({ texts, labels }, count) {
  const random = randomLcg(0.5);
  const pick = () => Math.floor(random() * texts.length);
  const half = (d, side) => {
    const words = texts[d].split(" ");
    return words.filter((_, i) => Number(2 * i >= words.length) === side).join(" ");
  };
  return range(count).map(() => {
    const first = pick();
    let second = pick();
    while (labels[second] !== labels[first]) second = pick();
    return `${half(first, 0)} ${half(second, 1)}`;
  });
}

/**
 * The whole job with word vectors: beside BERTopic's `fit`, and with ten times the texts.
 * @param {string} data
 */
export function embedding(data) {
  const news = labelled(data, "agnews");
  const { seconds } = timeOurs(news.texts, RUNS);
  const peer = findPeer("bertopic")?.({ texts: news.texts, asked: [], seed: 1 }).seconds;
  table("Processor time on agnews: Espalier from start to exit, BERTopic's fit alone", [
    { "Espalier, s": seconds, "BERTopic, s": peer, "BERTopic ÷ Espalier": peer && peer / seconds },
  ]);
  const sizes = [500, 5000, 50_000];
  const times = sizes.map((count) => timeOurs(spliced(news, count), 1));
  table(
    "Processor time by the number of texts",
    times.map(({ seconds, structure }, i) => ({
      Texts: sizes[i],
      "Whole job, s": seconds,
      "Structure, s": structure,
      "Whole job ÷ the row above": times[i - 1] && seconds / times[i - 1].seconds,
    })),
  );
}
