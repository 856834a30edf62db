"""Builds, saves and loads each kind of network."""

import copy
from pathlib import Path
from typing import TypeAlias

from safetensors.torch import load_model, save_model
from transformers import (
    AutoModel,
    AutoModelForCausalLM,
    AutoModelForSeq2SeqLM,
    EncoderDecoderModel,
    GenerationConfig,
    MarianConfig,
    MarianMTModel,
    PreTrainedModel,
)

from ..job import TrainerError
from .lstm import Lstm
from .settings import Settings
from .vocabularies import END, PAD, Subwords, Vocabulary, Words

Network: TypeAlias = Lstm | PreTrainedModel
LSTM_FILE = "model.safetensors"
HEAD_SIZE = 64


def new_network(settings: Settings, vocabulary: Vocabulary) -> Network:
    if isinstance(vocabulary, Words) and settings.network != "transformer":
        return Lstm(len(vocabulary), settings.width, settings.layers, copies=vocabulary.copies)
    try:
        model = transformer(settings, vocabulary) if isinstance(vocabulary, Words) else pretrained(settings, vocabulary)
    except (TypeError, ValueError) as error:
        raise TrainerError(f"the backbone {settings.backbone} does not suit this preset: {error}") from error
    # A checkpoint brings the rules of its own task, such as BART's ban on repeated trigrams.
    ids = ("decoder_start_token_id", "eos_token_id", "pad_token_id")
    model.generation_config = GenerationConfig(**{name: getattr(model.config, name) for name in ids})
    return model


def transformer(settings: Settings, words: Words) -> PreTrainedModel:
    """Marian is the Transformer as Vaswani et al. published it."""
    sizes = {"layers": settings.layers, "attention_heads": settings.width // HEAD_SIZE, "ffn_dim": 4 * settings.width}
    config = MarianConfig(
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
        vocab_size=len(words),
        d_model=settings.width,
        max_position_embeddings=max(settings.input_tokens, settings.output_tokens + 1),
        activation_function="relu",
        scale_embedding=True,
        # With the class's smaller weights, the positions drown the words out.
        init_std=settings.width**-0.5,
        pad_token_id=PAD,
        decoder_start_token_id=PAD,
        eos_token_id=END,
    )
    return MarianMTModel(config)


def pretrained(settings: Settings, subwords: Subwords) -> PreTrainedModel:
    if settings.network == "pretrained":
        return AutoModelForSeq2SeqLM.from_pretrained(settings.backbone, dtype="float32")
    encoder = AutoModel.from_pretrained(settings.backbone, dtype="float32", add_pooling_layer=False)
    config = copy.deepcopy(encoder.config)
    config.update({"num_hidden_layers": settings.layers, "is_decoder": True, "add_cross_attention": True})
    decoder = AutoModelForCausalLM.from_config(config)
    # As in CodeBERT's own recipe for generating text, the new decoder starts from the encoder's embedding.
    decoder.base_model.embeddings.load_state_dict(encoder.embeddings.state_dict())
    model = EncoderDecoderModel(encoder=encoder, decoder=decoder)
    tokenizer = subwords.tokenizer
    model.config.decoder_start_token_id = tokenizer.cls_token_id
    model.config.eos_token_id = tokenizer.sep_token_id
    model.config.pad_token_id = tokenizer.pad_token_id
    return model


def save_network(model: Network, folder: Path) -> None:
    if isinstance(model, Lstm):
        save_model(model, str(folder / LSTM_FILE))
    else:
        model.save_pretrained(folder)


def load_network(folder: Path, settings: Settings, vocabulary: Vocabulary) -> Network:
    if settings.network in ("lstm", "lstm-copy"):
        model = new_network(settings, vocabulary)
        load_model(model, folder / LSTM_FILE)
        return model
    return AutoModelForSeq2SeqLM.from_pretrained(folder)
