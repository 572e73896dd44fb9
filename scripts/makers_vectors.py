"""Stores what the models' makers' own code gives, for the tests to compare with.

It needs timm, sentence-transformers and scikit-learn, which the project doesn't install:
PYTHONPATH=py:tests python scripts/makers_vectors.py
"""

import io
import json
from pathlib import Path
from typing import Any

import timm
from PIL import Image
from sentence_transformers import SentenceTransformer

from own_things import photo
from tsnelab.encoders.models import MODELS, PICTURE_SIDE

TEXTS = {
    "english": [
        "The ferry leaves the harbour at six every morning.",
        "Don't over-salt the soup: it's already 3.5% brine!",
        "A naïve café owner tried NumPy for her accounts, and never went back.",
        "The striker scored twice in the second half.",
        "Rain is likely in the north by the evening.",
    ],
    "multilingual": [
        "The ferry leaves the harbour at six every morning.",
        "여객선은 매일 아침 여섯 시에 항구를 떠난다.",
        "تغادر العبّارة الميناء في السادسة كل صباح.",
        "Die Suppe braucht noch etwas Salz.",
        "저녁에는 북부에 비가 내리겠습니다.",
    ],
}
MAKERS = {"english": "sentence-transformers/all-MiniLM-L6-v2"}
PHOTOS = 6


def rounded(rows: Any) -> list[list[float]]:
    return [[round(value, 3) for value in row] for row in rows.tolist()]


def main() -> None:
    stored: dict[str, Any] = {}
    for name, texts in TEXTS.items():
        model = SentenceTransformer(MAKERS.get(name, MODELS[name].repository))
        stored[name] = {"texts": texts, "vectors": rounded(model.encode(texts))}
    network = timm.create_model(f"hf-hub:{MODELS['pictures'].repository}", True, num_classes=0)
    prepare = timm.data.create_transform(PICTURE_SIDE, crop_pct=1, interpolation="bicubic")
    batches = (prepare(Image.open(io.BytesIO(photo(k))))[None] for k in range(PHOTOS))
    stored["pictures"] = {"vectors": [rounded(network.eval()(batch))[0] for batch in batches]}
    path = Path(__file__).parents[1] / "tests" / "fixtures" / "models" / "makers.json"
    path.write_text(json.dumps(stored, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
