import { platformOf } from "../../core/platform.js";
import type { Post } from "../posts/questions.js";

const ownDomains = /^(?:(?:\w+\.)*stackoverflow|(?:meta\.)?(?:superuser|serverfault|askubuntu|stackapps))$/;

/** The host of a site as the API names it (`superuser`, `beer`, `beer.meta`), or as a dump does. */
export function hostOf(site: string): string | undefined {
  if (!/^[a-z\d-]+(?:\.[a-z\d-]+)*$/i.test(site)) return undefined;
  const name = site.toLowerCase();
  if (ownDomains.test(name)) return `${name}.com`;
  if (name === "mathoverflow") return "mathoverflow.net";
  return /^[^.]+(?:\.meta)?$/.test(name) ? `${name}.stackexchange.com` : name;
}

/** A link from a file is kept only if it leads to the web, so that a page cannot be given a `javascript:` one. */
export function editLink(post: Post): string | undefined {
  const { id, site, link } = post;
  const isOnStackExchange = platformOf(post) === "stack-exchange";
  if (link && /^https?:\/\//i.test(link) && URL.canParse(link)) {
    const { origin, pathname, href } = new URL(link);
    const [, team = "", linkedId] = /^(\/c\/[^/]+)?\/q(?:uestions)?\/(\d+)(?:\/|$)/.exec(pathname) ?? [];
    return linkedId && isOnStackExchange ? `${origin}${team}/posts/${linkedId}/edit` : href;
  }
  const host = isOnStackExchange && site && hostOf(site);
  const number = numberIn(id);
  return host && number ? `https://${host}/posts/${number}/edit` : undefined;
}

/** pandas writes a column of whole numbers as 12.0 when one of its cells is empty. */
export function numberIn(id: Post["id"]): string | undefined {
  return /^(\d+)(?:\.0+)?$/.exec(String(id).trim())?.[1];
}
