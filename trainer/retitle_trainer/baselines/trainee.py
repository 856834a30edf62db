"""How a baseline takes the training loop's steps."""

import torch
from torch import Tensor
from transformers import EncoderDecoderModel

from ..shards import Batch
from ..trainee import Outcome, Trainee
from .networks import Network
from .vocabularies import IGNORED_LABEL

# At the step size that a new decoder needs, a pretrained encoder soon gives every token the same vector.
PRETRAINED_STEP_SHARE = 0.1


class Baseline(Trainee):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network
        has_new_decoder = isinstance(network, EncoderDecoderModel)
        self.pretrained = set(network.encoder.parameters()) if has_new_decoder else set()

    def forward(self, batch: Batch) -> Outcome:
        labels = torch.full_like(batch.previous, IGNORED_LABEL)
        labels.view(-1)[batch.places] = batch.tokens[:, 0]
        ids, mask = batch.sources.ids, batch.sources.mask
        mean_loss = self.network(input_ids=ids, attention_mask=mask, labels=labels, use_cache=False).loss
        return Outcome(mean_loss.expand(len(batch.places)), torch.zeros_like(batch.verdicts))

    def step_scale(self, weight: Tensor) -> float:
        return PRETRAINED_STEP_SHARE if weight in self.pretrained else 1.0

    def snapshot(self) -> dict[str, object]:
        return {"weights": self.network.state_dict()}
