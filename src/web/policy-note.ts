import { policy } from "../core/policy.js";
import { element } from "./element.js";

export function policyNote(): HTMLElement {
  const link = element("a", { href: policy.url, target: "_blank", rel: "noopener noreferrer" }, policy.name);
  return element("p", { className: "retitle-policy" }, `${policy.warning} `, link);
}
