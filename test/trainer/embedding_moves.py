"""Prints how far training moved the encoder's and the decoder's embeddings, which both start as the backbone's."""

import json
import sys

from transformers import AutoModel, EncoderDecoderModel

start = AutoModel.from_pretrained(sys.argv[1]).get_input_embeddings().weight
trained = EncoderDecoderModel.from_pretrained(sys.argv[2])
parts = {"encoder": trained.encoder, "decoder": trained.decoder}
moves = {name: (part.get_input_embeddings().weight - start).abs().max().item() for name, part in parts.items()}
print(json.dumps(moves))
