import { specialIds } from "../text/tokenizer.js";
import type { Network, Tensor } from "./session.js";

/** A node in the tree of everything written so far for one source. */
export interface Prefix {
  token: number;
  parent: Prefix | undefined;
  /** The cached keys and values of this token, once the decoder has seen it. */
  state?: Float32Array;
  /** A next token whose score is wanted even if it is not among the likeliest. */
  askedToken?: number;
}

/** Log probabilities of what may follow a prefix. */
export interface Prediction {
  topTokens: ArrayLike<number>;
  topScores: ArrayLike<number>;
  askedScore: number;
}

export function startPrefix(token = specialIds.start): Prefix {
  return { token, parent: undefined };
}

export function tokensOf(prefix: Prefix): number[] {
  const tokens: number[] = [];
  for (let node = prefix; node.parent; node = node.parent) tokens.push(node.token);
  return tokens.reverse();
}

/** A batch of encoded sources, whose prefixes can be extended. */
export class PrefixDecoder {
  readonly #network: Network;
  readonly #encoded: Record<string, Tensor>;
  #selection: { key: string; tensors: Record<string, Tensor> };
  #pastBuffer = new Float32Array(0);

  private constructor(network: Network, encoded: Record<string, Tensor>, count: number) {
    this.#network = network;
    this.#encoded = encoded;
    this.#selection = { key: Array.from({ length: count }, (_, index) => index).join(), tensors: encoded };
  }

  static async encode(network: Network, sources: readonly number[][]): Promise<PrefixDecoder> {
    const length = Math.max(...sources.map((ids) => ids.length));
    const source = { data: new Int32Array(sources.length * length), dims: [sources.length, length] };
    for (const [row, ids] of sources.entries()) source.data.set(ids, row * length);
    return new PrefixDecoder(network, { source, ...(await network.encoder.run({ source })) }, sources.length);
  }

  /** The mean of what the first decoder layer is given for a source's tokens `from` to `to`, both included. */
  pooledEmbedding(source: number, from: number, to: number): Float32Array {
    const { data, dims } = this.#encoded.memory_value_0!;
    const [, heads, length, size] = dims as [number, number, number, number];
    const mean = new Float32Array(heads * size);
    for (let at = 0; at < mean.length; at++) {
      const first = (source * heads + Math.floor(at / size)) * length * size + (at % size);
      let sum = 0;
      for (let token = from; token <= to; token++) sum += data[first + token * size]!;
      mean[at] = sum / (to - from + 1);
    }
    return mean;
  }

  /**
   * One decoder call for a list of prefixes per source. A prefix's parent was in an earlier call or is in this one,
   * so the same call takes a step of every beam or scores whole titles.
   */
  async predict(prefixes: readonly Prefix[][], topCount: number): Promise<Prediction[][]> {
    const active = [...prefixes.keys()].filter((source) => prefixes[source]!.length > 0);
    const predictions = prefixes.map((): Prediction[] => []);
    if (active.length === 0) return predictions;
    const inputs = this.#treeInputs(active.map((source) => prefixes[source]!));
    const outputs = await this.#network.decoder.run({
      ...this.#select(active),
      ...inputs,
      top_count: { data: Int32Array.of(topCount), dims: [1] },
    });
    const slice = (name: string, at: number, size: number): Tensor["data"] =>
      outputs[name]!.data.subarray(at * size, (at + 1) * size);
    for (const [row, source] of active.entries()) {
      predictions[source] = prefixes[source]!.map((prefix, column) => {
        const at = row * inputs.tokens.dims[1]! + column;
        prefix.state = slice("states", at, this.#network.stateSize) as Float32Array;
        return {
          topTokens: slice("top_tokens", at, topCount),
          topScores: slice("top_scores", at, topCount),
          askedScore: outputs.asked_scores!.data[at]!,
        };
      });
    }
    return predictions;
  }

  #treeInputs(rows: readonly Prefix[][]): Record<"tokens" | "asked_tokens" | "distances" | "past", Tensor> {
    const { stateSize } = this.#network;
    const ancestors = rows.map(cachedAncestors);
    const width = Math.max(...rows.map((row) => row.length));
    const pastLength = Math.max(1, ...ancestors.map((nodes) => nodes.length));
    const all = pastLength + width;
    const pastSize = rows.length * pastLength * stateSize;
    // Stale numbers in the padding do no harm, since no distance points at them.
    if (this.#pastBuffer.length < pastSize) this.#pastBuffer = new Float32Array(2 * pastSize);
    const tokens = new Int32Array(rows.length * width);
    const asked = new Int32Array(rows.length * width);
    const distances = new Int32Array(rows.length * width * all).fill(-1);

    for (const [row, prefixes] of rows.entries()) {
      const places = new Map<Prefix, number>();
      for (const [place, node] of ancestors[row]!.entries()) {
        places.set(node, place);
        this.#pastBuffer.set(node.state!, (row * pastLength + place) * stateSize);
      }
      for (const [column, prefix] of prefixes.entries()) places.set(prefix, pastLength + column);
      for (const [column, prefix] of prefixes.entries()) {
        const at = row * width + column;
        tokens[at] = prefix.token;
        asked[at] = prefix.askedToken ?? 0;
        let distance = 0;
        for (let node: Prefix | undefined = prefix; node; node = node.parent) {
          distances[at * all + places.get(node)!] = distance++;
        }
      }
    }
    return {
      tokens: { data: tokens, dims: [rows.length, width] },
      asked_tokens: { data: asked, dims: [rows.length, width, 1] },
      distances: { data: distances, dims: [rows.length, width, all] },
      past: { data: this.#pastBuffer.subarray(0, pastSize), dims: [rows.length, pastLength, stateSize] },
    };
  }

  /** The encoder's outputs for the sources still at work, so that a finished one costs nothing more. */
  #select(sources: number[]): Record<string, Tensor> {
    if (this.#selection.key !== sources.join()) {
      const tensors = Object.entries(this.#encoded).map(([name, tensor]) => [name, selectRows(tensor, sources)]);
      this.#selection = { key: sources.join(), tensors: Object.fromEntries(tensors) };
    }
    return this.#selection.tensors;
  }
}

function cachedAncestors(prefixes: readonly Prefix[]): Prefix[] {
  const found = new Set<Prefix>();
  for (const prefix of prefixes) {
    for (let node = prefix.parent; node?.state && !found.has(node); node = node.parent) found.add(node);
  }
  return [...found];
}

function selectRows({ data, dims }: Tensor, rows: number[]): Tensor {
  const size = data.length / dims[0]!;
  const first = rows[0]!;
  const adjacent = rows.every((row, index) => row === first + index);
  const selected = adjacent
    ? data.subarray(first * size, (first + rows.length) * size)
    : data.slice(0, rows.length * size);
  if (!adjacent)
    for (const [index, row] of rows.entries()) selected.set(data.subarray(row * size, (row + 1) * size), index * size);
  return { data: selected, dims: [rows.length, ...dims.slice(1)] };
}
