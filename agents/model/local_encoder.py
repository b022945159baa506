"""Runs a sentence embedding model in this process, from its ONNX file and its tokenizer.

The token vectors are averaged, unless ``1_Pooling/config.json`` asks for the first.
"""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from knowledge.index import EmbeddingUnavailable

_WEIGHTS = ("onnx/model.onnx", "model.onnx")
_TOKENIZER, _POOLING = "tokenizer.json", "1_Pooling/config.json"
_MOST_TOKENS = 256


@dataclass(frozen=True)
class LocalEncoder:
    source: Path | str
    """A folder, or a model's name on the Hugging Face hub."""

    @property
    def name(self) -> str:
        return str(self.source)

    def __call__(self, texts: Sequence[str]) -> list[list[float]]:
        try:
            return list(map(_load(self.source).encode, texts))
        except ImportError as error:
            install = "pip install 'huggingface-hub>=1.0' 'onnxruntime>=1.20' 'tokenizers>=1.0'"
            raise EmbeddingUnavailable(f"{error}: {install}") from error
        except Exception as error:  # The runtime's and the tokenizer's errors have no narrower base.
            raise EmbeddingUnavailable(f"{self.source}: {error}") from error


class _Model:
    def __init__(self, folder: Path) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        if not folder.is_dir():
            raise FileNotFoundError("there is no such folder")
        weights = _weights(folder)
        if weights is None or not (folder / _TOKENIZER).is_file():
            raise FileNotFoundError(f"the model needs {_TOKENIZER}, and {' or '.join(_WEIGHTS)}")
        tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
        tokenizer.padding, tokenizer.truncation = None, Truncation(_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Each of the service's workers loads the model.
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        pooling = json.loads((folder / _POOLING).read_bytes()) if (folder / _POOLING).is_file() else {}
        self._takes_first_token = bool(pooling.get("pooling_mode_cls_token"))

    def encode(self, text: str) -> list[float]:
        ids = np.array([self._tokenizer.encode(text.encode(errors="replace").decode()).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        wanted = {one.name for one in self._session.get_inputs()}
        output = self._session.run(None, {name: inputs[name] for name in wanted & inputs.keys()})[0][0]
        tokens = np.atleast_2d(output)  # Some exports have pooled the tokens already.
        vector: list[float] = (tokens[0] if self._takes_first_token else tokens.mean(axis=0)).tolist()
        return vector


@lru_cache(maxsize=1)
def _load(source: Path | str) -> _Model:
    return _Model(source if isinstance(source, Path) else _download(source))


def _weights(folder: Path) -> Path | None:
    return next((folder / name for name in _WEIGHTS if (folder / name).is_file()), None)


def _download(name: str) -> Path:
    """The hub is not asked again once the model is in its cache."""
    from huggingface_hub import snapshot_download

    files = [*_WEIGHTS, *(f"{one}_data" for one in _WEIGHTS), _TOKENIZER, _POOLING]
    with suppress(FileNotFoundError):
        cached = Path(snapshot_download(name, allow_patterns=files, local_files_only=True))
        if _weights(cached) and (cached / _TOKENIZER).is_file():
            return cached
    return Path(snapshot_download(name, allow_patterns=files))
