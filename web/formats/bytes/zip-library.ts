// The parts that reading needs, so that the rest stays out of the bundle.
export { Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
