"""Rendered examples as they come down a pipe, in batches that are mirrored and relit at random."""

import json
from math import prod
from typing import BinaryIO

import numpy as np
import torch
from torch.nn import functional

from specs import SPECS, Spec

# Rendering an example costs as much as learning from it once, so each is used about this often.
USES = 8
ENOUGH_TO_START = 2000
HELD = 16000

Example = tuple[np.ndarray, np.ndarray]


class TrainingData:
    """Holds the newest examples, so that a run of any length needs no disk."""

    def __init__(self, name: str, stream: BinaryIO) -> None:
        self.name, self.spec, self.stream = name, SPECS[name], stream
        outputs = json.loads(stream.readline())["outputs"]
        # For each plane, the output that it is part of.
        self.planes: list[str] = [output for output, count in outputs for _ in range(count)]
        self.held: list[Example] = []
        self.received = self.used = 0

    def receive(self) -> None:
        def read(*shape: int) -> np.ndarray:
            return np.frombuffer(self.stream.read(prod(shape)), np.uint8).reshape(shape)

        height, width = self.stream.read(2)
        pictures = read(self.spec.pictures, height, width, 3)
        labels = read(height // 2, width // 2, len(self.planes) + bool(self.spec.emphasis))
        place = self.received % HELD
        self.held[place : place + 1] = [(pictures, labels)]
        self.received += 1

    def any_example(self) -> Example:
        return self.held[int(torch.randint(len(self.held), ()))]

    def batch(self, size: int) -> tuple[torch.Tensor, torch.Tensor]:
        """Pictures of one shape from -1 to 1 with planes first, and labels from 0 to 255 with planes last."""
        self.used += size
        while self.received < ENOUGH_TO_START + self.used // USES:
            self.receive()
        chosen = [self.any_example()]
        while len(chosen) < size:
            if (example := self.any_example())[0].shape == chosen[0][0].shape:
                chosen.append(example)
        across, down = (torch.rand(2) < 0.5).tolist()
        down = down and self.spec.flips_vertically
        axes = [-3] * down + [-2] * across
        pictures, labels = (np.flip(np.stack(part), axes) for part in zip(*chosen, strict=True))
        labels = self.with_planes_turned(labels, across, down)
        return relit(self.spec, torch.from_numpy(pictures.copy())), torch.from_numpy(labels)

    def with_planes_turned(self, labels: np.ndarray, across: bool, down: bool) -> np.ndarray:
        """Directions turn over with the picture."""
        if "LINES" in self.planes:
            planes = np.arange(labels.shape[-1])
            is_line = [plane for plane, output in enumerate(self.planes) if output == "LINES"]
            # By row and column within the cell, and by direction.
            lines = planes[is_line].reshape(2, 2, -1)
            planes[is_line] = np.flip(lines, [0] * down + [1] * across + [2] * (across != down)).ravel()
            return labels.take(planes, -1, mode="clip")
        labels = labels.copy()
        for plane in map(self.planes.index, self.spec.directions * across):
            labels[..., plane] = 255 - labels[..., plane]
        return labels


def relit(spec: Spec, pictures: torch.Tensor) -> torch.Tensor:
    """Other lamps, uneven light and haze."""
    size, _, height, width, _ = pictures.shape

    def uniform(*shape: int) -> torch.Tensor:
        return torch.rand(size, *shape)

    warmer = torch.tensor([0.7, 0.0, -1.0]).view(3, 1, 1)
    lamp = 1.0 + spec.cast * 2.5 * (uniform(1, 1, 1, 1) - uniform(1, 1, 1, 1)) * warmer
    lamp = lamp * (0.75 + 0.42 * uniform(1, 1, 1, 1)) * (0.96 + 0.08 * uniform(1, 3, 1, 1))
    patches = 1.0 + 0.6 * uniform(1, 1, 1) ** 3 * (uniform(1, 3, 3) - 0.5)
    haze = 0.2 * uniform(1, 1, 1, 1) ** 6
    levels = pictures.permute(0, 1, 4, 2, 3).contiguous() * (lamp * (1.0 - haze) / 127.5)
    levels *= functional.interpolate(patches, (height, width), mode="bilinear")[:, None]
    levels.add_(1.4 * haze - 1.0).clamp_(max=1.0)
    return levels.flatten(1, 2).contiguous(memory_format=torch.channels_last)
