"""The models, each by its revision on the Hugging Face Hub and the hashes of its files."""

from dataclasses import dataclass
from pathlib import Path

GRAPHS = Path(__file__).with_name("graphs")
"""For models whose makers publish only weights. scripts/make_graphs.py writes them."""
WEIGHTS_NAME = "model.safetensors"
"""What those graphs call the file that has their weights."""
MOST_TOKENS = 128
"""In one piece of a text."""
MOST_TOTAL_CHARACTERS = 20_000_000
"""In all the texts of a map."""
SENTENCE_BREAK = r"(?<=[.!?؟।])[ \t]|(?<=[。\uff01\uff1f])|\n"
"""A pattern that Python and JavaScript read alike."""
FEWEST_SHARING = 3
"""A sentence that fewer texts have is never boilerplate."""
MOST_PIXELS = 80_000_000
MOST_NAMED_FILES = 5
PICTURE_SIDE = 160
THUMBNAIL_SIDE = 64


@dataclass(frozen=True)
class File:
    path: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Model:
    repository: str
    revision: str
    weights: File
    tokenizer: File | None
    """A model of pictures has none."""
    memory: int
    """The most bytes that one of the page's workers needs for it."""
    answer: tuple[tuple[int, float], ...]
    """The places and values of the largest parts of its unit vector for a known input.

    That is the tokens from 2000 to 2011, or pixel values that count from 0 to 250 over and over.
    """

    @property
    def files(self) -> list[File]:
        return [self.weights, *([self.tokenizer] if self.tokenizer else [])]

    def place_of(self, file: File) -> str:
        """In a folder of models."""
        return f"{self.repository}/{file.path}"


MODELS = {
    "english": Model(
        "Xenova/all-MiniLM-L6-v2",
        "751bff37182d3f1213fa05d7196b954e230abad9",
        File(
            "onnx/model_quantized.onnx",
            22_972_370,
            "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        ),
        File(
            "tokenizer.json",
            711_661,
            "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        ),
        memory=200_000_000,
        answer=((6, 0.22), (186, 0.13), (212, -0.15), (266, -0.15), (325, 0.13)),
    ),
    "multilingual": Model(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        File(
            WEIGHTS_NAME,
            470_641_600,
            "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        ),
        File(
            "tokenizer.json",
            9_081_518,
            "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        ),
        memory=1_800_000_000,
        answer=((62, -0.18), (99, 0.17), (221, -0.18), (223, -0.16), (319, -0.19)),
    ),
    "pictures": Model(
        "timm/resnet18.a1_in1k",
        "491b427b45c94c7fb0e78b5474cc919aff584bbf",
        File(
            WEIGHTS_NAME,
            46_807_446,
            "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612",
        ),
        tokenizer=None,
        memory=300_000_000,
        answer=((41, 0.34), (203, 0.38), (277, 0.26), (416, 0.43), (473, 0.35)),
    ),
}
