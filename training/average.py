"""Averages a network with the one that it was trained from, which keeps most of what each did best."""

import argparse
from pathlib import Path

import onnx
from onnx import numpy_helper

from head_start import exported_convolutions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", type=Path)
    parser.add_argument("after", type=Path, help="it is replaced by the average")
    args = parser.parse_args()
    model = onnx.load(args.after)
    values = {value.name: value for value in model.graph.initializer}
    convolutions = (node for node in model.graph.node if node.op_type == "Conv")
    for node, earlier in zip(convolutions, exported_convolutions(args.before), strict=True):
        for name, old in zip(node.input[1:], earlier, strict=True):
            mean = numpy_helper.to_array(values[name]).copy()
            # Output planes that have been added since stay as they are.
            mean[: len(old)] = (mean[: len(old)] + old.numpy()) / 2
            values[name].raw_data = mean.tobytes()
    onnx.save(model, args.after)


if __name__ == "__main__":
    main()
