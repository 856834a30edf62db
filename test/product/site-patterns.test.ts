import fc from "fast-check";
import { expect, it } from "vitest";
import { RetitleError } from "../../src/core/errors.js";
import { patternFor, siteName } from "../../src/web/extension/site-patterns.js";

it("asks for the one host of any address, and gives the same for the name that it then lists", () => {
  const addresses = fc.webUrl({
    withQueryParameters: true,
    withFragments: true,
    authoritySettings: { withPort: true },
  });
  const check = (address) => {
    const { protocol, hostname } = new URL(address);
    expect(patternFor(address)).toBe(`${protocol}//${hostname}/*`);
    expect(patternFor(siteName(patternFor(address)))).toBe(patternFor(address));
  };
  fc.assert(fc.property(addresses, check), { seed: 1 });
});

it.each(["", "*", "https://*/*", "<all_urls>", "file:///etc", "https://", "a..b"])("refuses %j", (address) => {
  expect(() => patternFor(address)).toThrow(RetitleError);
});
