import { policy } from "../core/policy.js";
import { element } from "./element.js";

export function policyLink(): HTMLAnchorElement {
  return element("a", { href: policy.url, target: "_blank", rel: "noopener noreferrer" }, policy.name);
}

export function policyNote(): HTMLElement {
  return element("p", { className: "retitle-policy" }, `${policy.warning} `, policyLink());
}
