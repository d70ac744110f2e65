/** Undoes gzip in a browser, as `#decompress`. An error of `chunks` passes through as it is. */
export async function* decompress(
  chunks: AsyncIterable<Uint8Array>,
  damaged: () => Error,
): AsyncIterable<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const reader = readable.getReader();
  let upstream: unknown;
  let taken: (() => void) | undefined;
  let waiting = false;
  let closed = false;
  const feed = async (): Promise<void> => {
    try {
      for await (const chunk of chunks) {
        // A stream may accept any number of writes, so the reader sets the pace.
        if (!waiting && !closed) await new Promise<void>((resolve) => (taken = resolve));
        if (closed) return;
        await writer.write(chunk as Uint8Array<ArrayBuffer>).catch(() => (closed = true));
      }
    } catch (error) {
      upstream = error;
    }
    await (upstream ? writer.abort(upstream) : writer.close()).catch(() => undefined);
  };
  void feed();
  try {
    for (;;) {
      waiting = true;
      taken?.();
      const { done, value } = await reader.read().catch(() => {
        throw upstream ?? damaged();
      });
      waiting = false;
      if (upstream) throw upstream;
      if (done) return;
      yield value;
    }
  } finally {
    closed = true;
    taken?.();
    void reader.cancel().catch(() => undefined);
  }
}
