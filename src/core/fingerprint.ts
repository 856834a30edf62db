export interface Fingerprint {
  bytes: number;
  sha256: string;
}

/** How a file differs from its manifest's entry, if it does. With no checksum, only its size is compared. */
export function damageTo(bytes: number, sha256: string | undefined, expected: Fingerprint): string | undefined {
  if (bytes !== expected.bytes) return `it has ${bytes} bytes, not ${expected.bytes}`;
  return sha256 === undefined || sha256 === expected.sha256 ? undefined : "its checksum differs from the manifest's";
}
