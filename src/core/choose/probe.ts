/** A linear reading of the pooled embedding of a title, which is higher for titles like those that editors changed. */
export interface Probe {
  offset: number;
  weights: number[];
}

export function readProbe({ offset, weights }: Probe, embedding: Float32Array): number {
  return weights.reduce((sum, weight, at) => sum + weight * embedding[at]!, offset);
}
