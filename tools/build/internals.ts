// What the build and the benchmarks need beyond the package's API. Node 20 cannot import TypeScript.
export { EXAMPLES } from "../../shared/examples.ts";
export { FIT_OPTIONS, takesVectors } from "../../shared/fit-options.ts";
export { topWords } from "../../shared/model.ts";
export { resolveOptions } from "../../shared/option.ts";
export { VOCABULARY_OPTIONS } from "../../shared/vocabulary-options.ts";
export { serveFolder } from "../../web/cli/static-server.ts";
export { selectWords } from "../../web/corpus/select.ts";
export { evaluate } from "../../web/engine/evaluate.ts";
export { fit } from "../../web/engine/fit.ts";
export { fitNetwork } from "../../web/engine/network.ts";
export { loadEngine } from "../../web/engine/node.ts";
export { fitWithVectors } from "../../web/jobs/fit.ts";
export { chooseWords } from "../../web/jobs/select.ts";
export { packSaved } from "../../web/saved/file.ts";
export { encodeLink } from "../../web/saved/link.ts";
