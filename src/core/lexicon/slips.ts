const letters = "abcdefghijklmnopqrstuvwxyz";
const vowels = "aeiouy";

/**
 * The words that `word` is a typical slip of the hand for. Names differ from words by a first or last letter
 * (`stringr`, `xpath`), by a consonant (`deno`) or by the vowel of `flickr`, so those are no slips, and the shorter a word
 * is, the fewer kinds of slip count.
 */
export function* slipsOf(word: string): Generator<string> {
  const { length } = word;
  for (let at = 0; at < length && length >= 4; at++) {
    const [head, letter, tail] = [word.slice(0, at), word[at]!, word.slice(at + 1)];
    if (tail && tail[0] !== letter) yield head + tail[0] + letter + tail.slice(1);
    if (at === 0 || length < 5) continue;
    yield head + letter + letter + tail;
    if (letter === tail[0] || (length >= 7 && tail)) yield head + tail;
    if (length >= 6 && letter + tail !== "r") for (const left of letters) yield head + left + letter + tail;
    if (length >= 7 && tail && vowels.includes(letter)) for (const meant of vowels) yield head + meant + tail;
  }
}
