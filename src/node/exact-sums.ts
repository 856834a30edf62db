export type NativeRuntime = typeof import("onnxruntime-node");

/** A field of a protocol buffer. The graph below is so small that every number and length takes one byte. */
function field(number: number, ...content: (string | number[])[]): number[] {
  const bytes = content.flatMap((part) => (typeof part === "string" ? [...Buffer.from(part)] : part));
  return [(number << 3) | 2, bytes.length, ...bytes];
}
const integer = (number: number, value: number): number[] => [number << 3, value];
const [uint8, int8, int32] = [2, 3, 6];
const tensor = (name: string, type: number): number[] => [...field(1, name), ...field(2, field(1, integer(1, type)))];

/** An ONNX model of one node, `sums = MatMulInteger(a, b)`. */
const product = Uint8Array.from([
  ...integer(1, 10),
  ...field(8, integer(2, 21)),
  ...field(
    7,
    field(1, field(1, "a"), field(1, "b"), field(2, "sums"), field(4, "MatMulInteger")),
    field(2, "product"),
    field(11, tensor("a", uint8)),
    field(11, tensor("b", int8)),
    field(12, tensor("sums", int32)),
  ),
]);

/**
 * Whether this CPU's fast 8-bit kernel adds exactly. On x64 without VNNI it overflows, and would give other answers than
 * elsewhere. ONNX Runtime's exact kernel takes twice as long, and is used when asked for even where it is not needed.
 */
export async function hasExactSums(ort: NativeRuntime): Promise<boolean> {
  const size = 16;
  const session = await ort.InferenceSession.create(product, { intraOpNumThreads: 1, logSeverityLevel: 3 });
  const { sums } = await session.run({
    a: new ort.Tensor(new Uint8Array(size * size).fill(255), [size, size]),
    b: new ort.Tensor(new Int8Array(size * size).fill(127), [size, size]),
  });
  await session.release();
  return (sums!.data as Int32Array).every((sum) => sum === size * 255 * 127);
}
