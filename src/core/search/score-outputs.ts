import { specialIds } from "../text/tokenizer.js";
import { type Prefix, type PrefixDecoder, startPrefix } from "./prefix-decoder.js";

/** The log probability of each given output of each source, in one decoder call. */
export async function scoreOutputs(decoder: PrefixDecoder, outputs: readonly number[][][]): Promise<number[][]> {
  const chains = outputs.map((list) => list.map(chainOf));
  const predictions = await decoder.predict(
    chains.map((list) => list.flat()),
    1,
  );
  return chains.map((list, source) => {
    let next = 0;
    return list.map((chain) => chain.reduce((sum) => sum + predictions[source]![next++]!.askedScore, 0));
  });
}

function chainOf(tokens: readonly number[]): Prefix[] {
  const chain = [startPrefix()];
  for (const token of tokens) chain.push({ token, parent: chain.at(-1) });
  for (const [index, prefix] of chain.entries()) prefix.askedToken = tokens[index] ?? specialIds.end;
  return chain;
}
