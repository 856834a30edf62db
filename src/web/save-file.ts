import { element } from "./element.js";

export function saveFile(name: string, text: string, type: string): void {
  element("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}
