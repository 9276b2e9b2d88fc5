"""How long levels take to learn from marks, and to give, beside the published marker."""

import statistics
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from appliance.inference.encoder import load_tokenizer
from appliance.inference.manifest import TOKENIZER
from appliance.inference.pack import DEFAULT_PACK, load_pack
from appliance.levels.features import Reader
from appliance.levels.model import Marker
from appliance.levels.training import train
from scripts.benchmarks.levels import QUESTIONS, read_set
from scripts.benchmarks.measuring import peak_megabytes, seconds, show, show_growth


def main(data: Path) -> None:
    sets, encoder = [read_set(data / "answers", number) for number in QUESTIONS[:3]], load_pack(DEFAULT_PACK).encoder
    question, marked = sets[0].question, (sets[0].marked + sets[1].marked)[:2000]  # no one question has 2,000
    model = train(sets[2].marked[:100], Reader(encoder), question).model  # loads the dictionary

    def mark_all(count: int) -> object:
        return [*map(Marker(model, Reader(encoder)).mark, (answer.text for answer in marked[:count]))]

    def train_on(count: int) -> object:
        return train(marked[:count], Reader(encoder), question)

    # In order of size, as the peak never falls.
    few = _measure("marking 50 answers", partial(mark_all, 50))
    usual = _measure("training on 200 marks, from nothing", partial(train_on, 200), most=2)
    show_growth(few, _measure("marking 500 answers", partial(mark_all, 500)))
    show_growth(usual, _measure("training on 2,000 marks, from nothing", partial(train_on, 2000), most=20))
    model = train(marked[:200], reader := Reader(encoder), question).model
    _measure("retraining after one more than 200 marks", lambda: train(marked[:201], reader, question), most=2)
    texts = [answer.text for answer in marked[201:231]]
    ours = _median_seconds(Marker(model, reader).mark, texts)
    show("Levels: one answer, median", 1000 * ours, "ms", most=15)
    theirs = _median_seconds(bert_base(), texts)
    show("  BERT-base in PyTorch, on the same answers", 1000 * theirs, "ms")
    show("  speed-up", theirs / ours, "times")
    show("  peak memory with BERT-base", peak_megabytes(), "MB")


def bert_base() -> Callable[[str], object]:
    """The published marker, without its ontology. Its weights are random, which take as long as trained ones."""
    import torch  # only now, so that it weighs on no figure of ours
    from transformers import BertConfig, BertForSequenceClassification

    config, wordpieces = BertConfig(num_labels=5), load_tokenizer(DEFAULT_PACK / TOKENIZER)
    model = BertForSequenceClassification(config).eval()

    @torch.inference_mode()
    def mark(text: str) -> object:
        return model(torch.tensor([wordpieces.encode(text).ids[: config.max_position_embeddings]]))

    mark("A first run loads the weights, and is not timed.")
    return mark


def _measure(name: str, work: Callable[[], object], most: float | None = None) -> tuple[float, float]:
    taken, peak = seconds(work), peak_megabytes()
    show(f"Levels: {name}", taken, "s", most=most)
    show("  peak memory so far", peak, "MB")
    return taken, peak


def _median_seconds(mark: Callable[[str], object], texts: Sequence[str]) -> float:
    return statistics.median(seconds(partial(mark, text)) for text in texts)
