"""The real models in the library. The first run downloads them."""

import io

import numpy as np
import pytest
from PIL import Image
from sklearn.feature_extraction.text import TfidfVectorizer

from own_things import MAKERS, cosines, gallery_sentences, photo
from samples import agreement
from tsnelab import InputError, make_map
from tsnelab.arrays import finish
from tsnelab.encoders import photos, sentences
from tsnelab.encoders.models import MODELS


def saved(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    return [folder / name for name in files]


def as_png(picture, **options):
    picture.save(file := io.BytesIO(), "PNG", **options)
    return file.getvalue()


@pytest.mark.parametrize("name", ["english", "multilingual"])
def test_sentences_get_their_makers_vectors(name):
    vectors = finish(sentences.encode(MAKERS[name]["texts"], name))
    assert cosines(vectors, MAKERS[name]["vectors"]).min() > 0.98


def test_photos_get_their_makers_vectors(tmp_path):
    expected = MAKERS["pictures"]["vectors"]
    paths = saved(tmp_path, {f"{k}.jpg": photo(k) for k in range(len(expected))})
    assert cosines(finish(photos.encode(paths)).vectors, expected).min() > 0.98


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
    made = make_map(tmp_path)
    assert made._result.settings["perplexity"] == 4
    assert agreement(made.positions, made.labels["folder"]) == 1
    assert (len(made.positions), "cut.jpg" in " ".join(made.preparation)) == (16, True)


def test_sentences_are_sorted_by_topic_far_better_than_by_their_words():
    texts, topics = (column[::2] for column in gallery_sentences()[:2])
    by_words = make_map(TfidfVectorizer().fit_transform(texts).toarray(), prepare="none")
    by_meaning = make_map(texts)
    assert agreement(by_meaning.positions, topics) > agreement(by_words.positions, topics) + 0.2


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
