import * as v from "valibot";
import { questionKinds } from "../../core/question.js";

const draftSchema = v.object({
  title: v.string(),
  body: v.string(),
  tags: v.string(),
  kind: v.optional(v.picklist(questionKinds), "question"),
});
const draftsSchema = v.object({ shown: draftSchema, setAside: v.array(draftSchema), rulesOnly: v.boolean() });

/** A question as it stands in the form. */
export type Draft = v.InferOutput<typeof draftSchema>;
/** All that the user has entered, but for the token. */
export type Drafts = v.InferOutput<typeof draftsSchema>;

// Session storage outlasts Back and a reload, and ends with the tab.
const key = "retitle-drafts";

export function loadDrafts(): Drafts | undefined {
  try {
    return v.parse(draftsSchema, JSON.parse(sessionStorage.getItem(key) ?? ""));
  } catch {
    return undefined;
  }
}

/** False where the browser forbids storage, or has no room. */
export function saveDrafts(drafts: Drafts): boolean {
  try {
    // If there is no room, an older text must not come back in this one's place.
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, JSON.stringify(drafts));
    return true;
  } catch {
    return false;
  }
}
