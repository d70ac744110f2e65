import { InputError, type Place } from "./errors.ts";

export const LIMITS = {
  documents: 2_000_000,
  lines: 8_000_000,
  words: 2_000_000,
  entries: 200_000_000,
  "cells of a dense matrix": 4_000_000_000,
  "characters of text": 1_000_000_000,
  "characters in a line": 100_000_000,
  "files in an archive": 1_000_000,
  "bytes when unpacked": 16_000_000_000,
  "bytes in a document": 500_000_000,
  "bytes of unpacked text in a document": 100_000_000,
  "levels of nesting": 5_000,
  "pages in a PDF": 20_000,
  "bytes in a Parquet table": 2_000_000_000,
  "bytes in a tar or a nested archive": 2_000_000_000,
  "bytes from bzip2 or xz": 500_000_000,
  "bytes in an R file": 1_000_000_000,
  "objects in an R file": 10_000_000,
  "bytes in a part of a workbook": 2_000_000_000,
  "blank cells in a sheet": 50_000_000,
  "fields of metadata": 1_000,
  "merged cells": 2_000_000,
  images: 20_000,
  "pixels in an image": 16_384,
  "pixels in all": 20_000_000,
} as const;

export function checkLimit(what: keyof typeof LIMITS, count: number, place?: Place): void {
  if (count <= LIMITS[what]) return;
  throw new InputError(
    `${count.toLocaleString("en-US")} ${what} is over the limit of ${LIMITS[what].toLocaleString("en-US")}. ` +
      "Use a part of the data, or check that the file is not damaged.",
    place,
  );
}
