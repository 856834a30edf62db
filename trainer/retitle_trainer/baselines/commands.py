"""The steps of a baseline's life, from prepared text to predictions."""

import json
import shutil
import sys
import time
from pathlib import Path

import torch
from accelerate import PartialState

from ..checkpoint import load_best
from ..job import Job, TrainerError
from ..student import Student
from .networks import Network, load_network, new_network, save_network
from .search import search
from .settings import SETTINGS_FILE, Settings
from .student import student_of
from .vocabularies import Subwords, Vocabulary, Words, load_vocabulary

VOCABULARY_FOLDER = "vocabulary"
QUESTIONS_AT_ONCE = 8
SECONDS_BETWEEN_REPORTS = 30


def read_texts(path: Path) -> list[tuple[str, str]]:
    with path.open(encoding="utf-8") as lines:
        return [(example["source"], example["target"]) for example in map(json.loads, lines)]


def encode_examples(work: Path) -> None:
    settings = Settings.read(work)
    texts = {split: read_texts(work / f"{split}-text.jsonl") for split in ("train", "valid")}
    try:
        vocabulary: Vocabulary = (
            Subwords(settings.backbone, settings) if settings.backbone else Words.learn(texts["train"], settings)
        )
    except (OSError, ValueError) as error:
        raise TrainerError(f"cannot load the backbone {settings.backbone}: {error}") from error
    (work / VOCABULARY_FOLDER).mkdir(exist_ok=True)
    vocabulary.save(work / VOCABULARY_FOLDER)
    for split, examples in texts.items():
        with (work / f"{split}.jsonl").open("w", encoding="utf-8") as file:
            for source, target in examples:
                ids = {"source": vocabulary.encode_source(source), "target": vocabulary.encode_target(target, source)}
                print(json.dumps(ids), file=file)


def untrained(work: Path) -> Network:
    settings = Settings.read(work)
    return new_network(settings, load_vocabulary(work / VOCABULARY_FOLDER, settings))


def starting_baseline(job: Job) -> Student:
    torch.manual_seed(job.seed)
    return student_of(untrained(job.work))


def save_best(work: Path, folder: Path) -> None:
    model = untrained(work)
    model.load_state_dict(load_best(work)["weights"])
    shutil.copytree(work / VOCABULARY_FOLDER, folder)
    shutil.copy(work / SETTINGS_FILE, folder)
    save_network(model, folder)
    # safetensors writes files that only their owner may read.
    for weights in folder.glob("*.safetensors"):
        shutil.copymode(folder / SETTINGS_FILE, weights)


def predict(folder: Path, questions: Path, out: Path, beams: int) -> None:
    """From a JSON list of sources to their lists of titles, and the seconds that those took without loading."""
    settings = Settings.read(folder)
    vocabulary = load_vocabulary(folder, settings)
    model = load_network(folder, settings, vocabulary).to(PartialState().device).eval()
    sources: list[str] = json.loads(questions.read_text(encoding="utf-8"))
    titles: list[list[str]] = []
    started = reported = time.monotonic()
    while batch := sources[len(titles) : len(titles) + QUESTIONS_AT_ONCE]:
        found = search(model, [vocabulary.encode_source(source) for source in batch], beams, settings.output_tokens)
        for source, outputs in zip(batch, found, strict=True):
            titles.append([vocabulary.decode(ids, source).strip() for ids in outputs])
        if time.monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            left = (reported - started) * (len(sources) / len(titles) - 1) / 60
            print(f"predicted {len(titles)} of {len(sources)}, {left:.1f} min left", file=sys.stderr, flush=True)
    out.write_text(json.dumps({"titles": titles, "seconds": time.monotonic() - started}), encoding="utf-8")
