"""Text to ids and back: by whole words, or by a pretrained model's own tokenizer."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from transformers import AutoTokenizer

from .settings import Settings

PAD, END, UNKNOWN = 0, 1, 2
IGNORED_LABEL = -100
SPECIAL_WORDS = ["<pad>", "</s>", " <unk>"]
WORDS_FILE = "words.json"


def split_words(text: str) -> list[str]:
    """Each word or sign keeps the space before it, so that joining them gives the text back."""
    return re.findall(r" ?(?:<body>|<code>|\w+|\S)", f" {text}")


class Words:
    """With `copies`, a word of the source that is not in the list gets an id past its end, for that source alone."""

    def __init__(self, words: list[str], settings: Settings) -> None:
        self.words = words
        self.ids = {word: index for index, word in enumerate(words)}
        self.settings = settings
        self.copies = settings.network == "lstm-copy"

    @staticmethod
    def learn(examples: Iterable[tuple[str, str]], settings: Settings) -> "Words":
        counts: Counter[str] = Counter()
        for source, target in examples:
            counts.update(dict.fromkeys(split_words(source)[: settings.input_tokens] + split_words(target), 1))
        # Words of one example stay unknown, or the network would meet its first unknown word after training.
        common = [word for word, count in counts.most_common(settings.words) if count > 1]
        return Words(SPECIAL_WORDS + common, settings)

    def __len__(self) -> int:
        return len(self.words)

    def save(self, folder: Path) -> None:
        (folder / WORDS_FILE).write_text(json.dumps(self.words), encoding="utf-8")

    def encode_source(self, source: str) -> list[int]:
        return self.encode(source, source, self.settings.input_tokens)

    def encode_target(self, target: str, source: str) -> list[int]:
        return self.encode(target, source, self.settings.output_tokens)

    def encode(self, text: str, source: str, limit: int) -> list[int]:
        copied = {word: len(self) + index for index, word in enumerate(self.words_to_copy(source))}
        return [self.ids.get(word, copied.get(word, UNKNOWN)) for word in split_words(text)[: limit - 1]] + [END]

    def decode(self, ids: list[int], source: str) -> str:
        copied = self.words_to_copy(source)
        return "".join(self.words[i] if i < len(self) else copied[i - len(self)] for i in ids if i not in (PAD, END))

    def words_to_copy(self, source: str) -> list[str]:
        words = split_words(source)[: self.settings.input_tokens - 1] if self.copies else []
        return list(dict.fromkeys(word for word in words if word not in self.ids))


class Subwords:
    def __init__(self, name: str | Path, settings: Settings) -> None:
        # A question may well hold "</s>", and it must stay text. The extra tokens are for pretraining, and CodeT5 lists
        # them in a form that Transformers 5 cannot read.
        self.tokenizer = AutoTokenizer.from_pretrained(name, split_special_tokens=True, extra_special_tokens=[])
        self.settings = settings

    def save(self, folder: Path) -> None:
        self.tokenizer.save_pretrained(folder)

    def encode_source(self, source: str) -> list[int]:
        return list(self.tokenizer.encode(source, truncation=True, max_length=self.settings.input_tokens))

    def encode_target(self, target: str, source: str) -> list[int]:
        # With a space in front, as in the source, a byte-level tokenizer gives the first word the same id in both.
        return list(self.tokenizer.encode(f" {target}", truncation=True, max_length=self.settings.output_tokens))

    def decode(self, ids: list[int], source: str) -> str:
        return str(self.tokenizer.decode(ids, skip_special_tokens=True, clean_up_tokenization_spaces=False))


Vocabulary = Words | Subwords


def load_vocabulary(folder: Path, settings: Settings) -> Vocabulary:
    if settings.backbone:
        return Subwords(folder, settings)
    return Words(json.loads((folder / WORDS_FILE).read_text(encoding="utf-8")), settings)
