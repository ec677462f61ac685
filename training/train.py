"""Trains one network on the examples that come on standard input, and writes it as ONNX.

It uses a graphics card if there is one. A run that is stopped resumes from its checkpoint.
"""

import argparse
import copy
import random
import sys
import time
from pathlib import Path

import numpy as np
import onnx
import torch

import head_start
from data import TrainingData
from network import UNet
from specs import SPECS, Spec

SECONDS_BETWEEN_SAVES = 90


class CrossEntropy:
    """Weighted by plane. Its gradient is written out, because that halves the time on a processor."""

    def __init__(self, data: TrainingData) -> None:
        self.spec, self.planes = data.spec, data.planes
        losses = [self.spec.losses[output] for output in self.planes]
        self.weight = torch.tensor([loss.weight for loss in losses], device=data.device)
        self.rare = torch.tensor([loss.weight * loss.rare for loss in losses], device=data.device)

    def gradient(self, logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        spec, planes, kind = self.spec, self.planes, logits.dtype
        wanted = labels[..., : len(planes)].to(kind).div_(255)
        error = logits.neg().exp_().add_(1).reciprocal_().sub_(wanted)
        error *= (wanted * self.rare.to(kind)).add_(self.weight.to(kind))
        for output, loss in spec.losses.items():
            if loss.only_on is not None:
                first = planes.index(output)
                error[..., first : first + planes.count(output)] *= wanted[..., planes.index(loss.only_on), None]
        if spec.emphasis:
            error *= labels[..., -1:].to(kind).mul_(spec.emphasis / 255).add_(1)
        return error


def export(network: UNet, spec: Spec, path: Path) -> None:
    sample = torch.zeros(1, 3 * spec.pictures, 128, 128)
    plain = copy.deepcopy(network).to("cpu", memory_format=torch.contiguous_format).eval()
    sizes = {"pictures": {2: "height", 3: "width"}}
    torch.onnx.export(plain, (sample,), path, input_names=["pictures"], dynamic_axes=sizes, dynamo=False)
    round_weights(path)


def round_weights(path: Path) -> None:
    """They are learnt at this precision, and the file then compresses to under half for the page."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT and len(tensor.dims) == 4:
            weights = torch.tensor(np.frombuffer(tensor.raw_data, np.float32))
            tensor.raw_data = weights.bfloat16().float().numpy().tobytes()
    onnx.save(model, path)


def optimisers(network: UNet) -> tuple[list[torch.optim.Optimizer], list[tuple[torch.Tensor, torch.Tensor]]]:
    """Muon for the inner convolutions, which it wants as matrices, and AdamW for the rest."""
    inner = [p for name, p in network.named_parameters() if p.dim() == 4 and not name.startswith(("head", "stem.0"))]
    rest = [p for p in network.parameters() if all(p is not other for other in inner)]
    matrices = [p.detach().permute(0, 2, 3, 1).view(len(p), -1) for p in inner]
    muon = torch.optim.Muon(matrices, weight_decay=0.03, ns_steps=4, adjust_lr_fn="match_rms_adamw")
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.0, foreach=True)
    return [muon, adam], list(zip(inner, matrices, strict=True))


def settle_statistics(network: UNet, data: TrainingData, batch: int) -> None:
    """The running means of a few small batches are noisy enough to cost accuracy, so they are taken over many."""
    batches = (data.batch(2 * batch)[0] for _ in range(60))
    torch.optim.swa_utils.update_bn(batches, network)


def first_network(data: TrainingData, args: argparse.Namespace) -> tuple[UNet, float]:
    """With the share of the run that is done already."""
    network = UNet(data.spec, len(data.planes))
    is_rare = [data.spec.losses[output].only_on is None for output in data.planes]
    network.head.bias.data = -3.0 * torch.tensor(is_rare)
    done = 0.0
    if args.checkpoint.exists():
        saved = torch.load(args.checkpoint, "cpu")
        network.load_state_dict(saved["weights"])
        done = saved["done"]
    elif args.start:
        head_start.load(network, args.start, data.batch(64)[0].cpu())
    return network.to(data.device, memory_format=torch.channels_last), done


def train(data: TrainingData, args: argparse.Namespace) -> None:
    began = saved = time.monotonic()
    network, done_before = first_network(data, args)
    steppers, matrices = optimisers(network)
    has_a_card = data.device.type != "cpu"
    batch = args.batch or (128 if has_a_card else 16)
    forward = torch.compile(network, dynamic=False, disable=not has_a_card)
    gradient = torch.compile(CrossEntropy(data).gradient, dynamic=False, disable=not has_a_card)
    step, done, errors = 0, done_before, []
    while done < 1:
        step += 1
        rate = args.rate * min(step / 100, 1.0, 0.01 + 1.3 * (1 - done))
        pictures, labels = data.batch(batch)
        with torch.autocast(data.device.type, torch.bfloat16, enabled=args.bfloat16 or has_a_card):
            logits = forward(pictures).permute(0, 2, 3, 1)
        slope = gradient(logits.detach(), labels)
        network.zero_grad()
        logits.backward(slope)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        for weights, matrix in matrices:
            matrix.grad = weights.grad.permute(0, 2, 3, 1).reshape(matrix.shape)
        for stepper in steppers:
            stepper.param_groups[0]["lr"] = rate
            stepper.step()
        if step % 10 == 1:
            errors.append(slope.square().sum(dtype=torch.float32) / batch)
        now = time.monotonic()
        done = done_before + (step / args.steps if args.steps else (now - began) / 60 / args.minutes)
        if done >= 1:
            settle_statistics(network, data, batch)
        if done >= 1 or (now - saved > SECONDS_BETWEEN_SAVES and errors):
            torch.save({"weights": network.state_dict(), "done": done}, args.checkpoint)
            export(network, data.spec, args.out)
            error = f", squared error {float(torch.stack(errors).mean()):.1f}" if errors else ""
            print(f"{data.name}: {done:.0%}, {step} steps, {data.received} examples{error}", flush=True)
            saved, errors = now, []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=SPECS)
    parser.add_argument("--checkpoint", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    length = parser.add_mutually_exclusive_group(required=True)
    length.add_argument("--steps", type=int)
    length.add_argument("--minutes", type=float)
    parser.add_argument("--batch", type=int, help="16 on a processor, and 128 on a graphics card")
    parser.add_argument("--start", type=Path, help="an exported network to go on from")
    parser.add_argument("--rate", type=float, default=6e-3, help="the highest learning rate")
    parser.add_argument("--bfloat16", action="store_true", help="quicker on a processor with instructions for it")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    random.seed(args.seed)
    torch.manual_seed(args.seed)
    torch.backends.cudnn.benchmark = True
    torch.set_flush_denormal(True)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    # The interpreter cannot end while a thread reads sys.stdin itself.
    examples = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    train(TrainingData(args.name, examples, device), args)


if __name__ == "__main__":
    main()
