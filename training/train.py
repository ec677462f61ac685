"""Trains one network on the examples that come on standard input, and writes it as ONNX.

A run that is stopped resumes from its checkpoint.
"""

import argparse
import copy
import sys
from pathlib import Path

import numpy as np
import onnx
import torch

import head_start
from data import TrainingData
from network import UNet
from specs import SPECS, Spec

BATCH = 16
STEPS_BETWEEN_SAVES = 500
MOSTLY = 0.8


def gradient(data: TrainingData, logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """The gradient of the weighted cross-entropy, written out because that halves the time on a CPU."""
    spec, planes = data.spec, data.planes
    weight = torch.tensor([spec.losses[output].weight for output in planes], dtype=logits.dtype)
    rare = torch.tensor([spec.losses[output].rare for output in planes], dtype=logits.dtype)
    wanted = labels[..., : len(planes)].to(logits.dtype).div_(255)
    error = logits.neg().exp_().add_(1).reciprocal_().sub_(wanted).mul_((wanted * (weight * rare)).add_(weight))
    for output, loss in spec.losses.items():
        if loss.only_on is not None:
            first = planes.index(output)
            error[..., first : first + planes.count(output)] *= wanted[..., planes.index(loss.only_on), None]
    if spec.emphasis:
        error *= labels[..., -1:].to(logits.dtype).mul_(spec.emphasis / 255).add_(1)
    return error


def export(network: UNet, spec: Spec, path: Path) -> None:
    sample = torch.zeros(1, 3 * spec.pictures, 128, 128)
    plain = copy.deepcopy(network).to(memory_format=torch.contiguous_format).eval()
    sizes = {"pictures": {2: "height", 3: "width"}}
    torch.onnx.export(plain, (sample,), path, input_names=["pictures"], dynamic_axes=sizes, dynamo=False)
    round_weights(path)


def round_weights(path: Path) -> None:
    """Half precision changes no answer, and the file then compresses to about half for the page."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT:
            tensor.raw_data = np.frombuffer(tensor.raw_data, np.float32).astype(np.float16).astype(np.float32).tobytes()
    onnx.save(model, path)


@torch.no_grad()
def as_taught(teacher: UNet, data: TrainingData, pictures: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """The teacher's own answers where it finds most of the first output, so that only its misses are learnt from."""
    answers = teacher(pictures).permute(0, 2, 3, 1).float().sigmoid_().mul_(255)
    truth = labels[..., : len(data.planes)].float()
    found = torch.minimum(answers[..., 0], truth[..., 0]).sum((1, 2))
    return torch.where((found >= MOSTLY * truth[..., 0].sum((1, 2)))[:, None, None, None], answers, truth)


def optimisers(network: UNet) -> tuple[list[torch.optim.Optimizer], list[tuple[torch.Tensor, torch.Tensor]]]:
    """Muon for the inner convolutions, which it wants as matrices, and AdamW for the rest."""
    inner = [p for name, p in network.named_parameters() if p.dim() == 4 and not name.startswith(("head", "stem.0"))]
    rest = [p for p in network.parameters() if all(p is not other for other in inner)]
    matrices = [p.detach().permute(0, 2, 3, 1).view(len(p), -1) for p in inner]
    muon = torch.optim.Muon(matrices, weight_decay=0.03, ns_steps=4, adjust_lr_fn="match_rms_adamw")
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    return [muon, adam], list(zip(inner, matrices, strict=True))


def settle_statistics(network: UNet, data: TrainingData) -> None:
    """The running means of a few small batches are noisy enough to cost accuracy, so they are taken over many."""
    batches = (data.batch(2 * BATCH)[0] for _ in range(60))
    torch.optim.swa_utils.update_bn(batches, network)


def train(data: TrainingData, args: argparse.Namespace) -> None:
    name, steps, checkpoint, start = data.name, args.steps, args.checkpoint, args.start
    spec = data.spec
    network = UNet(spec, len(data.planes)).to(memory_format=torch.channels_last)
    is_rare = [spec.losses[output].only_on is None for output in data.planes]
    network.head.bias.data = -3.0 * torch.tensor(is_rare)
    if start:
        head_start.load(network, start, data.batch(8 * BATCH)[0])
    # With the normalisation fixed, the network starts with exactly its teacher's answers.
    teacher = copy.deepcopy(network.eval()) if args.mend else None
    first_step = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"])
        first_step = saved["step"]
    steppers, matrices = optimisers(network)
    error = 0.0
    for step in range(first_step, steps):
        rate = args.rate * min((step - first_step + 1) / 50, 1.0, 0.01 + 1.3 * (1 - step / steps))
        pictures, labels = data.batch(BATCH)
        with torch.autocast("cpu", torch.bfloat16, enabled=args.bfloat16):
            logits = network(pictures).permute(0, 2, 3, 1)
            if teacher:
                labels = as_taught(teacher, data, pictures, labels)
        slope = gradient(data, logits.detach(), labels)
        network.zero_grad()
        logits.backward(slope)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        for weights, matrix in matrices:
            matrix.grad = weights.grad.permute(0, 2, 3, 1).reshape(matrix.shape)
        for stepper in steppers:
            stepper.param_groups[0]["lr"] = rate
            stepper.step()
        if step % 10 == 0:
            error += float(slope.square().sum(dtype=torch.float32)) / (BATCH * STEPS_BETWEEN_SAVES / 10)
        if (step + 1) % STEPS_BETWEEN_SAVES == 0 or step + 1 == steps:
            if step + 1 == steps and not teacher:
                settle_statistics(network, data)
            torch.save({"weights": network.state_dict(), "step": step + 1}, checkpoint)
            export(network, spec, args.out)
            print(f"{name}: step {step + 1} of {steps}, squared error {error:.1f}", flush=True)
            error = 0.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=SPECS)
    parser.add_argument("--checkpoint", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--start", type=Path, help="an exported network to go on from")
    parser.add_argument("--mend", action="store_true", help="learn only where that network misses")
    parser.add_argument("--rate", type=float, default=6e-3, help="the highest learning rate")
    parser.add_argument("--bfloat16", action="store_true", help="quicker on a processor with instructions for it")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    torch.set_flush_denormal(True)
    train(TrainingData(args.name, sys.stdin.buffer), args)


if __name__ == "__main__":
    main()
