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

/** A new object each time, since the WebAssembly build writes to it. */
export function sessionOptions(exactKernel = false) {
  return {
    // Shapes change at every step, so a plan of memory would never be used twice.
    enableMemPattern: false,
    extra: {
      session: {
        // Otherwise the encoder's idle threads keep spinning on the cores that the decoder needs.
        force_spinning_stop: "1",
        x64quantprecision: exactKernel ? "1" : "0",
      },
    },
    logSeverityLevel: 3 as const,
  };
}

/** A decoder step is too small to gain from more threads than this. */
export function defaultThreads(cores: number): number {
  return Math.min(4, cores);
}

/** For ONNX Runtime's native and WebAssembly builds alike. */
export function wrapSession<Feed>(
  runtime: { Tensor: new (data: never, dims: readonly number[]) => Feed },
  session: { run(feeds: Record<string, NoInfer<Feed>>): Promise<unknown>; release(): Promise<void> },
): Session {
  return {
    async run(inputs) {
      const feeds = Object.entries(inputs).map(([name, { data, dims }]) => [
        name,
        new runtime.Tensor(data as never, dims),
      ]);
      return (await session.run(Object.fromEntries(feeds))) as Record<string, Tensor>;
    },
    release: () => session.release(),
  };
}

/** The WebAssembly build has no file system, and must be handed the weights that lie beside a graph. */
export function isSharedWeights(file: string): boolean {
  return file.endsWith(".bin");
}
