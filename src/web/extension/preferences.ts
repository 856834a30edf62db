import { RetitleError } from "../../core/errors.js";
import { newerFormat } from "../../core/format-version.js";

const formatVersion = 1;

export interface Preferences {
  /** By host name: whether model suggestions are on. A site is listed once they have been turned on there. */
  modelSites: Record<string, boolean>;
  protectedWords: string[];
}

/** From `storage.local`, because `storage.sync` would send them to the browser's maker. */
export async function readPreferences(): Promise<Preferences> {
  const stored = await chrome.storage.local.get<Preferences>({
    formatVersion,
    modelSites: {},
    protectedWords: [],
  } as Preferences);
  const newer = newerFormat(stored, formatVersion);
  if (newer) throw new RetitleError(`the store of options ${newer}`);
  return stored;
}

export async function saveProtectedWords(protectedWords: string[]): Promise<void> {
  await readPreferences();
  await chrome.storage.local.set({ formatVersion, protectedWords });
}

export async function allowModel(site: string, isOn: boolean): Promise<void> {
  const { modelSites } = await readPreferences();
  await chrome.storage.local.set({ formatVersion, modelSites: { ...modelSites, [site]: isOn } });
}
