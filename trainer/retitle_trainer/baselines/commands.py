"""The steps of a baseline's life, from prepared text to predictions."""

import json
import shutil
import sys
import time
from contextlib import nullcontext
from pathlib import Path

import torch

from ..checkpoint import load_best
from ..hardware import start_accelerator
from ..job import Job, TrainerError
from ..shards import read_json_lines
from .lstm import Lstm
from .networks import Network, load_network, new_network, save_network
from .search import search
from .settings import SETTINGS_FILE, Settings
from .trainee import Baseline
from .vocabularies import Subwords, Vocabulary, Words, load_vocabulary

VOCABULARY_FOLDER = "vocabulary"
# Beams times tokens of input.
PLACES_AT_ONCE = {"cpu": 20_000, "gpu": 400_000}
SECONDS_BETWEEN_REPORTS = 30


def read_texts(path: Path) -> list[tuple[str, str]]:
    return [(example["source"], example["target"]) for example in read_json_lines(path)]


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
    (work / "examples").mkdir(exist_ok=True)
    for name, examples in (("examples/train.jsonl", texts["train"]), ("valid.jsonl", texts["valid"])):
        with (work / name).open("w", encoding="utf-8") as file:
            for source, target in examples:
                ids = {"source": vocabulary.encode_source(source), "target": vocabulary.encode_target(target, source)}
                print(json.dumps(ids), file=file)


def untrained(work: Path) -> Network:
    settings = Settings.read(work)
    return new_network(settings, load_vocabulary(work / VOCABULARY_FOLDER, settings))


def starting_baseline(job: Job) -> Baseline:
    torch.manual_seed(job.seed)
    return Baseline(untrained(job.folder.parent))


def save_best(stage: Path, folder: Path) -> None:
    work = stage.parent
    model = untrained(work)
    model.load_state_dict(load_best(stage)["weights"])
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
    accelerator = start_accelerator()
    is_cuda = accelerator.device.type == "cuda"
    model = load_network(folder, settings, vocabulary).to(accelerator.device).eval()
    sources: list[str] = json.loads(questions.read_text(encoding="utf-8"))
    started = reported = time.monotonic()
    encoded = [vocabulary.encode_source(source) for source in sources]
    # Questions of like length go together, because each is padded to its batch's longest.
    order = sorted(range(len(sources)), key=lambda at: -len(encoded[at]))
    titles: dict[int, list[str]] = {}
    while len(titles) < len(sources):
        width = beams * (len(encoded[order[len(titles)]]) + settings.output_tokens)
        batch = order[len(titles) :][: max(1, PLACES_AT_ONCE["gpu" if is_cuda else "cpu"] // width)]
        with accelerator.autocast() if is_cuda and not isinstance(model, Lstm) else nullcontext():
            found = search(model, [encoded[at] for at in batch], beams, settings.output_tokens)
        for at, outputs in zip(batch, found, strict=True):
            titles[at] = [vocabulary.decode(ids, sources[at]).strip() for ids in outputs]
        if time.monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            print(f"predicted {len(titles)} of {len(sources)}", file=sys.stderr, flush=True)
    answers = {"titles": [titles[at] for at in range(len(sources))], "seconds": time.monotonic() - started}
    out.write_text(json.dumps(answers), encoding="utf-8")
