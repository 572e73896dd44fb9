"""Gets a model's files, from the Hub or from a folder, and starts it."""

import hashlib
from http import HTTPStatus
from importlib import import_module
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..messages import Message, say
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
        except Exception as error:  # Its HTTP library's errors have no other common base.
            values = {"model": model.repository, "cause": _cause_of(error)}
            raise InputError(say("library.model_not_downloaded", **values)) from error
    with path.open("rb") as content:
        if hashlib.file_digest(content, "sha256").hexdigest() != file.sha256:
            raise InputError(say("library.other_model_file", path=str(path)))
    return path


def _cause_of(error: Exception) -> Message | str:
    """The Hub's client wraps most of a server's answers in advice to check the connection."""
    response = getattr(error, "response", getattr(error.__cause__, "response", None))
    status = getattr(response, "status_code", 0)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return say("library.hub_busy")
    if status == HTTPStatus.NOT_FOUND:
        return say("library.hub_lacks_file")
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return say("library.hub_down", status=status)
    if status >= HTTPStatus.BAD_REQUEST:
        return say("library.hub_refused", status=status)
    text = str(error).partition("\n")[0]
    return text if isinstance(error, OSError) else say("library.download_broke_off", cause=text)


def start(name: str, folder: Path | None = None, threads: int = 0) -> Any:
    """A session of ONNX Runtime, with `threads` for each run. 0 is one for each core."""
    runtime, model = needed("onnxruntime"), MODELS[name]
    weights = fetch(model, model.weights, folder).read_bytes()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = threads
    if model.weights.path != WEIGHTS_NAME:
        return runtime.InferenceSession(weights, options)
    options.add_external_initializers_from_files_in_memory(
        [WEIGHTS_NAME], [weights], [len(weights)]
    )
    return runtime.InferenceSession((GRAPHS / f"{name}.onnx").read_bytes(), options)
