"""A copy of the site that carries the models, so that its pages ask no other host for them."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..encoders.loading import fetch
from ..encoders.models import MODELS

FOLDER = "models"
INDEX = "index.json"
"""Names the models that the site has. The built site's is empty."""


@contextmanager
def site_with_models(site: Path, names: Sequence[str]) -> Iterator[Path]:
    with TemporaryDirectory() as temporary:
        copy = Path(shutil.copytree(site, Path(temporary, "site")))
        for model in (MODELS[name] for name in names):
            for file in model.files:
                place = copy / FOLDER / model.place_of(file)
                place.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(fetch(model, file), place)
        (copy / FOLDER / INDEX).write_text(json.dumps(list(names)))
        yield copy
