"""A pretrained T5, fitted to the vocabulary that `retitle train` chose."""

import json

import torch
from transformers import AutoConfig, AutoTokenizer, T5ForConditionalGeneration

from .job import TrainerError


def backbone_pieces(name: str) -> list[tuple[str, float]]:
    try:
        config = AutoConfig.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise TrainerError(f"cannot load the backbone {name}: {error}") from error
    if config.model_type != "t5" or config.feed_forward_proj not in ("relu", "gated-gelu"):
        raise TrainerError(f"the backbone must be a T5, and {name} is a {config.model_type}")
    model = json.loads(AutoTokenizer.from_pretrained(name).backend_tokenizer.to_str())["model"]
    if model["type"] != "Unigram":
        raise TrainerError(f"the backbone must have a SentencePiece unigram vocabulary, and {name} has {model['type']}")
    return [(piece, score) for piece, score in model["vocab"]]


def load_backbone(name: str, rows: list[list[int]]) -> T5ForConditionalGeneration:
    pretrained = T5ForConditionalGeneration.from_pretrained(name, dtype=torch.float32)
    weights = pretrained.state_dict()
    for key in ("shared.weight", "lm_head.weight"):
        # Dividing by the root keeps a blend of unrelated rows as long as a single row.
        weights[key] = torch.stack([weights[key][blend].sum(0) / len(blend) ** 0.5 for blend in rows])
    config = pretrained.config.to_dict()
    return assemble({**config, "vocab_size": len(rows)}, weights)


def assemble(settings: dict[str, object], weights: dict[str, torch.Tensor]) -> T5ForConditionalGeneration:
    """A model from a config's fields and its weights. The output layer is the embedding unless it differs from it."""
    config = AutoConfig.for_model("t5", **{key: settings[key] for key in ARCHITECTURE}, decoder_start_token_id=0)
    config.scale_decoder_outputs = settings["scale_decoder_outputs"]
    config._attn_implementation = "eager"
    with torch.device("meta"):
        model = T5ForConditionalGeneration(config)
    shared = weights["shared.weight"]
    head = weights.get("lm_head.weight", shared)
    embeddings = {"encoder.embed_tokens.weight": shared, "decoder.embed_tokens.weight": shared, "lm_head.weight": head}
    model.load_state_dict({**weights, **embeddings}, assign=True)
    model.encoder.embed_tokens.weight = model.decoder.embed_tokens.weight = model.shared.weight
    model.lm_head.weight = model.shared.weight if torch.equal(head, shared) else torch.nn.Parameter(head)
    return model.eval()


ARCHITECTURE = (
    "vocab_size",
    "d_model",
    "d_kv",
    "d_ff",
    "num_layers",
    "num_decoder_layers",
    "num_heads",
    "relative_attention_num_buckets",
    "relative_attention_max_distance",
    "layer_norm_epsilon",
    "feed_forward_proj",
)


def architecture(model: T5ForConditionalGeneration) -> dict[str, object]:
    """What `assemble` needs besides the weights."""
    return {key: getattr(model.config, key) for key in (*ARCHITECTURE, "scale_decoder_outputs")}
