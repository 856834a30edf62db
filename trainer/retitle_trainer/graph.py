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
        self.inputs: list[onnx.ValueInfoProto] = []
        self.outputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, kind: int, shape: Shape) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str, kind: int, shape: Shape) -> None:
        self.nodes.append(helper.make_node("Identity", [value], [name]))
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
        return self.store(f"constant_{len(self.initializers)}", np.asarray(value, dtype))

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

    def linear(self, value: str, *names: str, signed: bool = True) -> str:
        """[..., inputs] to [..., outputs]. `signed` is false for values that are never negative."""
        if not self.int8:
            return self.op("MatMul", value, *self.matrix(*names))
        # Each token is quantised by its own peak. With one scale for the whole tensor, T5's outliers would swamp
        # the other tokens, and a question's answer would depend on the others in its batch.
        peak = self.op("ReduceMax", self.op("Abs", value) if signed else value, self.constant([-1]))
        peak = self.op("Max", peak, self.constant(1e-12, np.float32))
        step = self.constant(1 / 127 if signed else 1 / 255, np.float32)
        zero = self.constant(128 if signed else 0, np.uint8)
        inputs = self.op("QuantizeLinear", self.op("Div", value, peak), step, zero)
        levels, scales = self.matrix(*names)
        # ONNX Runtime needs the weights' zero spelled out to convert them for CPUs whose 8-bit sums overflow.
        zeros = (zero, self.constant(0, np.int8))
        product = self.op("MatMulIntegerToFloat", inputs, levels, step, scales, *zeros, domain="com.microsoft")
        return self.op("Mul", product, peak)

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
        vectors = self.op("Gather", matrix, ids, axis=1)
        if scales:
            vectors = self.op("Mul", self.op("Cast", vectors, to=TensorProto.FLOAT), self.op("Gather", scales[0], ids))
        return self.op("Transpose", vectors, perm=[1, 2, 0])

    def model(self, name: str) -> onnx.ModelProto:
        graph = helper.make_graph(self.nodes, name, self.inputs, self.outputs, list(self.initializers.values()))
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=11, producer_name="retitle")
