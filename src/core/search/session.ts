export interface Tensor {
  data: Float32Array | Int32Array;
  dims: readonly number[];
}

/** One ONNX graph, run by whatever runtime the host has. */
export interface Session {
  run(inputs: Record<string, Tensor>): Promise<Record<string, Tensor>>;
  release(): Promise<void>;
}

export interface Network {
  encoder: Session;
  decoder: Session;
  /** The numbers in one token's self-attention keys and values, over all decoder layers. */
  stateSize: number;
}
