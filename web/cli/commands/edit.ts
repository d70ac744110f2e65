import { InputError } from "../../../shared/errors.ts";
import { THREADS_OPTION } from "../../../shared/fit-options.ts";
import { loadEngine } from "../../engine/node.ts";
import { code } from "../../jobs/code.ts";
import { measured } from "../../jobs/measure.ts";
import { fitterOn, measurerOn } from "../../jobs/measurer.ts";
import { steer } from "../../jobs/steer.ts";
import { CODING_OPTIONS, codingEditFrom } from "../../node/coding.ts";
import { openModel } from "../../node/open.ts";
import { writeSaved } from "../../node/save.ts";
import { wordCodeNotice } from "../../notices/codes.ts";
import { describeCodes } from "../coding.ts";
import { command, interruption, notify, OUT, requireOut } from "../command.ts";
import {
  describeGone,
  describeOutcome,
  describeStability,
  describeThemes,
  EDIT_OPTIONS,
  editFrom,
} from "../steering.ts";

export const edit = command({
  name: "edit",
  operands: "MODEL",
  summary:
    "Merge, split, remove, seed or name topics, or code the documents. A flag may be given many times.",
  savesModel: true,
  options: { out: OUT, ...EDIT_OPTIONS, ...CODING_OPTIONS, threads: THREADS_OPTION },
  async run([path], { out: target, threads, ...flags }) {
    const out = await requireOut(target, "MODEL.espalier");
    if (Object.values(flags).every((value) => value === null || value === false))
      throw new InputError("Say what to change, as in --merge 3,7. See espalier edit --help.");
    const asked = await editFrom(flags);
    const coding = { ...(await codingEditFrom(flags)), seeds: asked.codebook };
    let loading: ReturnType<typeof loadEngine> | undefined;
    const engine = () => (loading ??= loadEngine({ threads }));
    const project = await measured(measurerOn(engine), await openModel(path));
    const fitter = fitterOn(engine, { signal: interruption() });
    const { ids, went, outcome, ...steered } = await steer(fitter, project, asked);
    const { model, notices: noted } = await code(engine, steered.model, coding);
    const notices = [...steered.notices, ...noted.map(wordCodeNotice)];
    await writeSaved(out, model);
    notify(...notices);
    return {
      json: { ids, went, units: model.fit.model.ids.length, notices, outcome },
      text: [
        ...describeGone({ went }),
        ...(outcome ? describeOutcome(outcome) : []),
        ...(flags.seeds || flags.move || flags.disband ? describeThemes(model) : []),
        ...(model.coding === project.coding ? [] : describeCodes(model)),
        ...(flags.reruns ? [describeStability(model)] : []),
        `Saved ${out}`,
      ].join("\n"),
    };
  },
});
