"""A small builder of ONNX graphs over a model's named weights."""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from .weights import SCALES, TRANSPOSED, quantize

Shape = list[int | str]


class Graph:
    def __init__(self, weights: dict[str, NDArray[np.float32]], int8: bool) -> None:
        self.weights = weights
        self.int8 = int8
        self.nodes: list[onnx.NodeProto] = []
        self.initializers: dict[str, TensorProto] = {}
        self.constants: dict[tuple[str, tuple[int, ...], bytes], str] = {}
        self.inputs: list[onnx.ValueInfoProto] = []
        self.outputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, kind: int, shape: Shape) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str, kind: int, shape: Shape) -> None:
        for node in self.nodes:
            for names in (node.input, node.output):
                names[:] = [name if other == value else other for other in names]
        self.outputs.append(helper.make_tensor_value_info(name, kind, shape))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.op_with_outputs(1, kind, *inputs, **attributes)[0]

    def op_with_outputs(self, count: int, kind: str, *inputs: str, **attributes: Any) -> list[str]:
        outputs = [f"{kind}_{len(self.nodes)}_{index}" for index in range(count)]
        self.nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs

    def split(self, value: str, count: int, axis: int) -> list[str]:
        return self.op_with_outputs(count, "Split", value, axis=axis, num_outputs=count)

    def constant(self, value: Any, dtype: type = np.int64) -> str:
        """Equal ones are stored once, which the runtime would otherwise see to at every start."""
        array: NDArray[Any] = np.asarray(value, dtype)
        key = (array.dtype.name, array.shape, array.tobytes())
        return self.store(self.constants.setdefault(key, f"constant_{len(self.constants)}"), array)

    def store(self, name: str, array: NDArray[Any]) -> str:
        self.initializers[name] = numpy_helper.from_array(array, name)
        return name

    def weight(self, name: str) -> str:
        return self.store(name, self.weights[name])

    def matrix(self, *names: str) -> list[str]:
        """The named matrices side by side, [inputs, outputs], followed by their scales in an int8 graph."""
        name = "+".join(names) + TRANSPOSED
        matrix = np.ascontiguousarray(np.concatenate([self.weights[name] for name in names]).T)
        if not self.int8:
            return [self.store(name, matrix)]
        levels, scales = quantize(matrix)
        return [self.store(name, levels), self.store(name + SCALES, scales)]

    def linear(self, value: str, *names: str) -> str:
        """[..., inputs] to [..., outputs]."""
        if not self.int8:
            return self.op("MatMul", value, *self.matrix(*names))
        return self.op("Mul", *self.product(value, *names))

    def product(self, value: str, *names: str, rectified: bool = False) -> tuple[str, str]:
        """The 8-bit product of each token over its peak, and the peaks. With `rectified`, negative inputs are 0."""
        # Each token is quantised by its own peak. With one scale for the whole tensor, T5's outliers would swamp
        # the other tokens, and a question's answer would depend on the others in its batch.
        peak = self.op("ReduceMax", value if rectified else self.op("Abs", value), self.constant([-1]))
        peak = self.op("Max", peak, self.constant(1e-12, np.float32))
        step = self.constant(1 / 255 if rectified else 1 / 127, np.float32)
        zero = self.constant(0 if rectified else 128, np.uint8)
        if rectified:
            # Scales by block spare a pass over the widest tensor, and their zero can only be 0.
            width = self.weights[names[0]].shape[1]
            blocks = {"axis": 2, "block_size": width, "output_dtype": TensorProto.UINT8}
            inputs = self.op("QuantizeLinear", value, self.op("Mul", peak, step), **blocks)
        else:
            inputs = self.op("QuantizeLinear", self.op("Div", value, peak), step, zero)
        levels, scales = self.matrix(*names)
        # ONNX Runtime needs the weights' zero spelled out to convert them for CPUs whose 8-bit sums overflow,
        # and fails if two matrices share one.
        zeros = (zero, self.store(f"zero_{len(self.nodes)}", np.asarray(0, np.int8)))
        return self.op("MatMulIntegerToFloat", inputs, levels, step, scales, *zeros, domain="com.microsoft"), peak

    def around_relu(self, value: str, first: str, second: str) -> str:
        """Two linear layers with a ReLU between. A positive factor passes through it, so both peaks come last."""
        if not self.int8:
            return self.linear(self.op("Relu", self.linear(value, first)), second)
        inner, inner_peak = self.product(value, first)
        outer, outer_peak = self.product(inner, second, rectified=True)
        return self.op("Mul", outer, self.op("Mul", inner_peak, outer_peak))

    def linear_with_outliers(self, value: str, name: str, outliers: list[int]) -> str:
        """As `linear`, with the inputs in `outliers` kept in full precision, so that they do not set the peak."""
        if not self.int8:
            return self.linear(value, name)
        others = np.ones(self.weights[name].shape[1], np.float32)
        others[outliers] = 0
        levels, scales = self.matrix(name)
        places = self.constant(outliers)
        rows = self.op("Mul", self.op("Cast", self.op("Gather", levels, places), to=TensorProto.FLOAT), scales)
        exact = self.op("MatMul", self.op("Gather", value, places, axis=-1), rows)
        return self.op("Add", self.linear(self.op("Mul", value, self.constant(others, np.float32)), name), exact)

    def lookup(self, name: str, ids: str) -> str:
        """[batch, tokens] to the named embedding's vectors, [batch, tokens, size]."""
        matrix, *scales = self.matrix(name)
        size = self.weights[name].shape[1]
        # The vectors are the matrix's columns, which Gather would copy a byte at a time.
        places = self.op("Expand", self.op("Reshape", ids, self.constant([1, -1])), self.constant([size, 1]))
        vectors = self.op("Transpose", self.op("GatherElements", matrix, places, axis=1))
        vectors = self.op("Reshape", vectors, self.op("Concat", self.op("Shape", ids), self.constant([size]), axis=0))
        if not scales:
            return vectors
        factors = self.op("Unsqueeze", self.op("Gather", scales[0], ids), self.constant([2]))
        return self.op("Mul", self.op("Cast", vectors, to=TensorProto.FLOAT), factors)

    def model(self, name: str) -> onnx.ModelProto:
        graph = helper.make_graph(self.nodes, name, self.inputs, self.outputs, list(self.initializers.values()))
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=11, producer_name="retitle")
