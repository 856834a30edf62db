const longestWaitMs = 3000;

/**
 * A file that touches `localStorage` too soon after Chromium opens it gets an empty one, whose writes are lost without
 * an error. The load event and a timer can both be too soon. Any answer from the browser's own process is late enough.
 */
export function storageIsReady(): Promise<unknown> {
  return new Promise((resolve) => {
    Promise.resolve(navigator.storage?.persisted()).then(resolve, resolve);
    setTimeout(resolve, longestWaitMs);
  });
}
