"""Writes ONNX graphs for the models that are published as weights alone. Run `make graphs`.

A graph holds no weight. It names each one's place in the makers' own safetensors file.
"""

import json
import math
from typing import Any

import numpy as np
import onnx
from numpy.lib.stride_tricks import sliding_window_view
from onnx import TensorProto, helper, numpy_helper

from tsnelab.encoders.loading import fetch
from tsnelab.encoders.models import GRAPHS, MODELS, PICTURE_SIDE, WEIGHTS_NAME

OPSET, IR_VERSION = 20, 9
NORM = ("weight", "bias", "running_mean", "running_var")
TILE = 5
"""It divides the side of every layer."""
POINTS = (0, 1, -1, 2, -2, 0.5)
"""Winograd's convolution needs one more than the side of a tile. Small ones round least."""


class Graph:
    def __init__(self, name: str) -> None:
        self.name = name
        with fetch(MODELS[name], MODELS[name].weights).open("rb") as file:
            length = int.from_bytes(file.read(8), "little")
            self.tensors = json.loads(file.read(length))
        self.start = 8 + length
        self.nodes: list[Any] = []
        self.initializers: list[Any] = []

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = str(len(self.nodes))
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def constant(self, values: Any, dtype: Any = np.int64) -> str:
        return self.op("Constant", value=numpy_helper.from_array(np.array(values, dtype)))

    def reshaped(self, x: str, *shape: int) -> str:
        return self.op("Reshape", x, self.constant(shape))

    def weight(self, name: str) -> str:
        first, last = self.tensors[name]["data_offsets"]
        tensor = TensorProto(name=name, dims=self.tensors[name]["shape"])
        tensor.data_type = TensorProto.FLOAT
        tensor.data_location = TensorProto.EXTERNAL
        place = {"location": WEIGHTS_NAME, "offset": self.start + first, "length": last - first}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self.initializers.append(tensor)
        return name

    def save(self, given: Any, output: str) -> None:
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, None)
        graph = helper.make_graph(self.nodes, self.name, [given], [result], self.initializers)
        opsets = [helper.make_opsetid("", OPSET)]
        model: onnx.ModelProto = helper.make_model(graph, opset_imports=opsets)
        model.ir_version = IR_VERSION
        (GRAPHS / f"{self.name}.onnx").write_bytes(model.SerializeToString())


def patches(g: Graph, x: str, side: int, size: int, step: int, by_place: bool = False) -> str:
    """Squares of `size` pixels, one every `step`, as patches × places × channels.

    `x` has a row for each pixel. Outside them are zeros. `by_place` swaps the first two axes.
    """
    rows = np.pad(np.arange(side**2).reshape(side, side), int(size > 1), constant_values=side**2)
    squares = sliding_window_view(rows, (size, size))[::step, ::step].reshape(-1, size**2)
    with_zeros = g.op("Pad", x, g.constant([0, 0, 1, 0]))
    return g.op("Gather", with_zeros, g.constant(squares.T if by_place else squares, np.int32))


def winograd(g: Graph, x: str, side: int, kernels: str, channels: int) -> str:
    """A 3 × 3 convolution, with 49 products for a tile of 5 × 5 pixels in place of 225.

    As in Lavin and Gray (2016): evaluate tile and kernel as polynomials, multiply, and interpolate.
    """
    size, tiles = TILE + 2, side // TILE

    def evaluation(terms: int) -> Any:
        """At each of the points, and at infinity."""
        return np.vstack([np.vander(POINTS, terms, increasing=True), np.eye(terms)[-1]])

    def along_both_axes(matrix: Any, squares: str, *shape: int) -> str:
        new, old = matrix.shape
        factor = g.constant(matrix, np.float32)
        half = g.op("MatMul", factor, g.reshaped(squares, old, -1))
        return g.reshaped(g.op("MatMul", factor, g.reshaped(half, new, old, -1)), *shape)

    x = patches(g, x, side, size, TILE, by_place=True)
    x = along_both_axes(np.linalg.inv(evaluation(size)).T, x, size**2, -1, channels)
    x = g.op("MatMul", x, along_both_axes(evaluation(3), kernels, size**2, -1, channels))
    x = along_both_axes(evaluation(TILE).T, x, -1, channels)
    order = np.arange(side**2).reshape(TILE, TILE, tiles, tiles).transpose(2, 0, 3, 1)
    return g.op("Gather", x, g.constant(order.ravel(), np.int32))


def resnet18() -> None:
    """He and others (2016), up to the pooling before its classes. It takes RGB from 0 to 255.

    WebAssembly's runtime has only the plainest Conv, so the blocks are written as products of
    matrices that have a row for each pixel. The runtime transforms the weights once, as it starts.
    """
    g = Graph("pictures")

    def convolved(x: str, side: int, convolution: str, norm: str, stride: int = 1) -> str:
        channels, _, size, _ = g.tensors[f"{convolution}.weight"]["shape"]
        gain, bias, mean, variance = (g.weight(f"{norm}.{part}") for part in NORM)
        scale = g.op("Div", gain, g.op("Sqrt", g.op("Add", variance, g.constant(1e-5, np.float32))))
        kernels = g.op("Transpose", g.weight(f"{convolution}.weight"), perm=[2, 3, 1, 0])
        kernels = g.op("Mul", kernels, scale)
        # For a single tile, reading the larger kernels would cost more than it saves.
        if stride == 1 and side > TILE:
            x = winograd(g, x, side, kernels, channels)
        else:
            rows = g.reshaped(patches(g, x, side, size, stride), 0, -1)
            x = g.op("MatMul", rows, g.reshaped(kernels, -1, channels))
        return g.op("Add", x, g.op("Sub", bias, g.op("Mul", mean, scale)))

    x = g.op("Sub", "pixels", g.constant(255 * np.array([0.485, 0.456, 0.406]), np.float32))
    x = g.op("Div", x, g.constant(255 * np.array([0.229, 0.224, 0.225]), np.float32))
    x = g.op("Transpose", x, perm=[0, 3, 1, 2])
    x = g.op("Conv", x, g.weight("conv1.weight"), strides=[2, 2], pads=[3] * 4)
    x = g.op("Relu", g.op("BatchNormalization", x, *(g.weight(f"bn1.{part}") for part in NORM)))
    x = g.op("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    side = PICTURE_SIDE // 4
    x = g.op("Transpose", g.reshaped(x, -1, side**2))
    for block in (f"layer{layer}.{k}" for layer in (1, 2, 3, 4) for k in (0, 1)):
        shrinks = f"{block}.downsample.0.weight" in g.tensors
        inner = g.op("Relu", convolved(x, side, f"{block}.conv1", f"{block}.bn1", 1 + shrinks))
        if shrinks:
            x = convolved(x, side, f"{block}.downsample.0", f"{block}.downsample.1", 2)
            side //= 2
        x = g.op("Relu", g.op("Add", x, convolved(inner, side, f"{block}.conv2", f"{block}.bn2")))
    shape = [1, PICTURE_SIDE, PICTURE_SIDE, 3]
    given = helper.make_tensor_value_info("pixels", TensorProto.FLOAT, shape)
    g.save(given, g.op("ReduceMean", x, g.constant([0])))


def bert(layers: int = 12, heads: int = 12, width: int = 384) -> None:
    """Devlin and others (2019), for texts of one length. It gives each token's vector."""
    g = Graph("multilingual")

    def dense(x: str, name: str) -> str:
        product = g.op("MatMul", x, g.op("Transpose", g.weight(f"{name}.weight")))
        return g.op("Add", product, g.weight(f"{name}.bias"))

    def normalised(x: str, other: str, name: str) -> str:
        scale, shift = (g.weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return g.op("LayerNormalization", g.op("Add", x, other), scale, shift, epsilon=1e-12)

    def by_head(x: str, name: str, order: list[int]) -> str:
        split = g.op("Reshape", dense(x, name), g.constant([0, 0, heads, width // heads]))
        return g.op("Transpose", split, perm=order)

    def embedded(kind: str, indices: str) -> str:
        return g.op("Gather", g.weight(f"embeddings.{kind}_embeddings.weight"), indices)

    length = g.op("Gather", g.op("Shape", "input_ids"), g.constant(1))
    places = g.op("Range", g.constant(0), length, g.constant(1))
    fixed = g.op("Add", embedded("position", places), embedded("token_type", g.constant(0)))
    x = normalised(embedded("word", "input_ids"), fixed, "embeddings")
    for layer in (f"encoder.layer.{k}" for k in range(layers)):
        own = f"{layer}.attention.self"
        queries = by_head(x, f"{own}.query", [0, 2, 1, 3])
        scores = g.op("MatMul", queries, by_head(x, f"{own}.key", [0, 2, 3, 1]))
        scores = g.op("Div", scores, g.constant(math.sqrt(width // heads), np.float32))
        mixed = g.op("MatMul", g.op("Softmax", scores), by_head(x, f"{own}.value", [0, 2, 1, 3]))
        mixed = g.op("Transpose", mixed, perm=[0, 2, 1, 3])
        mixed = g.op("Reshape", mixed, g.constant([0, 0, width]))
        attention = f"{layer}.attention.output"
        x = normalised(x, dense(mixed, f"{attention}.dense"), attention)
        inner = g.op("Gelu", dense(x, f"{layer}.intermediate.dense"))
        x = normalised(x, dense(inner, f"{layer}.output.dense"), f"{layer}.output")
    g.save(helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["texts", "tokens"]), x)


if __name__ == "__main__":
    GRAPHS.mkdir(exist_ok=True)
    resnet18()
    bert()
