"""Sentences and photos, and the real models for them."""

import io
import json
from functools import cache

import numpy as np
from PIL import Image
from sklearn.datasets import load_sample_images

from harness import ROOT, Host
from tsnelab import datasets
from tsnelab.encoders.loading import fetch
from tsnelab.encoders.models import MODELS

HUB = "https://huggingface.co"
MAKERS = json.loads((ROOT / "tests" / "fixtures" / "models" / "makers.json").read_text())
"""What sentence-transformers and timm give. scripts/makers_vectors.py writes it."""


def gallery_sentences():
    """The texts, their topics and their vectors."""
    data = datasets.load("sentences")
    return data.annotations["sentence"], data.annotations["topic"], data.features


@cache
def _photographs():
    return [Image.fromarray(pixels) for pixels in load_sample_images().images]


def photo(number, size=(320, 240), kind="JPEG"):
    """A piece of a photograph: of a temple if `number` is even, and else of a flower."""
    left, top = np.random.default_rng(number).integers((60, 20), (220, 150))
    picture = _photographs()[number % 2].crop((left, top, left + 360, top + 270)).resize(size)
    picture.save(file := io.BytesIO(), kind)
    return file.getvalue()


def cosines(a, b):
    a, b = (np.asarray(rows) / np.linalg.norm(rows, axis=1, keepdims=True) for rows in (a, b))
    return (a * b).sum(axis=1)


def serve_models(visitor, tab):
    """Stands in for the Hub, with its real files. Gives a list of all the page's later requests."""
    files = {
        f"{HUB}/{model.repository}/resolve/{model.revision}/{file.path}": (model, file)
        for model in MODELS.values()
        for file in model.files
    }

    def answer(route):
        # Like the Hub, it redirects to where the file is.
        path = fetch(*files[route.request.url])
        store = Host(path.parent)
        visitor.origins.append(store.origin)
        headers = {"Location": store.url + path.name, "Access-Control-Allow-Origin": "*"}
        route.fulfill(status=302, headers=headers)

    requests = []
    visitor.origins.append(HUB)
    tab.page.context.route(f"{HUB}/**", answer)
    tab.page.context.on("request", lambda request: requests.append(request))
    return requests
