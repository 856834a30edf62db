"""An LSTM with attention, and with See et al.'s copying and coverage (2017) if asked."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from transformers.modeling_outputs import Seq2SeqLMOutput

from .vocabularies import IGNORED_LABEL, PAD, UNKNOWN

DROPOUT = 0.3


class Reading(NamedTuple):
    ids: Tensor  # [batch, source]
    mask: Tensor  # [batch, source]
    memory: Tensor  # [batch, source, width]
    keys: Tensor  # [batch, source, width]


class State(NamedTuple):
    hidden: Tensor  # [layers, batch, width]
    cell: Tensor  # [layers, batch, width]
    coverage: Tensor  # [batch, source], the attention that each word has had


class Lstm(nn.Module):
    def __init__(self, words: int, width: int, layers: int, *, copies: bool) -> None:
        super().__init__()
        self.words, self.copies = words, copies
        between = DROPOUT if layers > 1 else 0
        self.embedding = nn.Embedding(words, width)
        self.dropout = nn.Dropout(DROPOUT)
        self.encoder = nn.LSTM(width, width // 2, layers, batch_first=True, dropout=between, bidirectional=True)
        self.decoder = nn.LSTM(width, width, layers, batch_first=True, dropout=between)
        self.key = nn.Linear(width, width, bias=False)
        self.query = nn.Linear(width, width)
        self.energy = nn.Linear(width, 1, bias=False)
        self.mix = nn.Linear(2 * width, width)
        self.output = nn.Linear(width, words)
        if copies:
            self.coverage = nn.Linear(1, width, bias=False)
            self.gate = nn.Linear(3 * width, 1)

    def forward(self, input_ids: Tensor, attention_mask: Tensor, labels: Tensor, use_cache: bool) -> Seq2SeqLMOutput:
        # Probabilities are added and then logged, which needs full precision.
        with torch.autocast(input_ids.device.type, enabled=False):
            previous = nn.functional.pad(labels[:, :-1].clamp(min=PAD), (1, 0), value=PAD)
            probabilities, _, repeated = self.write(previous, *self.read(input_ids, attention_mask))
            is_real = labels != IGNORED_LABEL
            losses = -probabilities.gather(2, labels.clamp(min=PAD)[..., None])[..., 0].clamp(min=1e-12).log()
            # Validation measures the likelihood alone, as it does for every other network.
            return Seq2SeqLMOutput(
                loss=(losses + repeated if self.copies and self.training else losses)[is_real].mean()
            )

    def embed(self, ids: Tensor) -> Tensor:
        vectors: Tensor = self.dropout(self.embedding(ids.where(ids < self.words, UNKNOWN)))
        return vectors

    def read(self, ids: Tensor, mask: Tensor) -> tuple[Reading, State]:
        packed = pack_padded_sequence(self.embed(ids), mask.sum(1).cpu(), batch_first=True, enforce_sorted=False)
        outputs, last = self.encoder(packed)
        memory = pad_packed_sequence(outputs, batch_first=True, total_length=ids.shape[1])[0]
        hidden, cell = (torch.cat([both[0::2], both[1::2]], 2) for both in last)
        return Reading(ids, mask, memory, self.key(memory)), State(hidden, cell, torch.zeros_like(memory[..., 0]))

    def write(self, previous: Tensor, reading: Reading, state: State) -> tuple[Tensor, State, Tensor]:
        """After each of `previous` [batch, steps]: the next word's probabilities, and how much attention repeats."""
        inputs = self.embed(previous)
        outputs, (hidden, cell) = self.decoder(inputs, (state.hidden, state.cell))
        coverage, attentions, repeated = state.coverage, [], []
        for query in self.query(outputs).unbind(1):
            features = reading.keys + query[:, None] + (self.coverage(coverage[..., None]) if self.copies else 0)
            attentions.append(self.energy(features.tanh())[..., 0].masked_fill(~reading.mask, -torch.inf).softmax(1))
            repeated.append(torch.minimum(attentions[-1], coverage).sum(1))
            coverage = coverage + attentions[-1]
        attention = torch.stack(attentions, 1)  # [batch, steps, source]
        context = attention @ reading.memory
        probabilities = self.output(self.dropout(self.mix(torch.cat([outputs, context], 2)).tanh())).softmax(2)
        if self.copies:
            gate = self.gate(torch.cat([outputs, context, inputs], 2)).sigmoid()
            generated = nn.functional.pad(gate * probabilities, (0, reading.ids.shape[1]))
            probabilities = generated.scatter_add(2, reading.ids[:, None].expand_as(attention), (1 - gate) * attention)
        return probabilities, State(hidden, cell, coverage), torch.stack(repeated, 1)
