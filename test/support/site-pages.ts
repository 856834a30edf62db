import { discourseReply } from "./sites/discourse.js";
import { gitHubReply } from "./sites/github.js";
import { stackExchangeReply } from "./sites/stack-exchange.js";

/** What our stand-ins answer at a URL: a host that begins with `git` is GitHub's, and with `forum` Discourse's. */
export function siteReply(address) {
  const url = new URL(address);
  if (url.hostname.startsWith("git")) return gitHubReply(url);
  return url.hostname.startsWith("forum") ? discourseReply(url) : stackExchangeReply(url);
}
