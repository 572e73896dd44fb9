"""Gets a model's files, from the Hub or from a folder, and starts it."""

import hashlib
from importlib import import_module
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..messages import say
from .models import GRAPHS, MODELS, WEIGHTS_NAME, File, Model


def needed(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(say("library.no_models_extra", module=module)) from error


def fetch(model: Model, file: File, folder: Path | None = None) -> Path:
    """The path of a file that has been checked against its hash."""
    if folder:
        path = folder / model.place_of(file)
        if not path.is_file():
            raise InputError(say("library.no_model_file", path=str(path)))
    else:
        download = needed("huggingface_hub").hf_hub_download
        try:
            path = Path(download(model.repository, file.path, revision=model.revision))
        except OSError as error:
            values = {"model": model.repository, "cause": str(error).partition("\n")[0]}
            raise InputError(say("library.model_not_downloaded", **values)) from error
    with path.open("rb") as content:
        if hashlib.file_digest(content, "sha256").hexdigest() != file.sha256:
            raise InputError(say("library.other_model_file", path=str(path)))
    return path


def start(name: str, folder: Path | None = None) -> Any:
    """A session of ONNX Runtime."""
    runtime, model = needed("onnxruntime"), MODELS[name]
    weights = fetch(model, model.weights, folder).read_bytes()
    if model.weights.path != WEIGHTS_NAME:
        return runtime.InferenceSession(weights)
    options = runtime.SessionOptions()
    options.add_external_initializers_from_files_in_memory(
        [WEIGHTS_NAME], [weights], [len(weights)]
    )
    return runtime.InferenceSession((GRAPHS / f"{name}.onnx").read_bytes(), options)
