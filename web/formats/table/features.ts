import { BARCODE, FEATURE, FEATURE_NAME, SAMPLE } from "./names.ts";
import { key, type Profile, type Sheet } from "./table.ts";

// Other fields count microbes, genes or mutations in samples, and mostly write a sample a column.

const mostly = (names: string[] | undefined, pattern: RegExp): boolean => {
  const some = names?.slice(0, 200) ?? [];
  return some.filter((name) => pattern.test(name)).length > 0.7 * some.length;
};

export const areFeatures = (names?: string[]): boolean => mostly(names, FEATURE);

export const areBarcodes = (names?: string[]): boolean => mostly(names, BARCODE);

/** The column that names such things: the first, unless another is headed so. */
export function featureColumn({ columns, header }: Sheet): Profile | undefined {
  const first = columns.find(({ name }) => /^#?(otu|asv)[ _]?id$/i.test(name)) ?? columns[0];
  const rest = columns.filter((column) => column !== first);
  if (
    !first ||
    !header ||
    rest.filter(({ numeric }) => numeric).length < Math.max(2, rest.length / 3)
  )
    return undefined;
  const distinct = first.distinct > 0.9 * first.values.length;
  // The word "gene" may itself be counted.
  const headed =
    FEATURE_NAME.test(key(first.name)) &&
    (first.numeric
      ? distinct && /id$/i.test(first.name)
      : first.distinct > first.values.length / 2);
  const named = rest.map(({ name }) => name);
  if (!first.numeric && distinct && mostly(named, SAMPLE)) return first;
  // Digests also serve as documents' ids.
  return headed || (areFeatures(first.values) && !/^(doc|id$|text)/i.test(first.name))
    ? first
    : undefined;
}

export const countsFeatures = (sheet: Sheet): boolean =>
  featureColumn(sheet) !== undefined || areFeatures(sheet.columns.map(({ name }) => name));

/** Whether a table is about such things, as a taxonomy is, and not about the samples. */
export const describesFeatures = ({ columns: [first] }: Sheet): boolean =>
  first !== undefined && FEATURE_NAME.test(key(first.name));
