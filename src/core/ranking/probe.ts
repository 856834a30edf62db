/** A linear reading of the encoder's view of a title, which is higher for titles like those that editors changed. */
export interface Probe {
  offset: number;
  weights: number[];
}

export function readProbe({ offset, weights }: Probe, view: Float32Array): number {
  return weights.reduce((sum, weight, at) => sum + weight * view[at]!, offset);
}
