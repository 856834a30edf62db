export interface Policy {
  /** What a user must know before posting a model's wording. */
  warning: string;
  name: string;
  url: string;
}

export const stackOverflowPolicy: Policy = {
  warning:
    "Stack Overflow bans generated content, and a moderator has written that this covers rephrasing. Posting a model's wording could get you suspended.",
  name: "Stack Overflow's policy on generative AI",
  url: "https://meta.stackoverflow.com/questions/421831",
};

export function policyOf(site: string): Policy {
  if (/^(?:meta\.|www\.)?stackoverflow\.com$/.test(site)) return stackOverflowPolicy;
  return {
    warning: `Many Stack Exchange sites ban generated content. If ${site} does, posting a model's wording could get you suspended.`,
    name: `The policy of ${site} on generated content, in the network's list`,
    url: "https://meta.stackexchange.com/questions/396626",
  };
}
