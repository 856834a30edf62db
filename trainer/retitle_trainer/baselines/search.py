"""Beam search, ranked by the mean log probability of a title's tokens."""

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedModel

from .lstm import Lstm, Reading, State
from .vocabularies import END, PAD


def source_tensors(sources: list[list[int]], device: torch.device) -> dict[str, torch.Tensor]:
    ids = pad_sequence([torch.tensor(source) for source in sources], batch_first=True)  # [batch, source]
    mask = torch.arange(ids.shape[1]) < torch.tensor([[len(source)] for source in sources])
    return {"input_ids": ids.to(device), "attention_mask": mask.to(device)}


@torch.inference_mode()
def search(model: Lstm | PreTrainedModel, sources: list[list[int]], beams: int, limit: int) -> list[list[list[int]]]:
    """For each source, its best outputs of at most `limit` tokens."""
    if isinstance(model, Lstm):
        return search_lstm(model, sources, beams, limit)
    inputs = source_tensors(sources, model.device)
    found = model.generate(**inputs, num_beams=beams, num_return_sequences=beams, max_new_tokens=limit)
    return list(found.view(len(sources), beams, -1).tolist())


def search_lstm(model: Lstm, sources: list[list[int]], beams: int, limit: int) -> list[list[list[int]]]:
    device, count = model.output.weight.device, len(sources)
    reading, state = model.read(*source_tensors(sources, device).values())
    questions = torch.arange(count, device=device)[:, None]
    rows = questions.repeat_interleave(beams)
    reading = Reading(*(part[rows] for part in reading))
    prefixes = finished = torch.full((count, beams, limit + 1), PAD, device=device)
    finished_scores = torch.full((count, beams), -torch.inf, device=device)
    scores = finished_scores.index_fill(1, questions[0], 0)
    is_open = torch.ones_like(questions, dtype=torch.bool)
    for length in range(1, limit + 1):
        state = State(state.hidden[:, rows], state.cell[:, rows], state.coverage[rows])
        probabilities, state, _ = model.write(prefixes[..., length - 1].reshape(-1, 1), reading, state)
        totals = scores[..., None] + probabilities.view(count, beams, -1).log()
        # Each beam can end in only one way, so twice their number leaves enough that go on.
        scores, places = totals.flatten(1).topk(2 * beams)
        origins, tokens = places // totals.shape[2], places % totals.shape[2]
        prefixes = prefixes[questions, origins]
        prefixes[..., length] = tokens
        has_ended = (tokens == END) | (length == limit)
        ending = (scores / length).where(has_ended & is_open, -torch.inf)[:, :beams]
        finished_scores, best = torch.cat([finished_scores, ending], 1).topk(beams)
        finished = torch.cat([finished, prefixes[:, :beams]], 1)[questions, best]
        scores, kept = scores.masked_fill(has_ended, -torch.inf).topk(beams)
        prefixes, rows = prefixes[questions, kept], (questions * beams + origins[questions, kept]).flatten()
        is_open = is_open & (finished_scores[:, -1:] < scores[:, :1] / length)
        if not is_open.any():
            break
    return [titles[own.isfinite()].tolist() for titles, own in zip(finished.cpu(), finished_scores.cpu(), strict=True)]
