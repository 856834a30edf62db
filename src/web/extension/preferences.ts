import { RetitleError } from "../../core/errors.js";
import { newerFormat } from "../../core/format-version.js";
import { mayGoToStackExchange } from "../../core/policy.js";
import type { Question } from "../../core/question.js";
import type { Settings } from "../../core/settings.js";

const formatVersion = 2;

export interface Preferences {
  /** By Stack Exchange host: whether model suggestions are on. A site is listed once they have been turned on there. */
  modelSites: Record<string, boolean>;
  settings: Settings;
}

/** Version 1 had protected words and no other setting. */
type Stored = Partial<Preferences> & { protectedWords?: string[] };

/** From `storage.local`, because `storage.sync` would send them to the browser's maker. */
export async function readPreferences(): Promise<Preferences> {
  const stored = await chrome.storage.local.get<Stored>(null);
  const newer = newerFormat(stored, formatVersion);
  if (newer) throw new RetitleError(`the store of options ${newer}`);
  const { modelSites = {}, protectedWords, settings = protectedWords?.length ? { protectedWords } : {} } = stored;
  return { modelSites, settings };
}

/** Always writes the latest version. */
export async function changePreferences(change: (old: Preferences) => Partial<Preferences>): Promise<void> {
  const old = await readPreferences();
  await chrome.storage.local.set({ formatVersion, ...old, ...change(old) });
  await chrome.storage.local.remove("protectedWords");
}

export function allowModel(site: string, isOn: boolean): Promise<void> {
  return changePreferences(({ modelSites }) => ({ modelSites: { ...modelSites, [site]: isOn } }));
}

/** Only a post that is bound for Stack Exchange needs the user's consent. */
export function isModelOn({ modelSites }: Preferences, question: Question, link: string): boolean {
  return !mayGoToStackExchange({ ...question, link }) || modelSites[new URL(link).hostname] === true;
}
