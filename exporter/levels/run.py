"""One question's training, stage by stage. A finished stage is kept on disk, and is not done again."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch

from appliance.cli.output import say
from appliance.errors import PrecisError
from appliance.inference.pack import DEFAULT_PACK, load_pack
from appliance.inference.session import Array
from appliance.levels.agreement import Agreement
from appliance.levels.features import Reader
from appliance.levels.marks import Marked, check_learnable, hold_out
from appliance.levels.ontology import Ontology
from appliance.levels.question import Question
from appliance.levels.scale import Scale
from appliance.levels.substitution import Substitutes, vocabulary_of
from appliance.levels.training import train
from exporter.checkpoints import fingerprint, load_checkpoint, save_checkpoint
from exporter.levels.augmentation import augment
from exporter.levels.fitting import Examples, fit
from exporter.levels.network import LevelNetwork, load_tokenizer
from exporter.levels.recipe import Recipe

LEAST_HELD_OUT = 5
SMALL_MODEL_FROZEN_LAYERS = 2


class Run:
    """Scores come as one array: the training answers', and then the held-out ones'."""

    def __init__(
        self, marked: Sequence[Marked], question: Question, ontology: Ontology | None, recipe: Recipe, folder: Path
    ) -> None:
        self.question, self.recipe, self.folder, self._ontology = question, recipe, folder, ontology
        self.has_ontology = ontology is not None
        self.training, self.held_out = hold_out(marked, recipe.hold_out)
        if len(self.held_out) < LEAST_HELD_OUT:
            raise PrecisError(
                "There are too few answers to measure a pack on. Use `precis levels train`, or mark more."
            )
        check_learnable(self.training, "The training part of the table")
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise PrecisError(f"{folder} cannot be made ({error.strerror}). Choose another with --run.") from error
        self.marks = np.array([answer.level for answer in self.training])
        self.targets = (self.marks - self.marks.min()).astype(float)
        self.reader = Reader(load_pack(DEFAULT_PACK).encoder)
        self.box = train(self.training, self.reader, question, self.substitutes(vocabulary_of(DEFAULT_PACK)))
        self.texts = [self.box.model.speller.mend(answer.text) for answer in (*self.training, *self.held_out)]

    def substitutes(self, vocabulary: frozenset[str]) -> Substitutes:
        return Substitutes.find(self._ontology, vocabulary) if self._ontology else Substitutes()

    def substitutes_for(self, name: str, wanted: bool) -> Substitutes:
        return self.substitutes(frozenset(load_tokenizer(name).get_vocab())) if wanted else Substitutes()

    def measure(self, scores: Array) -> Agreement:
        learnt, unseen = np.split(scores, [len(self.training)])
        return Agreement.between((one.level for one in self.held_out), Scale.fit(learnt, self.marks).level(unseen))

    def bert_scores(self, *, augmented: bool, substituted: bool) -> Array:
        recipe, substitutes = self.recipe, self.substitutes_for(self.recipe.teacher, substituted)
        examples = self._examples(self.targets, substitutes, augmented)
        answers = [substitutes.versions(text) for text in self.texts]
        key = fingerprint(recipe, examples.wordings, self.marks.tolist(), answers)

        def work() -> torch.Tensor:
            say(f"Fine-tuning {recipe.teacher}{', augmented' * augmented}{', with the ontology' * substituted}.")
            network, checkpoint = self._network(recipe.teacher, recipe.frozen_layers), self.folder / f"large-{key}.pt"
            fit(network, examples, recipe.epochs, recipe.learning_rate, recipe, checkpoint)
            scores = torch.from_numpy(network.scores(answers))
            checkpoint.unlink()  # half a gigabyte, of which only the scores are needed again
            return scores

        return np.asarray(self._kept(f"scores-{key}", work).numpy())

    def distil(self, bert_scores: Array, substitutes: Substitutes) -> LevelNetwork:
        """The small model learns the mean of BERT's score and the mark."""
        recipe, targets = self.recipe, (bert_scores[: len(self.training)] + self.targets) / 2
        examples = self._examples(targets, substitutes, augmented=True)
        checkpoint = self.folder / f"small-{fingerprint(recipe, examples.wordings, targets.tolist())}.pt"
        say(f"Distilling to {recipe.student}.")
        small_model = self._network(recipe.student, SMALL_MODEL_FROZEN_LAYERS)
        fit(small_model, examples, recipe.student_epochs, 2 * recipe.learning_rate, recipe, checkpoint)
        return small_model

    @cached_property
    def copies(self) -> list[list[str]]:
        """Of the training answers, and never of the held-out ones."""
        recipe, texts = self.recipe, self.texts[: len(self.training)]
        inputs = texts, recipe.augmenter, recipe.copies, recipe.seed
        if not recipe.copies:
            return [[] for _ in texts]
        return list(self._kept(f"copies-{fingerprint(*inputs)}", lambda: augment(*inputs)))

    def _examples(self, targets: Array, substitutes: Substitutes, augmented: bool) -> Examples:
        wordings = ([self.texts[n], *(self.copies[n] if augmented else ())] for n in range(len(self.training)))
        return Examples([[*map(substitutes.versions, texts)] for texts in wordings], self.marks, targets)

    def _network(self, name: str, frozen_layers: int) -> LevelNetwork:
        torch.manual_seed(self.recipe.seed)
        return LevelNetwork(name, frozen_layers, float(self.targets.mean()))

    def _kept(self, name: str, work: Callable[[], Any]) -> Any:
        path = self.folder / f"{name}.pt"
        if not (saved := load_checkpoint(path)):
            save_checkpoint(path, saved := {"result": work()})
        return saved["result"]
