import { RetitleError } from "../../core/errors.js";
import { isNetworkHost, networkDomains } from "../../core/policy.js";

/** The match patterns of the sites that need no further permission. */
export const builtInSites = networkDomains.map((domain) => `https://*.${domain}/*`);
export const contentFiles = { js: ["content.js"], css: ["content.css"] };

export function isBuiltIn({ protocol, hostname }: Pick<URL, "protocol" | "hostname">): boolean {
  return protocol === "https:" && isNetworkHost(hostname);
}

/** The match pattern for the one host of an address as a user types or pastes it. It has no port, which Firefox refuses. */
export function patternFor(address: string): string {
  const text = address.trim();
  const whole = text.includes("://") ? text : `https://${text}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || !/^[\w-]+(\.[\w-]+)*$/.test(url.hostname))
    throw new RetitleError(`"${text}" is not the address of one site, such as forum.example.org`);
  if (isBuiltIn(url)) throw new RetitleError(`retitle already works on ${url.hostname}`);
  return `${url.protocol}//${url.hostname}/*`;
}

export function siteName(pattern: string): string {
  return pattern.replace(/^https:\/\/|\/\*$/g, "").replace(/^(http:\/\/)?\*$/, "$1every site");
}
