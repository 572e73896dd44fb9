"""The real models in the library. The first run downloads them."""

import io
import os
import re
import subprocess
import sys
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from statistics import mode

import huggingface_hub
import numpy as np
import pytest
from PIL import Image
from sklearn.feature_extraction.text import TfidfVectorizer

from harness import ROOT
from own_things import HEIC, MAKERS, blank_png, cosines, gallery_sentences, photo, tickets
from samples import agreement
from tsnelab import InputError, make_map
from tsnelab.arrays import finish
from tsnelab.encoders import loading, photos, sentences
from tsnelab.encoders.models import MODELS, MOST_TOTAL_CHARACTERS


def saved(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    return [folder / name for name in files]


def as_png(picture, **options):
    picture.save(file := io.BytesIO(), "PNG", **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "name", ["english", pytest.param("multilingual", marks=pytest.mark.large_download)]
)
def test_sentences_get_their_makers_vectors(name):
    vectors = finish(sentences.encode(MAKERS[name]["texts"], name))
    assert cosines(vectors, MAKERS[name]["vectors"]).min() > 0.98


def test_photos_get_their_makers_vectors(tmp_path):
    expected = MAKERS["pictures"]["vectors"]
    paths = saved(tmp_path, {f"{k}.jpg": photo(k) for k in range(len(expected))})
    assert cosines(finish(photos.encode(paths)).vectors, expected).min() > 0.98


@pytest.mark.parametrize(
    "name", ["english", "pictures", pytest.param("multilingual", marks=pytest.mark.large_download)]
)
def test_the_answers_that_browsers_are_held_to_are_the_models(name):
    session = loading.start(name)
    ids = np.arange(2000, 2012)[None]
    inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    inputs["pixels"] = np.resize(np.arange(251, dtype=np.float32), (1, 160, 160, 3))
    [output, *_] = session.run(
        None, {each.name: inputs[each.name] for each in session.get_inputs()}
    )
    vector = output.reshape(-1, output.shape[-1]).mean(axis=0)
    places, values = np.transpose(MODELS[name].answer)
    assert vector[places.astype(int)] / np.linalg.norm(vector) == pytest.approx(values, abs=0.02)


def test_a_turned_or_transparent_picture_is_seen_as_people_see_it(tmp_path):
    upright = Image.open(io.BytesIO(photo(0)))
    exif = Image.Exif()
    exif[0x0112] = 6
    files = {
        "upright.png": as_png(upright),
        "turned.png": as_png(upright.rotate(90, expand=True), exif=exif),
        "clear.png": as_png(Image.new("RGBA", (9, 9))),
    }
    plain, turned, clear = finish(photos.encode(saved(tmp_path, files))).thumbnails.values
    np.testing.assert_array_equal(turned, plain)
    assert clear.min() == 255


def test_a_folder_is_labelled_by_its_subfolders_and_a_broken_file_is_listed(tmp_path):
    files = {f"{('temple', 'flower')[k % 2]}/{k}.jpg": photo(k) for k in range(16)}
    saved(tmp_path, files | {"flower/cut.jpg": b"no picture"})
    with pytest.warns(UserWarning, match=r"cut\.jpg\. Convert them to JPEG"):
        made = make_map(tmp_path)
    assert made._result.settings["perplexity"] == 4
    assert agreement(made.positions, made.labels["folder"]) == 1
    assert (len(made.positions), "cut.jpg" in " ".join(made.preparation)) == (16, True)


def test_sentences_are_sorted_by_topic_far_better_than_by_their_words():
    texts, topics = (column[::2] for column in gallery_sentences()[:2])
    by_words = make_map(TfidfVectorizer().fit_transform(texts).toarray(), prepare="none")
    by_meaning = make_map(texts)
    assert agreement(by_meaning.positions, topics) > agreement(by_words.positions, topics) + 0.2


@pytest.mark.large_download
def test_other_languages_get_the_model_that_knows_them():
    korean = [f"오늘은 {k} 번째 문장을 읽고 있습니다." for k in range(8)]
    assert MODELS["multilingual"].repository in " ".join(make_map(korean, steps=1).preparation)
    with pytest.warns(UserWarning, match="English"):
        make_map(korean, steps=1, model="english")


def test_a_folder_of_models_is_checked_by_its_hashes(tmp_path):
    texts, model = MAKERS["english"]["texts"], MODELS["english"]
    with pytest.raises(InputError, match=r"tokenizer\.json"):
        make_map(texts, models=tmp_path)
    (path := tmp_path / model.place_of(model.tokenizer)).parent.mkdir(parents=True)
    path.write_text("{}")
    with pytest.raises(InputError, match="hash"):
        make_map(texts, models=tmp_path)


def test_a_long_text_is_the_mean_of_its_pieces_and_its_progress_is_by_length():
    # Each half is one full piece, of 126 tokens.
    food, sport = "The soup was too salty. " * 21, "The striker scored two goals. " * 21
    halves = finish(sentences.encode([food, sport], "english"))
    [whole] = finish(sentences.encode([food + sport], "english"))
    assert cosines([whole], [halves.sum(axis=0)]) > 0.9999
    assert np.linalg.norm(whole) == pytest.approx(1)

    shares = [share for _, share in sentences.encode(["Hello.", food * 4], "english")]
    assert shares == pytest.approx([0, 0.25, 0.5, 0.75, 1], abs=0.01)


def test_a_greeting_that_long_texts_share_does_not_drown_their_topics():
    texts, topics = tickets()
    assert agreement(make_map(texts).positions, topics, k=10) > 0.85
    own = [re.sub(r"Thank you .* our service\. ", "", text, flags=re.DOTALL) for text in texts]
    # The last is short, and must lose the greeting's sentences as the long ones do.
    shared = "Calls may be recorded, so that we can train our staff and improve our service."
    given = [*texts[:5], f"{own[5]} {shared}"]
    np.testing.assert_array_equal(
        finish(sentences.encode(given, "english")), finish(sentences.encode(own[:6], "english"))
    )


def test_short_texts_are_read_as_they_are_whatever_they_share():
    texts = [f"Dear all. {text}" for text in MAKERS["english"]["texts"]]
    together = finish(sentences.encode(texts, "english"))
    np.testing.assert_array_equal(together[:1], finish(sentences.encode(texts[:1], "english")))


def test_what_can_not_be_mapped_is_refused_before_a_model_is_needed(tmp_path):
    no_models = tmp_path
    with pytest.raises(InputError, match="the limit is 20,000,000"):
        finish(sentences.encode(["a" * (MOST_TOTAL_CHARACTERS // 2 + 1)] * 2, "english", no_models))
    saved(tmp_path, {f"{k}.heic": HEIC for k in range(4)} | {"4.jpg": photo(4)})
    with pytest.raises(InputError, match=r"3\.heic\. Convert them to JPEG"):
        make_map(tmp_path, models=no_models)


def test_pictures_of_over_8_bits_look_like_their_8_bit_copy(tmp_path):
    grey = np.asarray(Image.open(io.BytesIO(photo(0))).convert("L"))
    with_gap = np.float32(grey / 255)
    with_gap[0, 100] = np.nan
    with_hot_pixel = np.uint16(grey) * 16
    with_hot_pixel[0, 100] = 65535
    levels = {
        "8.png": grey,
        "12.tif": with_hot_pixel,
        "12.png": np.uint16(grey) * 16,
        "16.tif": np.uint16(grey) * 257,
        "16-big-endian.tif": (np.uint16(grey) * 257).astype(">u2"),
        "signed.tif": np.int32(grey) * 1000 - 100_000,
        "float.tif": with_gap,
    }
    for name, values in levels.items():
        Image.fromarray(values).save(tmp_path / name)
    plain, *deep = finish(photos.encode([tmp_path / name for name in levels])).thumbnails.values
    assert [np.abs(each - plain.astype(int)).mean() < 8 for each in deep] == [True] * 6


PHOTOS_UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
from pathlib import Path
from tsnelab.arrays import finish
from tsnelab.encoders import photos
print(finish(photos.encode([Path(path) for path in sys.argv[1:]])).rows)
"""


def test_a_huge_picture_is_left_out_under_a_gigabyte_and_a_phones_is_not(tmp_path):
    phones = (8064, 6048)
    Image.new("RGB", phones, "red").save(tmp_path / "phone.jpg")
    Image.new("RGBA", phones, "blue").save(tmp_path / "phone.png", compress_level=1)
    paths = saved(tmp_path, {"huge.png": blank_png(13_000), "small.jpg": photo(0)})
    paths += [tmp_path / "phone.jpg", tmp_path / "phone.png"]
    # Each thread would reserve addresses that it never uses, and the cap counts those.
    lean = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
    environment = os.environ | lean | {"PYTHONPATH": str(ROOT / "py")}
    command = [sys.executable, "-c", PHOTOS_UNDER_A_CAP, *paths]
    said = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert said.stdout == "[1, 2, 3]\n", said.stderr
    assert "over 80 megapixels or 50 MB are left out (1): huge.png" in said.stderr


class FailingHub(BaseHTTPRequestHandler):
    """Answers with its server's `status`, and never sends the bytes that it promises."""

    def do_GET(self):
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", MODELS["english"].revision)
        self.send_header("ETag", '"abc"')
        self.send_header("Content-Length", "1000" if self.server.status == 200 else "0")
        self.end_headers()

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.mark.parametrize(
    ("status", "cause"),
    [
        (200, "the download broke off"),
        (403, r"it refused the request \(403\)"),
        (404, r"it does not have the file \(404\)"),
        (429, r"it has had too many requests \(429\)"),
        (503, r"it has a fault of its own \(503\)"),
    ],
)
def test_a_failed_download_is_told_as_what_it_is(status, cause, tmp_path, monkeypatch):
    model = MODELS["english"]
    with HTTPServer(("127.0.0.1", 0), FailingHub) as hub:
        hub.status = status
        threading.Thread(target=hub.serve_forever, args=(0.02,), daemon=True).start()
        where = {"endpoint": f"http://127.0.0.1:{hub.server_port}", "cache_dir": tmp_path}
        download = partial(huggingface_hub.hf_hub_download, token=False, **where)
        monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
        monkeypatch.setattr("time.sleep", lambda _: None)  # The client waits between its tries.
        with pytest.raises(InputError, match=f"Hub: {cause}"):
            loading.fetch(model, model.weights)
        hub.shutdown()


def test_the_model_names_a_few_dozen_sentences_by_their_topics():
    texts, topics = map(np.array, gallery_sentences()[:2])
    kinds = np.unique(topics)[:3]
    rows = np.concatenate([np.flatnonzero(topics == kind)[:11] for kind in kinds])
    made = make_map(texts[rows].tolist())
    assert np.array_equal(made.positions, make_map(texts[rows].tolist(), perplexity=7).positions)
    regions = made.regions()
    meanings = finish(sentences.encode([*kinds, *(region.name for region in regions)], "english"))
    nearest = kinds[(meanings[3:] @ meanings[:3].T).argmax(axis=1)]
    assert nearest.tolist() == [mode(topics[rows][region.rows]) for region in regions]
    assert set(nearest) == set(kinds)
