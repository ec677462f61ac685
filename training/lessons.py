"""Rendered examples as they come down a pipe, in batches that are mirrored and relit at random."""

from math import prod
from typing import BinaryIO

import numpy as np
import torch
from torch.nn import functional

from specs import DIRECTIONS, SPECS, Spec

# Rendering an example costs as much as learning from it once, so each is used about this often.
USES = 8
ENOUGH_TO_START = 2000
HELD = 16000

Example = tuple[np.ndarray, np.ndarray]


class Lessons:
    """Holds the newest examples, so that a run of any length needs no disk."""

    def __init__(self, name: str, stream: BinaryIO) -> None:
        self.name, self.spec, self.stream = name, SPECS[name], stream
        self.held: list[Example] = []
        self.received = self.used = 0

    def receive(self) -> None:
        def read(*shape: int) -> np.ndarray:
            return np.frombuffer(self.stream.read(prod(shape)), np.uint8).reshape(shape)

        height, width = self.stream.read(2)
        pictures = read(self.spec.pictures, height, width, 3)
        labels = read(height // 2, width // 2, self.spec.outputs + bool(self.spec.emphasis))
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
        if self.name == "leads":
            planes = np.arange(labels.shape[-1])
            # By row and column within the cell, and by direction.
            lines = planes[: 4 * DIRECTIONS].reshape(2, 2, DIRECTIONS)
            lines = np.flip(lines, [0] * down + [1] * across + [2] * (across != down))
            return labels.take(np.concatenate((lines.ravel(), planes[lines.size :])), -1, mode="clip")
        labels = labels.copy()
        for plane in self.spec.across_planes * across:
            labels[..., plane] = 255 - labels[..., plane]
        return labels


def relit(spec: Spec, pictures: torch.Tensor) -> torch.Tensor:
    """Other lamps, uneven light and haze."""
    size, _, height, width, _ = pictures.shape

    def chance(*shape: int) -> torch.Tensor:
        return torch.rand(size, *shape)

    warmer = torch.tensor([0.7, 0.0, -1.0]).view(3, 1, 1)
    lamp = 1.0 + spec.cast * 2.5 * (chance(1, 1, 1, 1) - chance(1, 1, 1, 1)) * warmer
    lamp = lamp * (0.75 + 0.42 * chance(1, 1, 1, 1)) * (0.96 + 0.08 * chance(1, 3, 1, 1))
    patches = 1.0 + 0.6 * chance(1, 1, 1) ** 3 * (chance(1, 3, 3) - 0.5)
    haze = 0.2 * chance(1, 1, 1, 1) ** 6
    levels = pictures.permute(0, 1, 4, 2, 3).contiguous() * (lamp * (1.0 - haze) / 127.5)
    levels *= functional.interpolate(patches, (height, width), mode="bilinear")[:, None]
    levels.add_(1.4 * haze - 1.0).clamp_(max=1.0)
    return levels.flatten(1, 2).contiguous(memory_format=torch.channels_last)
