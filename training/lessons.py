"""Batches of rendered examples, mirrored and relit at random."""

from pathlib import Path

import numpy as np
import torch

from specs import DIRECTIONS, LEAN, SPECS


class Lessons:
    def __init__(self, name: str, path: Path) -> None:
        self.name, self.spec = name, SPECS[name]
        height, width = self.spec.height, self.spec.width
        record = np.dtype(
            [
                ("pictures", np.uint8, (self.spec.pictures, height, width, 3)),
                ("labels", np.uint8, (height // 2, width // 2, self.spec.outputs + bool(self.spec.emphasis))),
            ]
        )
        self.records = np.memmap(path, dtype=record, mode="r")

    def batch(self, size: int) -> tuple[torch.Tensor, torch.Tensor]:
        """Pictures from -1 to 1 and labels from 0 to 255, both with planes last."""
        chosen = torch.randint(len(self.records), (size,)).numpy()
        pictures = torch.from_numpy(self.records["pictures"][chosen]).float()
        warmth = 1.0 + self.spec.cast * torch.randn(size, 1, 1, 1, 1).clamp(-2, 2) * torch.tensor([0.7, 0.0, -1.0])
        exposure = 0.75 + 0.42 * torch.rand(size, 1, 1, 1, 1)
        pictures *= exposure * warmth * (0.96 + 0.08 * torch.rand(size, 1, 1, 1, 3)) / 127.5
        pictures = torch.cat((pictures.clamp_(max=2.0) - 1.0).unbind(1), dim=3)
        labels = torch.from_numpy(self.records["labels"][chosen])
        across, down = bool(torch.rand(()) < 0.5), self.spec.flips_vertically and bool(torch.rand(()) < 0.5)
        axes = [1] * down + [2] * across
        return pictures.flip(axes), self.mirror_planes(labels.flip(axes), across, down)

    def mirror_planes(self, labels: torch.Tensor, across: bool, down: bool) -> torch.Tensor:
        """Directions turn over with the picture."""
        if self.name == "leads":
            lines = labels[..., : 4 * DIRECTIONS].unflatten(3, (2, 2, DIRECTIONS))
            lines.copy_(lines.flip([3] * down + [4] * across + [5] * (across != down)))
        elif self.name == "arms":
            for plane in [1] * across + [2] * down:
                labels[..., plane] = 255 - labels[..., plane]
        elif across:
            labels[..., LEAN] = 255 - labels[..., LEAN]
        return labels
