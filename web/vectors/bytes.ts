/** Where the site keeps the table, or else the bytes that a single file carries. */
export type TableSource = string | Uint8Array | null;

let source: TableSource = null;
let loading: Promise<Uint8Array | null> | undefined;

export function findTableAt(where: TableSource): void {
  source = where;
}

async function download(address: string): Promise<Uint8Array> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return new Uint8Array(await response.arrayBuffer());
}

/** A download that failed is tried again at the next call. */
export async function tableBytes(): Promise<Uint8Array | null> {
  if (typeof source !== "string") return source;
  loading ??= download(source).catch(() => {
    loading = undefined;
    return null;
  });
  return loading;
}
