"""Trains the Longformer through accelerate: on the CPU, or under `accelerate launch` on one or more GPUs."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import set_seed
from torch import Tensor
from torch.nn.functional import mse_loss
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer

from appliance.cli.output import with_progress
from appliance.inference.longformer import Longformer, PairTokenizer
from appliance.inference.manifest import LONGFORMER_TOKENIZER
from exporter.checkpoints import fingerprint, load_checkpoint, save_checkpoint
from exporter.data.corpus import Corpus, MarkedSummary
from exporter.data.pairs import Pair
from exporter.longformer.conversion import load_longformer
from exporter.longformer.network import LongformerScorer
from exporter.longformer.settings import LongformerSettings
from exporter.scorer.examples import as_network
from exporter.scorer.fitting import warm_then_cool


class LongformerRun:
    def __init__(self, corpus: Corpus, settings: LongformerSettings, folder: Path) -> None:
        self.corpus, self.settings = corpus, settings
        self.folder = folder / f"longformer-{fingerprint(settings, corpus.summaries)}"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.tokenizer = self.folder / LONGFORMER_TOKENIZER
        self._accelerator = Accelerator(mixed_precision=settings.precision)
        self.is_main_process = self._accelerator.is_main_process

    def train(self, left_out: str | None = None) -> LongformerScorer:
        """Goes on from the last checkpoint, so a finished training only loads."""
        accelerator, settings = self._accelerator, self.settings
        set_seed(settings.seed)
        scorer = LongformerScorer(
            load_longformer(settings), reads_lesson=settings.reads_lesson, hides_terms=settings.hides_terms
        ).train()
        if self.is_main_process:
            pretrained = AutoTokenizer.from_pretrained(settings.model)  # type: ignore[no-untyped-call]
            pretrained.backend_tokenizer.save(str(self.tokenizer))
        accelerator.wait_for_everyone()
        tokenizer = PairTokenizer(self.tokenizer, scorer.inputs)
        rows = [row for row in self.corpus.summaries if row.source != left_out]
        batches, checkpoint = self._batches(rows), self.folder / f"without-{fingerprint(left_out)}.pt"
        if not (saved := load_checkpoint(checkpoint) or {}):
            token_marks = [self._read(row, tokenizer)["marks"] for row in rows]
            scorer.pool.fit_to_marks(token_marks, torch.tensor([row.marks for row in rows]), settings.start_steps)
        optimiser = torch.optim.AdamW(scorer.to(accelerator.device).parameters(), settings.learning_rate, fused=True)
        schedule = warm_then_cool(optimiser, len(batches))
        parts: dict[str, torch.nn.Module | torch.optim.Optimizer | torch.optim.lr_scheduler.LambdaLR]
        parts = {"scorer": scorer, "optimiser": optimiser, "schedule": schedule}
        for name, state in saved.items():
            parts[name].load_state_dict(state)
        shared, stepper = accelerator.prepare(scorer, optimiser)
        for batch in with_progress(batches[schedule.last_epoch :], "Training the Longformer"):
            set_seed(settings.seed + schedule.last_epoch)  # for dropout, so that resuming changes nothing
            for inputs, marks in self._passes(batch, tokenizer, scorer.config.pad_token_id):
                accelerator.backward(mse_loss(shared(**inputs)["scores"], marks) * len(marks) / len(batch))
            accelerator.clip_grad_norm_(scorer.parameters(), 1.0)
            stepper.step()
            stepper.zero_grad()
            schedule.step()
            is_due = schedule.last_epoch % settings.checkpoint_steps == 0 or schedule.last_epoch == len(batches)
            if is_due and self.is_main_process:
                save_checkpoint(checkpoint, {name: part.state_dict() for name, part in parts.items()})
        accelerator.free_memory()
        trained: LongformerScorer = accelerator.unwrap_model(shared, keep_fp32_wrapper=False)
        return trained.cpu().eval()

    def reader(self, scorer: LongformerScorer) -> Longformer:
        """The PyTorch network, behind the box's own code."""
        return Longformer(self.tokenizer, as_network(scorer), scorer.inputs)

    def label(self, pairs: Sequence[Pair], left_out: str | None) -> Tensor:
        """The scores of the Longformer that never saw that source."""
        checkpoint = self.folder / f"labels-{fingerprint(pairs, left_out)}.pt"
        if not (saved := load_checkpoint(checkpoint)):
            longformer = self.reader(self.train(left_out))
            scores = [longformer.score(pair.text, pair.lesson.text) for pair in with_progress(pairs, "Labelling")]
            save_checkpoint(checkpoint, saved := {"labels": torch.from_numpy(np.array(scores))})
        labels: Tensor = saved["labels"]
        return labels

    def _batches(self, rows: Sequence[MarkedSummary]) -> list[list[MarkedSummary]]:
        """This process's share of every epoch's batches. Each process gets as many as the others, all whole."""
        chance, size = random.Random(self.settings.seed), self.settings.batch_size
        rows = chance.sample(rows, min(len(rows), self.settings.summaries))
        order = [row for _ in range(self.settings.epochs) for row in chance.sample(rows, len(rows))]
        size = min(size, len(order))
        batches = [order[at : at + size] for at in range(0, len(order) - size + 1, size)]
        processes = self._accelerator.num_processes
        return batches[self._accelerator.process_index :: processes][: len(batches) // processes]

    def _read(self, row: MarkedSummary, tokenizer: PairTokenizer) -> dict[str, Tensor]:
        """A pair too long for the network is learnt from its first window."""
        window = next(tokenizer.split(row.text, self.corpus.sources[row.source].text))
        return {name: torch.from_numpy(part) for name, part in window.items()}

    def _passes(
        self, batch: Sequence[MarkedSummary], tokenizer: PairTokenizer, padding: int
    ) -> Iterator[tuple[dict[str, Tensor], Tensor]]:
        """Inputs and human marks, for a few rows of like length at a time."""
        device, size = self._accelerator.device, self.settings.pass_size
        read = [(self._read(row, tokenizer), row.marks) for row in batch]
        read.sort(key=lambda example: sum(map(len, example[0].values())))
        for at in range(0, len(read), size):
            windows, marks = zip(*read[at : at + size], strict=True)
            columns = {name: [window[name] for window in windows] for name in windows[0]}
            inputs = {name: pad_sequence(rows, True, padding).to(device) for name, rows in columns.items()}
            yield inputs, torch.tensor(marks, device=device)
