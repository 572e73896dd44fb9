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


def tickets():
    """Texts in which a long greeting comes before one to three sentences, and their topics."""
    greeting = (
        "Thank you for writing to our help desk, which is open from Monday to Friday. "
        "We try to answer every letter within two working days of the date on which it came. "
        "Please keep the number of your ticket, and quote it whenever you write or call again. "
        "This message is meant only for the person named above, and may be confidential. "
        "If it has reached you by accident, tell the sender and remove every copy of it.\n"
        "Our opinions are our own, and bind neither the company nor any of its partners. "
        "Calls may be recorded, so that we can train our staff and improve our service. "
    )
    texts, topics = map(np.array, gallery_sentences()[:2])
    chosen = np.repeat(np.unique(topics)[:4], 12)
    random = np.random.default_rng(0)
    own = [random.choice(texts[topics == topic], 1 + k % 3) for k, topic in enumerate(chosen)]
    return [f"Ticket {k}. {greeting}" + " ".join(each) for k, each in enumerate(own)], chosen


def blank_png(side):
    """A small file that is huge once it is decoded."""
    Image.new("1", (side, side)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"
"""How such a file starts."""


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
