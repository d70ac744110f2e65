import { decompress } from "lzma1";
import { fromBase64 } from "../saved/base64.ts";

// A single file holds its style and scripts packed together, and its policy allows them by their hashes.
// They are unpacked at once, and not by a stream, so that the page is ready for a drop when it has loaded.

const packed = fromBase64(document.getElementById("packed")?.textContent ?? "");
const { style, worker, app } = JSON.parse(new TextDecoder().decode(decompress(packed)));

const element = (tag: string, properties: object): HTMLElement =>
  Object.assign(document.createElement(tag), { className: "unpacked", ...properties });

document.head.append(element("style", { textContent: style }));
document.body.append(element("script", { type: "text/plain", id: "worker", text: worker }));
document.body.append(element("script", { text: app }));
