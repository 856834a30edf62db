"""The stage in which the teacher labels the prompts, until they or the time run out."""

import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors import safe_open
from safetensors.numpy import save

from .checkpoint import atomically, save_result
from .hardware import start_accelerator, tokens_at_once
from .job import read_order, seconds_in
from .sampling import Sample, sample_titles
from .shards import (
    LABELS_SUFFIX,
    Columns,
    Rows,
    SourceShard,
    count_examples,
    read_json_lines,
    shards_in,
    source_columns,
)
from .titler import best_titler


class Group(NamedTuple):
    kind: str
    rows: Rows
    limit: int


class Labelling:
    """A shard of labels is named for its shard of prompts and its last group, so a killed run knows where it was."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.job = folder, read_order(folder)
        self.accelerator = start_accelerator()
        self.samples = {name: [Sample(**one) for one in kind["samples"]] for name, kind in self.job["kinds"].items()}
        self.teacher = best_titler(folder / self.job["teacher"]).to(self.accelerator.device)
        dtype = torch.bfloat16 if self.accelerator.mixed_precision == "bf16" else torch.float32
        self.teacher.for_labelling(dtype)
        config = self.teacher.t5.config
        # A token's keys and values in every layer, and half as much again for the encoder's work on it.
        token_bytes = 3 * config.num_decoder_layers * config.num_heads * config.d_kv * dtype.itemsize
        weight_bytes = sum(weight.nbytes for weight in self.teacher.parameters())
        self.tokens = tokens_at_once(self.accelerator.device, max(token_bytes, 50_000), weight_bytes)
        self.began = time.monotonic() - self.seconds_stored()

    def seconds_stored(self) -> float:
        return max((float(safe_open(path, "np").metadata()["seconds"]) for path in shards_in(self.folder)), default=0.0)

    def run(self) -> None:
        accelerator = self.accelerator
        if accelerator.is_main_process and (stored := len(shards_in(self.folder))):
            print(f"resuming after {stored} shard(s) of labels", file=sys.stderr, flush=True)
        files = list(enumerate(shards_in(self.folder / self.job["prompts"])))
        for index, file in files[accelerator.process_index :: accelerator.num_processes]:
            if not self.label_shard(index, file):
                break
        accelerator.wait_for_everyone()
        if accelerator.is_main_process:
            result = {"examples": sum(map(count_examples, shards_in(self.folder))), "seconds": self.seconds_stored()}
            save_result(self.folder, result)

    def label_shard(self, index: int, file: Path) -> bool:
        """Gives whether there is time for another."""
        prompts = read_json_lines(file)
        shard = SourceShard(source_columns(prompts))
        groups = self.groups_of(prompts, shard, np.random.default_rng([self.job["seed"], index]))
        stored = [int(path.stem.rpartition("-")[2]) for path in self.folder.glob(f"{file.stem}-*{LABELS_SUFFIX}")]
        labelled: list[Columns] = []
        saved = time.monotonic()
        for at in range(max(stored, default=-1) + 1, len(groups)):
            torch.manual_seed(hash((self.job["seed"], index, at)))
            labelled.append(self.label_group(shard, groups[at]))
            now = time.monotonic()
            has_time = now - self.began < seconds_in(self.job["minutes"])
            if at == len(groups) - 1 or now - saved >= self.job["checkpoint_seconds"] or not has_time:
                self.store(f"{file.stem}-{at:06}{LABELS_SUFFIX}", labelled)
                labelled, saved = [], now
            if not has_time:
                return False
        return True

    def groups_of(self, prompts: list[dict[str, Any]], shard: SourceShard, random: np.random.Generator) -> list[Group]:
        """Prompts of one kind and like lengths, in a random order, so that a run that is cut short has some of each."""
        kinds, limits = (np.array([prompt[name] for prompt in prompts]) for name in ("kind", "limit"))
        lengths, groups = shard.source.lengths, []
        for kind, samples in self.samples.items():
            left = np.flatnonzero(kinds == kind)
            left = left[np.lexsort((limits[left], -(-lengths[left] // 64)))]
            while len(left) > 0:
                widths = np.maximum.accumulate(lengths[left]) + len(samples) * np.maximum.accumulate(limits[left])
                count = max(1, int((widths * np.arange(1, len(left) + 1) <= self.tokens).sum()))
                groups.append(Group(kind, left[:count], int(limits[left[:count]].max())))
                left = left[count:]
        return [groups[at] for at in random.permutation(len(groups))]

    def label_group(self, shard: SourceShard, group: Group) -> Columns:
        sources = shard.sources(group.rows, self.accelerator.device)
        with self.accelerator.autocast():
            targets = sample_titles(self.teacher, sources, self.samples[group.kind], group.limit)
        return targets | {
            "source": sources.ids[sources.mask].int().cpu().numpy(),
            "source_length": shard.source.lengths[group.rows],
            "title": shard.columns["title"][group.rows],
            "verdict_weight": np.full(len(group.rows), self.job["kinds"][group.kind]["verdict_weight"], np.float32),
        }

    def store(self, name: str, labelled: list[Columns]) -> None:
        columns = {key: np.concatenate([group[key] for group in labelled]) for key in labelled[0]}
        seconds = time.monotonic() - self.began
        with atomically(self.folder / name) as file:
            file.write(save(columns, {"seconds": str(seconds)}))
        print(
            f"labelled {len(columns['title'])} more prompts after {seconds / 60:.1f} min", file=sys.stderr, flush=True
        )
