"""A method declares what the page needs of it, and the page's scripts don't know its insides."""

import inspect
import re
from collections import Counter

import pytest

import tsnelab
from harness import ENGLISH, ROOT
from tsnelab.methods import METHODS
from tsnelab.session import settings
from tsnelab.settings import check

STATIC = ROOT / "static"
USED = {name: set(method["settings"]) for name, method in settings.methods().items()}
MAKERS = [name for name, method in METHODS.items() if method.length]
RULES = settings.table()
COMMON = set(vars(settings.PageSettings())) | set(vars(tsnelab.settings.CommonSettings()))
OWN_SETTINGS = {
    name
    for name, count in Counter(n for names in USED.values() for n in names).items()
    if count == 1
} - COMMON
"""Those that only one method has."""

TEACHING = (
    "features/break-it/",
    "features/course/",
    "features/gallery/pitfalls.js",
    "features/inspect/",
    "features/one-step/",
    "features/run/attraction.js",
)
"""Views that teach one method's ideas, and so are written about its settings."""

CONTROL_NAMED_PERPLEXITY = (
    "features/keyboard/keys.js",
    "features/run/transport.js",
    "formats/link.js",
    "model/screens.js",
    "model/settings.js",
)
"""`controls="perplexity"` is the public name of any method's sliders."""

OLD_VERSIONS = "formats/migrate-settings.js"
"""It writes out the defaults that old links left out."""


def code_of(text):
    """A script without its comments and the paths that it imports."""
    return re.sub(r'/\*.*?\*/|(?<![:"])//[^\n]*|"\.\.?/[^"\n]*"', "", text, flags=re.DOTALL)


def methods_named(text):
    # The project's own name begins its element, its CSS properties and its files, and ends some.
    code = re.sub(r'tsne-(?=[a-z$])|\.tsne(?=["`,$])', "", code_of(text))
    return set(re.findall(rf"\b(?:{'|'.join(METHODS)})\b", code, re.IGNORECASE))


def settings_named(text):
    code = code_of(text)
    words = set(re.findall(r"(?<![\w-])\w+(?![\w-])", code)) - {"method"}
    # "Method" is also the usual word for t-SNE or UMAP, so only its use as a setting counts.
    if re.search(r'"method"|settings[\w.?()]*\.method\b', code):
        words.add("method")
    return words & OWN_SETTINGS


def found_by(search):
    scripts = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*.js")}
    assert len(scripts) > 100
    found = {name: search(path.read_text()) for name, path in scripts.items()}
    return {name: words for name, words in found.items() if words}


@pytest.mark.parametrize(
    "line",
    ['if (a === "umap") b();', "METHODS.tsne.views", "const b = { tsne: 1 };", "`UMAP(${a})`"],
)
def test_the_search_finds_a_methods_name_however_it_is_written(line):
    assert methods_named(line)


@pytest.mark.parametrize(
    "line", ["a.theta", 'uses(a, "min_dist")', "const { tail } = a;", "settings.method === b"]
)
def test_the_search_finds_a_setting_however_it_is_written(line):
    assert settings_named(line)


def test_no_script_knows_a_method_by_its_name():
    assert found_by(methods_named) == {}


def test_only_the_listed_scripts_name_a_setting_that_one_method_has():
    found = found_by(settings_named)
    assert [view for view in TEACHING if not any(name.startswith(view) for name in found)] == []
    exempt = *TEACHING, OLD_VERSIONS
    general = {name: words for name, words in found.items() if not name.startswith(exempt)}
    assert general == {name: {"perplexity"} for name in CONTROL_NAMED_PERPLEXITY}


@pytest.mark.parametrize("name", MAKERS)
def test_every_setting_of_a_method_has_a_control(name):
    method = METHODS[name]
    in_advanced = [setting for group in method.panels.advanced.values() for setting in group]
    in_break_it = ["supervision"]
    in_trust = ["shuffle"]
    sliders = [slider.name for slider in method.sliders]
    assert sorted([*sliders, *in_advanced, *in_break_it, *in_trust]) == sorted(USED[name])


@pytest.mark.parametrize("name", METHODS)
def test_a_methods_comparisons_have_allowed_values_and_their_words(name):
    for comparison in METHODS[name].panels.comparisons:
        assert comparison.setting in USED[name]
        for value in comparison.values:
            check(comparison.setting, value, RULES[comparison.setting])
        assert f"compare.way.{comparison.setting}" in ENGLISH


@pytest.mark.parametrize("name", MAKERS)
def test_the_exported_python_leaves_out_only_the_estimators_defaults(name):
    export = METHODS[name].panels.export
    parameters = inspect.signature(getattr(tsnelab, export.estimator)).parameters
    for argument in export.ours:
        assert (argument.setting or argument.name) in USED[name]
        # No PCA is 0 on the page, and None in the library.
        assert (argument.default or None) in (None, parameters[argument.name].default)
