"""A small network over two sets and time. `crates/vision/src/set_net.rs` is its twin."""

import torch
from torch import nn
from torch.nn import functional

WIDTH = 32
BLOCKS = 5


def weights(inputs: int, gain: float = 1.0) -> nn.Parameter:
    return nn.Parameter(torch.randn(inputs, WIDTH) * gain / inputs**0.5)


class Block(nn.Module):
    """Looks a little way along time, and at the largest values over each set and over all of time."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.in_time, self.pooled = weights(3 * WIDTH), weights(3 * WIDTH, 0.5)
        self.bias, self.out = weights(1, 0.01), weights(WIDTH, 0.5)

    def forward(self, cells: torch.Tensor) -> torch.Tensor:
        reach = self.dilation
        padded = functional.pad(cells, (0, 0, reach, reach))
        total = torch.cat((padded[..., : -2 * reach, :], cells, padded[..., 2 * reach :, :]), -1) @ self.in_time
        for axis, pooled in enumerate(self.pooled.split(WIDTH), 1):
            total = total + (cells.amax(axis, keepdim=True) @ pooled + self.bias.to(total.dtype) / 3)
        return cells + total.relu() @ self.out


class SetNet(nn.Module):
    """From features by batch, first set, second set and time, to a logit for each."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.stem, self.head = weights(features, 2.0), weights(1, 0.05)
        self.blocks = nn.ModuleList(Block(1 << number) for number in range(BLOCKS))

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        cells = features @ self.stem
        for block in self.blocks:
            cells = block(cells)
        return (cells.float() * self.head).sum(-1)
