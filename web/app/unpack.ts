import { inflate } from "pako";
import { fromBase64 } from "../saved/base64.ts";

// A single file holds the app's script gzipped, and its policy allows that script by its hash. It is
// unpacked at once, and not by a stream, so that the page is ready for a drop when it has loaded.

const packed = fromBase64(document.getElementById("script")?.textContent ?? "");
const text = new TextDecoder().decode(inflate(packed));
document.body.append(Object.assign(document.createElement("script"), { id: "running", text }));
