"""The first layers of a BERT or DistilBERT model, built from its makers' weights and run by ONNX Runtime in 8 bits."""

import json
import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, cast

# ONNX Runtime would report to its maker. It reads this when it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import SafetensorError, safe_open

from ..model import InputError

Floats = NDArray[numpy.floating[Any]]
MOST_LAYERS = 8
"""Later layers serve the task that the model was trained on, and tell less about names."""
_AS_IN_BERT = {
    r"^(distil)?bert\.": "",
    r"^transformer\.": "encoder.",
    r"attention\.q_lin": "attention.self.query",
    r"attention\.k_lin": "attention.self.key",
    r"attention\.v_lin": "attention.self.value",
    r"attention\.out_lin": "attention.output.dense",
    r"sa_layer_norm": "attention.output.LayerNorm",
    r"ffn\.lin1": "intermediate.dense",
    r"ffn\.lin2": "output.dense",
    r"output_layer_norm": "output.LayerNorm",
    r"gamma$": "weight",
    r"beta$": "bias",
}
_LARGEST_WEIGHT = 63
"""Seven bits, since sums of eight overflow on processors without VNNI."""
_OWN = "com.microsoft"


class Network:
    def __init__(self, folder: Path) -> None:
        try:
            self._load(folder)
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise InputError(
                "unusable-model", f"this is no model of the kinds BERT or DistilBERT that can be read ({error})", folder
            ) from None

    def _load(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        if (kind := config["model_type"]) not in ("bert", "distilbert"):
            raise ValueError(f"its kind is {kind}")
        weights = _Weights(folder / "model.safetensors")
        words = weights.rows("embeddings.word_embeddings.weight")  # Most of the file, and most of it is never needed.
        self._word = cache(lambda number: numpy.asarray(words[number : number + 1], numpy.float32))
        self._places = weights["embeddings.position_embeddings.weight"]
        if kind == "bert":
            self._places = self._places + weights["embeddings.token_type_embeddings.weight"][0]
        self.width = self._places.shape[1]
        layers, heads = (
            config[bert if kind == "bert" else own]
            for bert, own in (("num_hidden_layers", "n_layers"), ("num_attention_heads", "n_heads"))
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = max(1, min(4, (os.cpu_count() or 2) - 1))  # One core is left to the window.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        onnxruntime.disable_telemetry_events()  # For the builds that ignore the variable.
        graph = _Graph(weights).model(min(layers, MOST_LAYERS), heads, self.width)
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def vectors(self, ids: Sequence[int]) -> Floats:
        """One for each piece of one sequence."""
        embedded = numpy.concatenate(list(map(self._word, ids))) + self._places[: len(ids)]
        return cast("list[Floats]", self._session.run(None, {"embedded": embedded[None]}))[0][0]


class _Weights:
    """By the names that they have in BERT."""

    def __init__(self, path: Path) -> None:
        self._file, self._names = safe_open(path, "np"), dict[str, str]()
        for own in self._file.keys():  # noqa: SIM118
            name = own
            for pattern, replacement in _AS_IN_BERT.items():
                name = re.sub(pattern, replacement, name)
            self._names[name] = own

    def rows(self, name: str) -> Any:
        return self._file.get_slice(self._names[name])

    def __getitem__(self, name: str) -> Floats:
        return numpy.asarray(self._file.get_tensor(self._names[name]), numpy.float32)


class _Graph:
    def __init__(self, weights: _Weights) -> None:
        self._weights, self._nodes, self._constants = weights, list[Any](), list[Any]()

    def model(self, layers: int, heads: int, width: int) -> bytes:
        state = self._normalised("embedded", "embeddings.LayerNorm")
        for at in (f"encoder.layer.{number}" for number in range(layers)):
            parts = [self._dense(state, f"{at}.attention.self.{part}") for part in ("query", "key", "value")]
            attended = self._dense(
                self._node("MultiHeadAttention", *parts, domain=_OWN, num_heads=heads), f"{at}.attention.output.dense"
            )
            state = self._normalised(self._node("Add", state, attended), f"{at}.attention.output.LayerNorm")
            wide = self._node("Gelu", self._dense(state, f"{at}.intermediate.dense"), domain=_OWN)
            state = self._normalised(
                self._node("Add", state, self._dense(wide, f"{at}.output.dense")), f"{at}.output.LayerNorm"
            )
        ends = (
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "pieces", width])]
            for name in ("embedded", state)
        )
        graph = helper.make_graph(self._nodes, "encoder", next(ends), next(ends), self._constants)
        sets = [helper.make_opsetid("", 17), helper.make_opsetid(_OWN, 1)]
        return helper.make_model(graph, opset_imports=sets, ir_version=8).SerializeToString()

    def _node(self, kind: str, *inputs: str, **attributes: Any) -> str:
        self._nodes.append(helper.make_node(kind, inputs, [name := f"value{len(self._nodes)}"], **attributes))
        return name

    def _constant(self, values: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(values, name := f"constant{len(self._constants)}"))
        return name

    def _dense(self, state: str, name: str) -> str:
        matrix = self._weights[f"{name}.weight"].T
        scale = numpy.maximum(numpy.abs(matrix).max(axis=0), 1e-8) / _LARGEST_WEIGHT
        rounded = numpy.ascontiguousarray((matrix / scale).round(), numpy.int8)
        constants = (rounded, scale, numpy.zeros(len(scale), numpy.int8), self._weights[f"{name}.bias"])
        return self._node("DynamicQuantizeMatMul", state, *map(self._constant, constants), domain=_OWN)

    def _normalised(self, state: str, name: str) -> str:
        constants = (self._constant(self._weights[f"{name}.{part}"]) for part in ("weight", "bias"))
        return self._node("LayerNormalization", state, *constants, epsilon=1e-12)
