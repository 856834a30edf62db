"""T5's encoder and decoder over Transformers' own layers, arranged so that one reading serves several titles."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import T5ForConditionalGeneration
from transformers.models.t5.modeling_t5 import T5Attention, T5LayerFF, T5LayerNorm

from .shards import Sources

MASKED = -1e9
KeysValues = tuple[Tensor, Tensor]  # each [batch, heads, tokens, size]
# Stores a layer's new keys and values, and gives all that it has had.
Remember = Callable[[int, KeysValues], KeysValues]


class Memory(NamedTuple):
    layers: list[KeysValues]
    padding: Tensor  # [batch, 1, 1, source]


def working(values: Tensor) -> Tensor:
    """Autocast would convert them anew for each layer that reads them."""
    kind = values.device.type
    return values.to(torch.get_autocast_dtype(kind)) if torch.is_autocast_enabled(kind) else values


def normed(hidden: Tensor, norm: T5LayerNorm) -> Tensor:
    return working(functional.rms_norm(hidden, norm.weight.shape, norm.weight, norm.variance_epsilon))


def by_head(values: Tensor, attention: T5Attention) -> Tensor:
    return values.view(*values.shape[:2], attention.n_heads, -1).transpose(1, 2)


def keys_values(inputs: Tensor, attention: T5Attention) -> KeysValues:
    return by_head(attention.k(inputs), attention), by_head(attention.v(inputs), attention)


def attend(inputs: Tensor, attention: T5Attention, seen: KeysValues, bias: Tensor) -> Tensor:
    mixed = functional.scaled_dot_product_attention(by_head(attention.q(inputs), attention), *seen, bias, scale=1.0)
    output: Tensor = attention.o(mixed.transpose(1, 2).flatten(2))
    return output


def feed_forward(hidden: Tensor, layer: T5LayerFF, dropout: nn.Module) -> Tensor:
    inputs, dense = normed(hidden, layer.layer_norm), layer.DenseReluDense
    if hasattr(dense, "wi"):
        inner = dense.wi(inputs).relu()
    else:
        inner = functional.gelu(dense.wi_0(inputs), approximate="tanh") * dense.wi_1(inputs)
    output: Tensor = dense.wo(dropout(inner))
    return output


def position_bias(stack: nn.Module, length: int) -> Tensor:
    """[1, heads, length, length]"""
    attention: T5Attention = stack.get_submodule("block.0.layer.0.SelfAttention")
    return working(attention.compute_bias(length, length)).contiguous()


def encode(t5: T5ForConditionalGeneration, sources: Sources, dropout: nn.Module) -> Memory:
    padding = working(~sources.mask * MASKED)[:, None, None]
    bias = position_bias(t5.encoder, sources.ids.shape[1]) + padding
    hidden = dropout(t5.shared(sources.ids).float())  # [batch, source, model]
    for block in t5.encoder.block:
        own, dense = block.layer
        inputs = normed(hidden, own.layer_norm)
        hidden = hidden + dropout(attend(inputs, own.SelfAttention, keys_values(inputs, own.SelfAttention), bias))
        hidden = hidden + dropout(feed_forward(hidden, dense, dropout))
    outputs = dropout(normed(hidden, t5.encoder.final_layer_norm))
    return Memory([keys_values(outputs, block.layer[1].EncDecAttention) for block in t5.decoder.block], padding)


def decode(
    t5: T5ForConditionalGeneration,
    tokens: Tensor,
    bias: Tensor,
    memory: Memory,
    dropout: nn.Module,
    remember: Remember = lambda _, new: new,
) -> Tensor:
    """Tokens [batch, new] to the output layer's input. `bias` hides from each what is not of its own title's past."""
    hidden = dropout(t5.shared(tokens).float())  # [batch, new, model]
    for index, block in enumerate(t5.decoder.block):
        own, cross, dense = block.layer
        inputs = normed(hidden, own.layer_norm)
        past = remember(index, keys_values(inputs, own.SelfAttention))
        hidden = hidden + dropout(attend(inputs, own.SelfAttention, past, bias))
        inputs = normed(hidden, cross.layer_norm)
        hidden = hidden + dropout(attend(inputs, cross.EncDecAttention, memory.layers[index], memory.padding))
        hidden = hidden + dropout(feed_forward(hidden, dense, dropout))
    outputs: Tensor = dropout(normed(hidden, t5.decoder.final_layer_norm))
    return outputs
