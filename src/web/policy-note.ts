import type { Policy } from "../core/policy.js";
import { element } from "./element.js";

export function policyLink({ name, url }: Policy): HTMLAnchorElement {
  return element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, name);
}

export function policyNote(policy: Policy): HTMLElement {
  return element("p", { className: "retitle-policy" }, `${policy.warning} `, policyLink(policy));
}
