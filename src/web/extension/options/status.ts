import { messageOf } from "../../../core/errors.js";

export function byId<Found extends HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

/** Shows what the work returns, or why it failed, in the section of the page that it belongs to. */
export async function reporting(section: string, work: () => Promise<string>, failure = "Not saved"): Promise<void> {
  const [status, alert] = await work().then(
    (done) => [done, ""],
    (error) => ["", `${failure}: ${messageOf(error)}.`],
  );
  byId(section).querySelector("[role=status]")!.textContent = status!;
  byId(section).querySelector("[role=alert]")!.textContent = alert!;
}
