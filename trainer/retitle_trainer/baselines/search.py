"""Beam search, ranked by the mean log probability of a title's tokens."""

import torch
from transformers import PreTrainedModel

from ..batches import source_tensors
from .lstm import Lstm, State
from .vocabularies import END, PAD


@torch.inference_mode()
def search(model: Lstm | PreTrainedModel, sources: list[list[int]], beams: int, limit: int) -> list[list[list[int]]]:
    """For each source, its best outputs of at most `limit` tokens."""
    if isinstance(model, Lstm):
        return [search_lstm(model, source, beams, limit) for source in sources]
    inputs = source_tensors(sources, model.device)
    found = model.generate(**inputs, num_beams=beams, num_return_sequences=beams, max_new_tokens=limit)
    return list(found.view(len(sources), beams, -1).tolist())


def search_lstm(model: Lstm, source: list[int], beams: int, limit: int) -> list[list[int]]:
    device = model.output.weight.device
    reading, state = model.read(*source_tensors([source], device).values())
    prefixes, scores = torch.tensor([[PAD]], device=device), torch.zeros(1, device=device)
    finished: list[tuple[float, list[int]]] = []
    for length in range(1, limit + 1):
        probabilities, state, _ = model.write(prefixes[:, -1:], reading, state)
        totals = scores[:, None] + probabilities[:, 0].log()  # [beams, words]
        # Each beam can end in only one way, so twice their number leaves enough that go on.
        scores, places = totals.flatten().topk(min(2 * beams, int(totals.isfinite().sum())))
        origins, tokens = places // totals.shape[1], places % totals.shape[1]
        prefixes = torch.cat([prefixes[origins], tokens[:, None]], 1)
        has_ended = (tokens == END) | (length == limit)
        finished += [(float(scores[i]) / length, prefixes[i].tolist()) for i in has_ended[:beams].nonzero()[:, 0]]
        finished = sorted(finished, reverse=True)[:beams]
        kept = (~has_ended).nonzero()[:beams, 0]
        if len(kept) == 0 or (len(finished) == beams and finished[-1][0] >= float(scores[kept[0]]) / length):
            break
        prefixes, scores, origins = prefixes[kept], scores[kept], origins[kept]
        state = State(state.hidden[:, origins], state.cell[:, origins], state.coverage[origins])
    return [ids for _, ids in finished]
