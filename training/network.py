"""A small U-Net that answers at half the picture's size."""

from itertools import pairwise

import torch
from torch import nn

from specs import Spec


def layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding=(kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class UNet(nn.Module):
    def __init__(self, spec: Spec, planes: int) -> None:
        super().__init__()
        self.subtracts = spec.subtracts
        first, last = spec.levels[0], spec.levels[-1]
        steps = list(pairwise(spec.levels))
        self.stem = nn.Sequential(layer(3 * spec.pictures, first, kernel=4, stride=2), layer(first, first))
        self.downs = nn.ModuleList(nn.Sequential(layer(a, b, stride=2), layer(b, b)) for a, b in steps)
        self.bottom = layer(last, last)
        self.narrows = nn.ModuleList(nn.Conv2d(b, a, 1) for a, b in reversed(steps))
        self.ups = nn.ModuleList(layer(a, a) for a, _ in reversed(steps))
        self.head = nn.Conv2d(first, planes, 1)

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        """From pictures with values from -1 to 1, to logits."""
        if self.subtracts:
            now, earlier = pictures[:, :3], pictures[:, 3:]
            pictures = torch.cat((now, (4.0 * (now - earlier)).clamp(-1.0, 1.0)), dim=1)
        features = self.stem(pictures)
        skipped = []
        for down in self.downs:
            skipped.append(features)
            features = down(features)
        features = features + self.bottom(features)
        for narrow, up in zip(self.narrows, self.ups, strict=True):
            features = up(skipped.pop() + nn.functional.interpolate(narrow(features), scale_factor=2.0))
        return self.head(features)
