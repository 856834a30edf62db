/** What to say of a stored value that a later release wrote, as the end of a sentence. Nothing if it can be read. */
export function newerFormat(value: unknown, latestVersion: number): string | undefined {
  const version = (value as { formatVersion?: unknown } | null | undefined)?.formatVersion;
  return typeof version === "number" && version > latestVersion
    ? `has format version ${version}, and this retitle reads up to ${latestVersion}; upgrade retitle`
    : undefined;
}
