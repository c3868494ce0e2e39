"""The transformer as an ONNX graph, written node by node after `Transformer.forward`.

torch's own exporter takes most of a minute, and stalls under Wine. A test holds the two networks equal.
"""

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

from policy.cards.texts import TEXT_SIZE
from policy.inputs import HALVES, MASKED, PADDING, PLACES
from policy.model import ModelSettings
from policy.values import Weights

_OPSET = 18


class _Graph:
    """Each method adds nodes, and returns the name of their result. A weight is named as torch names it."""

    def __init__(self, weights: Weights) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self._weights = weights

    def op(self, kind: str, *inputs: str, **attributes: int | list[int]) -> str:
        node = helper.make_node(kind, inputs, [f"node{len(self.nodes)}"])
        node.attribute.extend(helper.make_attribute(name, value) for name, value in attributes.items())
        self.nodes.append(node)
        return str(node.output[0])

    def constant(self, values: ArrayLike, dtype: type = np.int64) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(values, dtype), f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def weight(self, name: str) -> str:
        return self.constant(self._weights[name], np.float32)

    def linear(self, layer: str, x: str) -> str:
        y = self.op("MatMul", x, self.constant(self._weights[f"{layer}.weight"].T, np.float32))
        return self.op("Add", y, self.weight(f"{layer}.bias")) if f"{layer}.bias" in self._weights else y

    def norm(self, layer: str, x: str) -> str:
        return self.op("LayerNormalization", x, self.weight(f"{layer}.weight"), self.weight(f"{layer}.bias"))

    def embed(self, layer: str, rows: str) -> str:
        return self.op("Gather", self.weight(f"{layer}.weight"), rows)

    def take(self, x: str, index: ArrayLike, axis: int) -> str:
        return self.op("Gather", x, self.constant(index), axis=axis)

    def mask(self, condition: str, axes: list[int]) -> str:
        return self.op("Unsqueeze", self.op("Cast", condition, to=TensorProto.FLOAT), self.constant(axes))

    def add(self, first: str, *others: str) -> str:
        for other in others:
            first = self.op("Add", first, other)
        return first


def _block(g: _Graph, name: str, tokens: str, bias: str, settings: ModelSettings) -> str:
    size = settings.width // settings.heads
    parts = g.linear(f"{name}.query_key_value", g.norm(f"{name}.before_attention", tokens))
    parts = g.op("Transpose", g.op("Reshape", parts, g.constant([0, 0, 3, settings.heads, size])), perm=[2, 0, 3, 1, 4])
    query, key, value = (g.take(parts, part, 0) for part in range(3))
    scores = g.op("MatMul", query, g.op("Transpose", key, perm=[0, 1, 3, 2]))
    weights = g.op("Softmax", g.add(g.op("Mul", scores, g.constant(size**-0.5, np.float32)), bias))
    attended = g.op("Transpose", g.op("MatMul", weights, value), perm=[0, 2, 1, 3])
    tokens = g.add(tokens, g.linear(f"{name}.attended", g.op("Reshape", attended, g.constant([0, 0, settings.width]))))
    hidden = g.op("Relu", g.linear(f"{name}.mix.0", g.norm(f"{name}.before_mixing", tokens)))
    return g.add(tokens, g.linear(f"{name}.mix.2", hidden))


def _forward(g: _Graph, settings: ModelSettings) -> tuple[str, str, str]:
    is_card = g.mask(g.op("Not", g.op("Equal", "slots", g.constant(0))), [2])
    described = g.op("Mul", g.linear("card_features", "features"), is_card)
    seat = g.linear("seat_features", g.take("features", [0], 1))
    tokens = g.add(g.embed("card", "cards"), g.embed("slot", "slots"), described, seat)
    bias = g.op("Mul", g.mask(g.op("Equal", "cards", g.constant(PADDING)), [1, 2]), g.constant(MASKED, np.float32))
    for layer in range(settings.layers):
        tokens = _block(g, f"blocks.{layer}", tokens, bias, settings)
    tokens = g.norm("norm", tokens)

    def pointed(projection: str, column: int) -> str:
        return g.op("GatherND", g.linear(projection, tokens), g.take("actions", [column], 2), batch_dims=1)

    kind = g.add(g.op("Mul", g.take("actions", 0, 2), g.constant(HALVES)), g.take("actions", 3, 2))
    move = g.add(g.embed("kind", kind), g.linear("as_seat", g.take(tokens, [0], 1)))
    scores = g.linear("score.1", g.op("Relu", g.add(move, pointed("as_card", 1), pointed("as_target", 2))))
    outlook = g.linear("outlook.2", g.op("Relu", g.linear("outlook.0", g.take(tokens, 0, 1))))
    return g.take(scores, 0, 2), g.take(outlook, 0, 1), g.take(outlook, np.arange(1, 1 + PLACES), 1)


def onnx_file(weights: Weights, settings: ModelSettings) -> bytes:
    """`weights` are the transformer's own."""
    g, tensor = _Graph(weights), helper.make_tensor_value_info
    inputs = [
        tensor("cards", TensorProto.INT64, ["batch", "tokens"]),
        tensor("slots", TensorProto.INT64, ["batch", "tokens"]),
        tensor("features", TensorProto.FLOAT, ["batch", "tokens", settings.features + TEXT_SIZE]),
        tensor("actions", TensorProto.INT64, ["batch", "moves", 4]),
    ]
    outputs = [
        tensor("logits", TensorProto.FLOAT, ["batch", "moves"]),
        tensor("value", TensorProto.FLOAT, ["batch"]),
        tensor("places", TensorProto.FLOAT, ["batch", PLACES]),
    ]
    for result, output in zip(_forward(g, settings), outputs, strict=True):
        g.nodes.append(helper.make_node("Identity", [result], [output.name]))
    graph = helper.make_graph(g.nodes, "policy", inputs, outputs, g.constants)
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", _OPSET)])
    return bytes(model.SerializeToString())
