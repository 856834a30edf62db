"""The training loop."""

import json
import sys
import time
from collections.abc import Iterator
from dataclasses import asdict

import torch
from accelerate import Accelerator
from accelerate.utils import broadcast

from .batches import Example, batches_by_length, count_batches, read_examples, to_tensors
from .checkpoint import Progress, restore_checkpoint, save_best, save_checkpoint
from .job import Job, Phase, TrainerError
from .student import Student

WARMUP_SHARE = 0.04
STEPS_BETWEEN_VALIDATIONS = 1000
SECONDS_BETWEEN_REPORTS = 30


def has_fast_bf16() -> bool:
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported())


class Run:
    def __init__(self, job: Job, student: Student) -> None:
        self.job = job
        self.student = student
        has_gpu = torch.cuda.is_available() or torch.backends.mps.is_available()
        # T5 overflows in fp16, so it is bf16 or full precision.
        self.accelerator = Accelerator(cpu=not has_gpu, mixed_precision="bf16" if has_fast_bf16() else "no")
        self.model = student.model.to(self.accelerator.device)
        groups = [{"params": [weight], "scale": student.step_scale(weight)} for weight in self.model.parameters()]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
        self.progress = restore_checkpoint(job.work, self.model, self.optimizer) or Progress()
        self.parallel_model = self.accelerator.prepare(self.model)
        self.validation = batches_by_length(read_examples(job.work / "valid.jsonl"), 32, "validation")

    def train(self) -> None:
        progress = self.progress
        self.say(f"training on {self.accelerator.device.type} in {self.accelerator.num_processes} process(es)")
        if progress.total_steps > 0:
            self.say(f"resuming after step {progress.total_steps}")
        else:
            progress.start_loss = self.validate("start", may_keep=True)
        while progress.phase < len(self.job.phases):
            self.train_phase(self.job.phases[progress.phase])
            progress.phase, progress.step, progress.phase_seconds = progress.phase + 1, 0, 0.0
            progress.validations_since_best = 0
            self.save()
        if self.accelerator.is_main_process:
            result = {**asdict(progress), "device": self.accelerator.device.type}
            result["processes"] = self.accelerator.num_processes
            (self.job.work / "result.json").write_text(json.dumps(result))
        self.accelerator.end_training()

    def train_phase(self, phase: Phase) -> None:
        job, progress = self.job, self.progress
        steps = sum(count_batches(job.work / file, phase.batch_size) for file in phase.files)
        seconds = job.minutes * 60 * phase.time_share if job.minutes else float("inf")
        validate_every = min(STEPS_BETWEEN_VALIDATIONS, -(-steps // len(phase.files)))
        # Pretrained weights can have the lower loss and still suggest worse titles, so only the last phase's compete.
        is_last = phase is job.phases[-1]
        self.student.begin_phase(phase, job.seed)
        clock = time.monotonic()
        reported = saved = progress.phase_seconds
        losses: list[float] = []

        for batch in self.remaining_batches(phase):
            # The schedule follows the steps or the clock, whichever runs out first, so a timed run still anneals.
            done = min(1.0, max((progress.step + 0.5) / steps, progress.phase_seconds / seconds))
            losses.append(self.step(batch, phase.learning_rate * min(done / WARMUP_SHARE, 1 - done)))
            now = time.monotonic()
            # Every process must see one clock, or they would stop at different steps.
            spent = float(broadcast(torch.tensor(now - clock, device=self.accelerator.device)))
            clock = now
            progress.phase_seconds += spent
            progress.total_seconds += spent

            if progress.phase_seconds - reported >= SECONDS_BETWEEN_REPORTS:
                reported = progress.phase_seconds
                later = sum(other.time_share for other in job.phases[progress.phase + 1 :]) / phase.time_share
                left = progress.phase_seconds / done * (1 - done + later) / 60
                loss = sum(losses) / len(losses)
                self.say(f"{phase.name}: step {progress.step} of {steps}, loss {loss:.3f}, {left:.1f} min left")
                losses.clear()
            out_of_time = progress.phase_seconds >= seconds and progress.step < steps
            if out_of_time or progress.step == steps or progress.step % validate_every == 0:
                self.validate(phase.name, may_keep=is_last)
            stalled = is_last and progress.validations_since_best >= job.patience
            if out_of_time or stalled:
                progress.stopped_by = "minutes" if out_of_time else "patience"
                return
            if progress.phase_seconds - saved >= job.checkpoint_seconds:
                saved = progress.phase_seconds
                self.save()
        progress.stopped_by = "epochs"

    def remaining_batches(self, phase: Phase) -> Iterator[list[Example]]:
        taken = self.progress.step
        for epoch, file in enumerate(phase.files):
            examples = read_examples(self.job.work / file)
            batches = batches_by_length(examples, phase.batch_size, f"{self.job.seed} {phase.name} {epoch}")
            yield from batches[taken:]
            taken = max(0, taken - len(batches))

    def step(self, batch: list[Example], learning_rate: float) -> float:
        accelerator, progress = self.accelerator, self.progress
        # Seeding by step makes a resumed run drop out the same activations as an unbroken one.
        torch.manual_seed(hash((self.job.seed, progress.total_steps, accelerator.process_index)))
        share = batch[accelerator.process_index :: accelerator.num_processes]
        self.parallel_model.train()
        # A process without examples still takes part in the exchange of gradients, with weight zero.
        loss = self.parallel_model(**to_tensors(share or batch[:1], accelerator.device), use_cache=False).loss
        if not torch.isfinite(loss):
            raise TrainerError("the loss is no longer finite; train again with a lower --learning-rate")
        # Batches are grouped by length, so a mean per token would weigh short titles up. 16 is a typical length.
        tokens = sum(len(target) for _, target in share)
        accelerator.backward(loss * tokens * accelerator.num_processes / (16 * len(batch)))
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 5.0, foreach=True)
        for group in self.optimizer.param_groups:
            group["lr"] = learning_rate * group["scale"]
        self.optimizer.step()
        self.optimizer.zero_grad()
        progress.step += 1
        progress.total_steps += 1
        progress.examples += len(batch)
        return float(loss.detach())

    def validate(self, label: str, *, may_keep: bool) -> float:
        accelerator, progress = self.accelerator, self.progress
        self.model.eval()
        totals = torch.zeros(2, device=accelerator.device)  # summed loss, tokens
        with torch.no_grad(), accelerator.autocast():
            for batch in self.validation[accelerator.process_index :: accelerator.num_processes]:
                tokens = sum(len(target) for _, target in batch)
                totals[0] += self.model(**to_tensors(batch, accelerator.device), use_cache=False).loss * tokens
                totals[1] += tokens
        totals = accelerator.reduce(totals, "sum")
        loss = float(totals[0] / totals[1])
        progress.history.append({"phase": label, "step": progress.total_steps, "loss": round(loss, 4)})
        progress.validations_since_best += 1
        if may_keep and loss < progress.best_loss:
            progress.best_loss, progress.validations_since_best = loss, 0
            if accelerator.is_main_process:
                save_best(self.job.work, self.student.snapshot())
        self.say(
            f"{label}: validation loss {loss:.4f} after step {progress.total_steps} (best {progress.best_loss:.4f})"
        )
        return loss

    def save(self) -> None:
        if self.accelerator.is_main_process:
            save_checkpoint(self.job.work, self.model, self.optimizer, self.progress)

    def say(self, message: str) -> None:
        if self.accelerator.is_main_process:
            print(message, file=sys.stderr, flush=True)
