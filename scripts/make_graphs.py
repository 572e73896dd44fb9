"""Writes ONNX graphs for the models that are published as weights alone. Run `make graphs`.

A graph holds no weight. It names each one's place in the makers' own safetensors file.
"""

import json
import math
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from tsnelab.encoders.loading import fetch
from tsnelab.encoders.models import GRAPHS, MODELS, PICTURE_SIDE, WEIGHTS_NAME

OPSET, IR_VERSION = 20, 9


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


def resnet18() -> None:
    """He and others (2016), up to the pooling before its classes. It takes RGB from 0 to 255."""
    g = Graph("pictures")

    def convolved(x: str, convolution: str, norm: str, stride: int = 1) -> str:
        pad = g.tensors[f"{convolution}.weight"]["shape"][2] // 2
        x = g.op("Conv", x, g.weight(f"{convolution}.weight"), strides=[stride] * 2, pads=[pad] * 4)
        parts = ("weight", "bias", "running_mean", "running_var")
        return g.op("BatchNormalization", x, *(g.weight(f"{norm}.{part}") for part in parts))

    x = g.op("Sub", "pixels", g.constant(255 * np.array([0.485, 0.456, 0.406]), np.float32))
    x = g.op("Div", x, g.constant(255 * np.array([0.229, 0.224, 0.225]), np.float32))
    x = g.op("Relu", convolved(g.op("Transpose", x, perm=[0, 3, 1, 2]), "conv1", "bn1", 2))
    x = g.op("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    for block in (f"layer{layer}.{k}" for layer in (1, 2, 3, 4) for k in (0, 1)):
        shrinks = f"{block}.downsample.0.weight" in g.tensors
        inner = g.op("Relu", convolved(x, f"{block}.conv1", f"{block}.bn1", 1 + shrinks))
        inner = convolved(inner, f"{block}.conv2", f"{block}.bn2")
        if shrinks:
            x = convolved(x, f"{block}.downsample.0", f"{block}.downsample.1", 2)
        x = g.op("Relu", g.op("Add", x, inner))
    shape = [1, PICTURE_SIDE, PICTURE_SIDE, 3]
    given = helper.make_tensor_value_info("pixels", TensorProto.FLOAT, shape)
    g.save(given, g.op("Flatten", g.op("GlobalAveragePool", x)))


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
