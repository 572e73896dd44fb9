"""The direction of imports, and that all words come from the catalogues."""

import ast
import json
import re
from graphlib import TopologicalSorter

from harness import ENGLISH, ROOT
from tsnelab import datasets, messages
from tsnelab.methods import METHODS
from tsnelab.session import settings

STATIC, PACKAGE = ROOT / "static", ROOT / "py" / "tsnelab"
SCRIPTS = {path: path.read_text() for path in STATIC.rglob("*.js")}
MODULES = {path: path.read_text() for path in PACKAGE.rglob("*.py")}

PAGE_LAYERS = ["locales math", "engine plot ui", "model", "formats", "session", "features"]
PAGE_LAYERS += ["app", "entries"]
FEATURE_LAYERS = [
    "shared",
    "host offline settings edit-code drawing",
    "scenes map",
    "encode inspect figure",
    "explore film",
    "kept-work export",
    "import",
    "run gallery",
    "break-it compare trust unroll one-step present share map-look course",
    "keyboard lesson scene-editor",
]
ENGINE_LAYERS = [
    "messages arrays backend",
    "errors answers",
    "memory",
    "lazy_matrix",
    "limits settings pca textbook",
    "sparse",
]
ENGINE_LAYERS += ["column_stats pictures words", "columns", "table", "prepare encoders topics"]
ENGINE_LAYERS += ["neighbors forces tables datasets", "analysis"]
ENGINE_LAYERS += ["methods", "native", "estimator", "course", "session", "mapping", "notebook"]
ENGINE_LAYERS += ["__init__", "command", "__main__"]
"""Lowest first. A part imports only from itself, and from layers below its own."""


def assert_layered(imports, layers, part_of):
    height = {part: level for level, parts in enumerate(layers) for part in parts.split() or [""]}
    upward = [
        (str(source), str(target))
        for source, targets in imports.items()
        for target in targets
        if part_of(source) != part_of(target) and height[part_of(source)] <= height[part_of(target)]
    ]
    assert upward == []
    TopologicalSorter(imports).prepare()  # Raises on a cycle.


def test_the_pages_imports_run_one_way():
    pattern = r"""^(?:import|\}).*?"(\.[^"]+\.js)"|import\("(\.[^"]+\.js)"\)(?!\.[A-Z])"""
    imports = {
        path: {
            (path.parent / "".join(found)).resolve()
            for found in re.findall(pattern, text, re.MULTILINE)
        }
        for path, text in SCRIPTS.items()
    }
    assert sum(map(len, imports.values())) > 300

    assert_layered(imports, PAGE_LAYERS, lambda path: path.relative_to(STATIC).parts[0])
    features = STATIC / "features"
    between_features = {
        path: {target for target in targets if target.is_relative_to(features)}
        for path, targets in imports.items()
        if path.is_relative_to(features)
    }
    assert_layered(
        between_features, FEATURE_LAYERS, lambda path: path.relative_to(features).parts[0]
    )


def test_the_controls_know_nothing_of_the_lab():
    own = [text for path, text in SCRIPTS.items() if path.is_relative_to(STATIC / "ui")]
    assert len(own) > 10
    assert re.findall(r'"#\w+"|"\.\./(?!locales/)[^"]*"', "".join(own)) == []


def imported_by(path):
    tree = ast.parse(MODULES[path])
    for_types = [node for node in tree.body if isinstance(node, ast.If)]
    for node in set(ast.walk(tree)) - {inner for block in for_types for inner in ast.walk(block)}:
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for name in node.names:
                files = (
                    file
                    for stem in (base / name.name, base)
                    for file in (stem.with_suffix(".py"), stem / "__init__.py")
                )
                yield next(file for file in files if file in MODULES)


def test_the_engines_imports_run_one_way():
    imports = {path: set(imported_by(path)) for path in MODULES}
    assert_layered(
        imports, ENGINE_LAYERS, lambda path: path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    )


def codes_in(texts, catalogue):
    """The codes that are named outright, and the beginnings of those that are put together."""
    text = "\n".join(texts)
    families = "|".join({code.split(".")[0] for code in catalogue})
    named = set(re.findall(rf'"((?:{families})\.[\w.]+|as_is)"', text))
    return named, tuple(re.findall(rf'(?:`|f")((?:{families})\.[\w.]*)\$?\{{', text))


def test_the_page_has_every_message_that_it_names_and_no_other():
    declared = json.dumps(settings.methods())
    named, beginnings = codes_in([*SCRIPTS.values(), declared], ENGLISH)
    files = {"python.js", "data.csv", "embed.html", "course.html"}
    assert named - ENGLISH.keys() - messages.ENGLISH.keys() - files == set()
    unused = ENGLISH.keys() - named - messages.ENGLISH.keys() - {"language.name"}  # The build's.
    unused = {code.partition("@")[0] for code in unused} - named  # A method's own wording.
    assert [code for code in unused if not code.startswith(beginnings)] == []
    rules = settings.table()
    needed = [f"setting.{name}" for name in rules]
    needed += [f"panel.{name}" for name in settings.PANELS[1:]]
    needed += [f"data.{name}.{part}" for name in datasets.ENTRIES for part in ("title", "lesson")]
    needed += [
        f"choice.{c}" for rule in rules.values() if rule["engine"] for c in rule.get("choices", ())
    ]
    needed += [
        f"formula.{name}" for method in METHODS.values() for name in vars(method.formulas_type())
    ]
    assert [code for code in needed if code not in ENGLISH] == []


def test_the_engine_has_every_message_that_it_names_and_no_other():
    texts = [text for path, text in MODULES.items() if path.parent.name != "messages"]
    named, beginnings = codes_in(texts, messages.ENGLISH)
    assert named - messages.ENGLISH.keys() == set()
    assert [
        code for code in messages.ENGLISH.keys() - named if not code.startswith(beginnings)
    ] == []
    assert [
        text for text in texts if re.search(r'(Input|Diverged|NotFitted)Error\(\s*f?"', text)
    ] == []


def test_a_method_says_why_it_lacks_a_view():
    views = {name for method in METHODS.values() for name in method.views}
    wanted = [
        f"absent.{view}@{name}"
        for name, one in METHODS.items()
        if one.length
        for view in views - set(one.views)
    ]
    assert [code for code in wanted if code not in ENGLISH] == []


def test_no_script_has_a_sentence_of_its_own():
    words = r"[A-Z][a-z]+(?: [a-z]+)+|[a-z]+(?: [a-z]+){3}"
    found = [
        (path.name, match[0])
        for path, text in SCRIPTS.items()
        # They throw what only a developer sees, write Python, and run before any catalogue.
        if path.name not in ("service-worker.js", "python.js", "too-old.js")
        for match in re.finditer(
            rf'"(?:{words})|`(?:{words})|(?<!=)>\s*[A-Z][a-z]+[ <]',
            re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*", "", text, flags=re.DOTALL),
        )
    ]
    assert found == []
