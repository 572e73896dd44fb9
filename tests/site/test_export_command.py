"""`tsnelab export` never takes a file of the user's."""

import json

import pytest

from tsnelab import InputError
from tsnelab.command.export import MANIFEST, copy_site


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def read(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != MANIFEST)
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


def site(build):
    listing = {"build": build, "pages": ["index.html", "tsne-lab.js"], "shell": []}
    listing["rest"] = [f"assets/{build}/lab.js"]
    files = dict.fromkeys([*listing["pages"], *listing["rest"]], f"build {build}")
    return files | {"sw.js": f"self.SITE = {json.dumps(listing)};\n"}


@pytest.fixture
def exported(tmp_path):
    copy_site(write(tmp_path / "old", site("b1")), tmp_path / "out")
    return tmp_path / "out"


def test_a_second_export_removes_its_old_files_and_keeps_the_users(exported, tmp_path):
    mine = {"CNAME": "mine", "assets/photo.png": "mine", "engine/notes.txt": "mine"}
    copy_site(write(tmp_path / "new", site("b2")), write(exported, mine))
    assert read(exported) == site("b2") | mine
    assert not (exported / "assets" / "b1").exists()


def test_a_page_that_the_user_replaced_is_not_overwritten(exported, tmp_path):
    before = read(write(exported, {"index.html": "My blog"}))
    with pytest.raises(InputError, match=r"index\.html is not as an export left it"):
        copy_site(write(tmp_path / "new", site("b2")), exported)
    assert read(exported) == before


def test_a_blog_that_holds_a_copy_of_the_script_is_left_alone(tmp_path):
    blog = {"tsne-lab.js": "build b1", "index.html": "My blog", "assets/photo.png": "mine"}
    with pytest.raises(InputError, match="has other files"):
        copy_site(write(tmp_path / "new", site("b2")), write(tmp_path / "blog", blog))
    assert read(tmp_path / "blog") == blog
