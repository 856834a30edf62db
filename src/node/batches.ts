/** Larger batches are no faster, since every question in one is padded to its longest. */
const batchSize = 8;
const patienceMs = 50;

/** Items in small batches. When the source pauses, a batch goes out unfilled, as its writer may await the answer. */
export async function* inBatches<Item>(items: Iterable<Item> | AsyncIterable<Item>): AsyncGenerator<Item[]> {
  const source = (async function* () {
    yield* items;
  })();
  const batch: Item[] = [];
  try {
    while (true) {
      const pending = source.next();
      if (batch.length > 0 && (await stalls(pending))) yield batch.splice(0);
      const next = await pending;
      if (next.done) break;
      if (batch.push(next.value) === batchSize) yield batch.splice(0);
    }
  } finally {
    void source.return();
  }
  if (batch.length > 0) yield batch;
}

/** A failure counts as a stall, so that the items before it are answered before it is thrown. */
function stalls(pending: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, patienceMs, true);
    pending
      .then(
        () => resolve(false),
        () => resolve(true),
      )
      .finally(() => clearTimeout(timer));
  });
}
