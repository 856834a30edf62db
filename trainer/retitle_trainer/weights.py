"""How weights are stored in the ONNX files, in both directions.

An initializer has the name that Transformers gives the weight. Matrices that are applied as one are stacked, and
their names joined with "+". A matrix is stored transposed, as [inputs, outputs], and its name then ends in
":transposed". An int8 matrix has a second initializer, whose name adds ":scales".
"""

import json
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from transformers import T5ForConditionalGeneration

from .backbone import assemble

TRANSPOSED = ":transposed"
SCALES = ":scales"
GRAPH_FILES = ("encoder.onnx", "decoder.onnx")


def quantize(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Symmetric 8-bit levels [inputs, outputs], and a scale for each output."""
    scales = np.maximum(np.abs(matrix).max(axis=0) / 127, 1e-12).astype(np.float32)
    return np.rint(matrix / scales).astype(np.int8), scales


def load_exported(folder: Path) -> T5ForConditionalGeneration:
    """The model that an exported folder holds, in full precision."""
    stored = {
        tensor.name: onnx.numpy_helper.to_array(tensor)
        for file in GRAPH_FILES
        for tensor in onnx.load(folder / file).graph.initializer
    }
    weights: dict[str, torch.Tensor] = {}
    for joined, array in stored.items():
        if not joined.endswith((".weight", TRANSPOSED)):
            continue
        names = joined.removesuffix(TRANSPOSED).split("+")
        matrix = array * stored[joined + SCALES] if joined + SCALES in stored else array
        matrix = np.ascontiguousarray(matrix.T) if joined.endswith(TRANSPOSED) else matrix
        weights |= {name: torch.tensor(part) for name, part in zip(names, np.split(matrix, len(names)), strict=True)}
    return assemble(json.loads((folder / "architecture.json").read_text(encoding="utf-8")), weights)
