"""Run by test_install.py beside its files, in an environment that has only the extras."""

from pathlib import Path

import numpy as np
from PIL import Image

import tsnelab

for ending, points in {"parquet": 24, "xlsx": 24, "h5ad": 60, "fcs": 60}.items():
    made = tsnelab.make_map(f"a.{ending}", text=False, perplexity=5)
    assert made.positions.shape == (points, 2), ending
for ending in ("png", "svg", "html"):
    made.save(f"map.{ending}")
assert tsnelab.show(np.eye(9) + 1).describe()["table"]["points"] == 9

topics = ["The soup needs more salt, said cook {}.", "Striker {} scored a late goal."]
sentences = tsnelab.make_map([topic.format(k) for topic in topics for k in range(8)], perplexity=4)
gaps = np.linalg.norm(sentences.positions - sentences.positions[0], axis=1)
assert gaps[:8].max() < gaps[8:].min()

Path("photos").mkdir()
ramp = np.linspace(0, 65535, 64 * 64).reshape(64, 64).astype(np.uint16)
for k in range(4):
    Image.fromarray(np.rot90(ramp, k).copy()).save(f"photos/{k}.png")
thumbnails = tsnelab.show("photos").table.pictures.values
assert 100 < thumbnails.mean() < 155, "A picture of 16 bits has lost its shades."
