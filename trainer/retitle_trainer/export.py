"""A trained model to the network files of a model folder."""

import json
from pathlib import Path

import onnx
from onnx.external_data_helper import set_external_data
from transformers import T5ForConditionalGeneration

from .backbone import architecture
from .t5_graphs import decoder_graph, encoder_graph
from .weights import GRAPH_FILES

EMBEDDING_FILE = "embedding.bin"


def export(model: T5ForConditionalGeneration, folder: Path, precision: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file, build in zip(GRAPH_FILES, (encoder_graph, decoder_graph), strict=True):
        graph = build(model, precision == "int8")
        (folder / EMBEDDING_FILE).write_bytes(move_embedding_out(graph))
        (folder / file).write_bytes(graph.SerializeToString())
    (folder / "architecture.json").write_text(json.dumps(architecture(model), indent=2) + "\n", encoding="utf-8")


def move_embedding_out(model: onnx.ModelProto) -> bytes:
    """Both graphs use the embedding, so both point at one file that holds it."""
    content = b""
    for tensor in model.graph.initializer:
        if tensor.name.startswith("shared.weight"):
            set_external_data(tensor, EMBEDDING_FILE, offset=len(content), length=len(tensor.raw_data))
            content += tensor.raw_data
            tensor.ClearField("raw_data")
    return content
