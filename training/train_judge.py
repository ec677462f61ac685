"""Trains a judge of pulls on the examples that `lab examples` writes, and writes it as ONNX."""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable
from math import prod
from pathlib import Path

import numpy as np
import onnx
import torch

from set_net import SetNet

UNRENDERED, RENDERED, KEPT_OUT = range(3)
# Rendered examples are few, and would be learnt by heart if they made up more of the batches.
# The dogs' are left for `lab fit dogs`, which finds how far to trust this network.
RENDERED_SHARE = {"pulls": 0.08, "dogs": 0.0}
# Of pairs of members.
BATCH = 256
REPORTS = 8

# Features and labels, all of one shape.
Batch = tuple[torch.Tensor, torch.Tensor]


def read(path: Path) -> dict[int, list[Batch]]:
    """Each kind of example, stacked by shape."""
    data, at = np.fromfile(path, np.uint8), 0
    found: dict[tuple[int, ...], list[np.ndarray]] = defaultdict(list)
    while at < len(data):
        key = tuple(data[at : at + 5].tolist())
        found[key].append(data[at + 5 : at + 5 + prod(key[1:4]) * (key[4] + 1)])
        at += 5 + len(found[key][-1])
    kinds: dict[int, list[Batch]] = defaultdict(list)
    for (kind, *shape, features), examples in found.items():
        stacked = torch.from_numpy(np.stack(examples)).view(-1, *shape, features + 1)
        kinds[kind].append((stacked[..., :-1].view(torch.int8), stacked[..., -1]))
    return kinds


def pulls_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Each ball was pulled by one player at one step, or by nobody. Who it was counts for more than just when."""
    total = torch.logaddexp(logits.logsumexp((2, 3)), torch.zeros(()))
    stayed = (1 - labels.sum((2, 3))).clamp(min=0)
    when = (labels * logits).sum((2, 3))
    who = (labels.sum(3) * logits.logsumexp(3)).sum(2)
    return ((labels.sum((2, 3)) + stayed) * total - 0.4 * when - 0.6 * who).sum()


def dogs_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """One dog is on the pulled ball."""
    return -(labels.mean((2, 3)) * logits.mean((2, 3)).log_softmax(1)).sum()


LOSSES: dict[str, Callable[[torch.Tensor, torch.Tensor], torch.Tensor]] = {"pulls": pulls_loss, "dogs": dogs_loss}


def any_batch(stacks: list[Batch]) -> Batch:
    pairs = [labels[..., 0].numel() for _, labels in stacks]
    [(features, labels)] = random.choices(stacks, pairs)
    chosen = torch.randint(len(labels), (min(len(labels), max(1, BATCH // labels[0, ..., 0].numel())),))
    return features[chosen], labels[chosen]


@torch.no_grad()
def go_on_from(path: Path, network: SetNet) -> None:
    """Features that have been added since start with no weight."""
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in onnx.load(path).graph.initializer}
    for name, weights in network.named_parameters():
        weights.zero_()[: len(stored[name])] = torch.tensor(stored[name])


def train(args: argparse.Namespace) -> None:
    kinds = read(args.examples)
    network = SetNet(kinds[UNRENDERED][0][0].shape[-1])
    if args.start:
        go_on_from(args.start, network)

    def loss_of(batch: Batch) -> torch.Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=args.bfloat16):
            logits = network(batch[0].float() / 127)
        return LOSSES[args.name](logits, batch[1] / 255)

    @torch.no_grad()
    def mean_loss(kind: int) -> float:
        some = [(features[: 1 + len(labels) // 4], labels[: 1 + len(labels) // 4]) for features, labels in kinds[kind]]
        stacks = kinds[kind] if kind == KEPT_OUT else some
        return sum(float(loss_of(stack)) for stack in stacks) / sum(len(labels) for _, labels in stacks)

    inner = [p for name, p in network.named_parameters() if len(p) > 1 and name != "stem"]
    rest = [p for p in network.parameters() if all(p is not other for other in inner)]
    muon = torch.optim.Muon(inner, weight_decay=0.05, adjust_lr_fn="match_rms_adamw")
    steppers = [muon, torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.0)]
    for step in range(1, args.steps + 1):
        network.zero_grad()
        kind = RENDERED if random.random() < RENDERED_SHARE[args.name] else UNRENDERED
        (loss_of(any_batch(kinds[kind])) / BATCH).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for stepper in steppers:
            stepper.param_groups[0]["lr"] = args.rate * min(step / 50, 1.0, 1.4 * (1 - step / args.steps))
            stepper.step()
        if step % (args.steps // REPORTS) == 0:
            print(
                f"step {step}: loss {mean_loss(RENDERED):.3f} rendered, {mean_loss(KEPT_OUT):.3f} kept out", flush=True
            )
    sizes = {"features": {1: "first", 2: "second", 3: "steps"}}
    sample = (torch.zeros(1, 2, 2, 20, len(network.stem)),)
    torch.onnx.export(
        network, sample, args.out, input_names=["features"], dynamic_axes=sizes, do_constant_folding=False, dynamo=False
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=LOSSES)
    parser.add_argument("--examples", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--start", type=Path, help="a network to go on from")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=8e-3, help="the highest learning rate")
    parser.add_argument("--bfloat16", action="store_true", help="quicker on a processor with instructions for it")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    random.seed(args.seed)
    torch.manual_seed(args.seed)
    torch.set_flush_denormal(True)
    train(args)


if __name__ == "__main__":
    main()
