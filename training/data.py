"""Rendered examples as they come down a pipe, in batches that are mirrored and relit at random."""

import json
import random
from collections import defaultdict
from functools import cache
from math import prod
from queue import Queue
from threading import Thread
from typing import BinaryIO

import numpy as np
import torch
from torch.nn import functional

from specs import SPECS, Spec

ENOUGH_TO_START = 2000
# Examples are moved to the device this many at a time.
PARCEL = 64

# Pictures and their labels.
Examples = tuple[torch.Tensor, torch.Tensor]


class Shelf:
    """The newest examples of one shape, so that a run of any length needs no disk."""

    def __init__(self, like: Examples, device: torch.device) -> None:
        self.room, self.received = PARCEL * (128 if device.type == "cpu" else 400), 0
        self.pictures, self.labels = (part.new_empty(self.room, *part.shape[1:], device=device) for part in like)

    def put(self, parcel: Examples) -> None:
        place = self.received % self.room
        for held, new in zip((self.pictures, self.labels), parcel, strict=True):
            held[place : place + PARCEL].copy_(new, non_blocking=True)
        self.received += PARCEL

    def take(self, size: int) -> Examples:
        chosen = torch.randint(min(self.received, self.room), (size,), device=self.labels.device)
        return self.pictures[chosen], self.labels[chosen]


class TrainingData:
    def __init__(self, name: str, stream: BinaryIO, device: torch.device) -> None:
        self.name, self.spec, self.stream, self.device = name, SPECS[name], stream, device
        outputs = json.loads(stream.readline())["outputs"]
        # For each plane, the output that it is part of.
        self.planes: tuple[str, ...] = tuple(output for output, count in outputs for _ in range(count))
        self.shelves: dict[torch.Size, Shelf] = {}
        self.received = self.used = 0
        self.parcels: Queue[Examples | Exception] = Queue(8)
        Thread(target=self.read_parcels, daemon=True).start()

    def read(self, *shape: int) -> np.ndarray:
        return np.frombuffer(self.stream.read(prod(shape)), np.uint8).reshape(shape)

    def read_parcels(self) -> None:
        waiting: dict[tuple[int, int], list[tuple[np.ndarray, np.ndarray]]] = defaultdict(list)
        try:
            while True:
                height, width = self.read(2).tolist()
                pictures = self.read(self.spec.pictures, height, width, 3)
                labels = self.read(height // 2, width // 2, len(self.planes) + bool(self.spec.emphasis))
                waiting[height, width].append((pictures, labels))
                if len(waiting[height, width]) == PARCEL:
                    stacks = (self.stacked(part) for part in zip(*waiting.pop((height, width)), strict=True))
                    self.parcels.put((next(stacks), next(stacks)))
        except ValueError:
            self.parcels.put(EOFError("the examples ran out"))

    def stacked(self, parts: tuple[np.ndarray, ...]) -> torch.Tensor:
        stack = torch.empty(PARCEL, *parts[0].shape, dtype=torch.uint8, pin_memory=self.device.type != "cpu")
        np.stack(parts, out=stack.numpy())
        return stack

    def receive(self) -> None:
        if isinstance(parcel := self.parcels.get(), Exception):
            raise parcel
        if parcel[0].shape not in self.shelves:
            self.shelves[parcel[0].shape] = Shelf(parcel, self.device)
        self.shelves[parcel[0].shape].put(parcel)
        self.received += PARCEL

    def batch(self, size: int) -> Examples:
        """Pictures of one shape from -1 to 1 with planes first, and labels from 0 to 255 with planes last."""
        self.used += size
        # On a processor, rendering an example costs about as much as learning from it once. A graphics card
        # outruns the renderer, so it takes whatever is ready.
        uses, is_eager = (8, False) if self.device.type == "cpu" else (64, True)
        while self.received < ENOUGH_TO_START + self.used // uses or (is_eager and not self.parcels.empty()):
            self.receive()
        shelves = list(self.shelves.values())
        pictures, labels = random.choices(shelves, [shelf.received for shelf in shelves])[0].take(size)
        across, down = random.random() < 0.5, random.random() < 0.5 and self.spec.flips_vertically
        axes = [-3] * down + [-2] * across
        pictures, labels = pictures.flip(axes), labels.flip(axes)
        labels = labels[..., turned_planes(self.planes, labels.shape[-1], across, down, self.device)]
        for plane in map(self.planes.index, self.spec.directions * across):
            labels[..., plane] = 255 - labels[..., plane]
        return relit(self.spec, pictures), labels.contiguous()


@cache
def turned_planes(outputs: tuple[str, ...], count: int, across: bool, down: bool, device: torch.device) -> torch.Tensor:
    """Planes that stand for directions change places when the picture is turned over."""
    planes = np.arange(count)
    lines, owners = ([plane for plane, it in enumerate(outputs) if it == name] for name in ("LINES", "OWNED_TIPS"))
    if lines:
        # By row and column within the cell, and by direction.
        planes[lines] = np.flip(np.reshape(lines, (2, 2, -1)), [0] * down + [1] * across + [2] * (across != down)).flat
    if across:
        planes[owners] = owners[::-1]
    return torch.tensor(planes, device=device)


def relit(spec: Spec, pictures: torch.Tensor) -> torch.Tensor:
    """Other lamps, uneven light and haze."""
    size, _, height, width, _ = pictures.shape

    def uniform(*shape: int) -> torch.Tensor:
        return torch.rand(size, *shape, device=pictures.device)

    # Made on the device, since a copy to it would wait for all its work.
    channel = torch.arange(3, device=pictures.device).view(3, 1, 1)
    warmer = 0.7 * (channel == 0) - 1.0 * (channel == 2)
    lamp = 1.0 + spec.cast * 2.5 * (uniform(1, 1, 1, 1) - uniform(1, 1, 1, 1)) * warmer
    lamp = lamp * (0.75 + 0.42 * uniform(1, 1, 1, 1)) * (0.96 + 0.08 * uniform(1, 3, 1, 1))
    patches = 1.0 + 0.6 * uniform(1, 1, 1) ** 3 * (uniform(1, 3, 3) - 0.5)
    haze = 0.2 * uniform(1, 1, 1, 1) ** 6
    levels = pictures.permute(0, 1, 4, 2, 3).contiguous() * (lamp * (1.0 - haze) / 127.5)
    levels *= functional.interpolate(patches, (height, width), mode="bilinear")[:, None]
    levels.add_(1.4 * haze - 1.0).clamp_(max=1.0)
    return levels.flatten(1, 2).contiguous(memory_format=torch.channels_last)
