"""Starts a network from an exported one, so that training goes on from the shipped weights."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import nn

# About where weight decay holds the weights of a normalised convolution.
WEIGHT_SIZE = 0.2


def exported_convolutions(path: Path) -> list[tuple[torch.Tensor, torch.Tensor]]:
    graph = onnx.load(path).graph
    values = {value.name: torch.from_numpy(numpy_helper.to_array(value).copy()) for value in graph.initializer}
    return [(values[node.input[1]], values[node.input[2]]) for node in graph.node if node.op_type == "Conv"]


@torch.no_grad()
def load(network: nn.Module, path: Path, pictures: torch.Tensor) -> None:
    """Export folds each normalisation into its convolution; one pass over `pictures` takes them apart again.

    The network may be wider. Its new features keep their random weights, and nothing listens to them at first.
    """
    waiting = exported_convolutions(path)
    folded: list[tuple[torch.Tensor, torch.Tensor]] = []

    def set_convolution(convolution: nn.Conv2d, _: object) -> None:
        weight, bias = waiting.pop(0)
        if convolution.bias is None:
            scale = weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-8) / WEIGHT_SIZE
            folded.append((scale, bias))
            weight = weight / scale[:, None, None, None]
        else:
            convolution.bias[: len(bias)] = bias
        convolution.weight[len(weight) :] *= WEIGHT_SIZE / convolution.weight.std() * (convolution.bias is None)
        convolution.weight[: len(weight)].zero_()[:, : weight.shape[1]] = weight

    def set_normalisation(norm: nn.BatchNorm2d, inputs: tuple[torch.Tensor]) -> None:
        scale, bias = folded.pop()
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.running_mean, norm.running_var = mean, variance
        known = len(scale)
        norm.weight[:known] = scale * (variance[:known] + norm.eps).sqrt()
        norm.bias[:known] = scale * mean[:known] + bias
        norm.weight[known:] = norm.weight[:known].median()

    modules = list(network.modules())
    hooks = [m.register_forward_pre_hook(set_convolution) for m in modules if isinstance(m, nn.Conv2d)]
    hooks += [m.register_forward_pre_hook(set_normalisation) for m in modules if isinstance(m, nn.BatchNorm2d)]
    network.eval()(pictures)
    network.train()
    for hook in hooks:
        hook.remove()
