"""The pages, each tied to the hashed scripts of its own build."""

import json
import re
from collections.abc import Sequence
from html import escape, unescape
from pathlib import Path

from . import talks
from .tools import ROOT, STATIC

TYPEFACE = "@fontsource-variable/ibm-plex-sans"
FONTS = [
    ROOT / "node_modules" / TYPEFACE / "files" / f"ibm-plex-sans-{part}.woff2"
    for part in ("latin-wght-normal", "latin-wght-italic", "greek-wght-normal")
]
CARD_PICTURE = STATIC / "card.png"
"""A screenshot of `embed.html#data=clothes&look=map`'s map, at 1200 by 630."""
FALLBACK = """<p class="fallback">t-SNE Lab's script has not loaded. It needs JavaScript, and a web
server: browsers won't run it from a file. Serve this folder with
<code>python -m http.server</code>. In a sandboxed frame, add <code>allow-same-origin</code>,
or use a host that allows CORS. <a href="">Retry</a></p>"""


def _colors() -> str:
    """The element's colours, for the page round it."""
    themes = json.loads((STATIC / "plot" / "themes.json").read_text())
    light, dark = (
        "".join(f"--{name}:{color};" for name, color in themes[theme].items())
        for theme in ("light", "dark")
    )
    return f"html{{{light}}}@media (prefers-color-scheme:dark){{html{{{dark}}}}}"


def too_old() -> str:
    """Tells a browser that it is too old. It is not bundled, so that any can run it."""
    source = (STATIC / "entries" / "too-old.js").read_text()
    return " ".join(re.sub(r"(?m)^\s*//.*", "", source).split())


def render(
    template: str,
    scripts: Sequence[Sequence[str]],
    styles: Sequence[Path],
    assets: Sequence[str],
    build: str,
) -> str:
    """Each of `scripts` is an entry point and then all that it imports.

    `assets` are the icon, and then the files that the style sheets name.
    """
    icon, *named = assets
    style = re.sub(r"/\*.*?\*/", "", "".join(file.read_text() for file in styles), flags=re.DOTALL)
    for path in named:
        style = style.replace(Path(path).name, f"assets/{path}")
    head = [
        f'<meta name="generator" content="t-SNE Lab {build}">',
        f'<link rel="icon" href="assets/{icon}">',
        f"<script>{too_old()}</script>",
        f"<style>{_colors()}{' '.join(style.split())}</style>",
    ]
    for entry, *imports in scripts:
        head.append(f'<script type="module" src="assets/{entry}"></script>')
        head += [f'<link rel="modulepreload" href="assets/{name}">' for name in imports]
    page = template.replace("<!-- head -->", "\n    ".join(head))
    for talk in talks.PLANS:
        page = page.replace(f"<!-- {talk} -->", talks.plan_rows(talk))
    return page.replace("<!-- fallback -->", FALLBACK)


def with_card(page: str, site_url: str) -> str:
    """Adds the Open Graph tags, from which other sites make a card of a pasted address.

    There is no og:url: sites would link to it, and so lose the settings after the address's #.
    """
    [title] = re.findall(r"<title>(.*?)</title>", page)
    [description] = re.findall(r'<meta name="description" content="(.*?)">', page)
    card = {"type": "website", "title": unescape(title), "description": unescape(description)}
    if site_url:  # A picture's address must be whole.
        card["image"] = site_url + CARD_PICTURE.name
    tags = [f'<meta property="og:{key}" content="{escape(text)}">' for key, text in card.items()]
    tags.append('<meta name="twitter:card" content="summary_large_image">')
    return page.replace("</title>", "\n    ".join(["</title>", *tags]), 1)
