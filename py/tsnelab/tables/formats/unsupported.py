"""Refuses the formats that have no reader, with advice on how to convert each."""

import re

from ...arrays import Task
from ...errors import InputError
from ...messages import Message, say
from ..files import File
from ..options import ReadOptions
from ..raw_table import RawTable
from ..wording import SAVE_AS_CSV

_TO_CSV = ".to_csv('table.csv')"
_TO_NPY = "numpy.save('table.npy', {})"

CONVERTIBLE = {
    "Arrow": (rb"ARROW1\0|FEA1\0", "pandas.read_feather(FILE)" + _TO_CSV),
    "pickle": (rb"\x80[\x02-\x05]", _TO_NPY.format("pandas.read_pickle(FILE)")),
    "RDS": (rb"[XA]\n\0\0\0[\2\3]", "write.csv(readRDS(FILE), 'table.csv')"),
    "RData": (rb"RD[XA][23]\n", "write.csv(get(load(FILE)), 'table.csv')"),
    "MATLAB": (rb"MATLAB \d\.\d MAT", "writematrix(importdata(FILE), 'table.csv')"),
    "SPSS": (rb"\$FL[23]@", "pandas.read_spss(FILE)" + _TO_CSV),
    "Stata": (rb"<stata_dta>", "pandas.read_stata(FILE)" + _TO_CSV),
    "SQLite": (rb"SQLite format 3\0", "sqlite3 -header -csv FILE 'select * from t' > table.csv"),
    "bzip2": (rb"BZh[1-9]1AY", "bzip2 -dk FILE"),
    "xz": (rb"\xfd7zXZ", "xz -dk FILE"),
    "Zstandard": (rb"\x28\xb5\x2f\xfd", "zstd -d FILE"),
    "gzip": (rb"\x1f\x8b", "gzip -dk FILE"),
    "tar": (rb"(?s).{257}ustar(\x0000|  \0)", "tar -xf FILE"),
}
"""By a format's name: how it begins, and a line that converts it."""

BY_EXTENSION = {
    ".bytes": (
        "TensorBoard Projector (raw float32)",
        _TO_NPY.format("numpy.fromfile(FILE, 'float32').reshape(number_of_rows, -1)"),
    ),
    ".pt": ("PyTorch", _TO_NPY.format("torch.load(FILE).detach().cpu().numpy()")),
    ".safetensors": (
        "safetensors",
        "numpy.savez('table.npz', **safetensors.numpy.load_file(FILE))",
    ),
}
"""The same, for formats whose first bytes don't tell them from zip or raw data."""

IMAGES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "WebP": rb"(?s)RIFF....WEBP",
    "TIFF": rb"II\*\0|MM\0\*",
    "HEIF": rb"(?s)....ftyp(heic|avif)",
}
_PIXELS = _TO_NPY.format("[numpy.ravel(PIL.Image.open(path).resize((32, 32))) for path in paths]")

_SPREADSHEETS = {b"\xd0\xcf\x11\xe0": "file.excel", b"%PDF-": "file.pdf"}


def recognizes(file: File) -> bool:
    return _advice(file) is not None


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    raise refusal(file)


def refusal(file: File) -> InputError:
    advice = _advice(file)
    assert advice is not None
    return InputError(advice)


def image_format(content: bytes) -> str:
    return next((kind for kind, signature in IMAGES.items() if re.match(signature, content)), "")


def _advice(file: File) -> Message | None:
    start = file.content[:1000]
    for extension, (kind, command) in BY_EXTENSION.items():
        if file.name.lower().endswith(extension):
            return _convert_with(file, kind, command)
    for kind, (signature, command) in CONVERTIBLE.items():
        if re.match(signature, start):
            return _convert_with(file, kind, command)
    if kind := image_format(start):
        return say("file.image", file=file.name, format=kind, line=_PIXELS)
    for signature, code in _SPREADSHEETS.items():
        if start.startswith(signature):
            return say(code, file=file.name, advice=SAVE_AS_CSV)
    if re.match(rb"(?i)\W*<(!doctype html|html)", start):
        return say("file.web_page", file=file.name)
    return None


def _convert_with(file: File, kind: str, command: str) -> Message:
    line = command.replace("FILE", repr(file.name))
    return say("file.other_format", file=file.name, format=kind, line=line)
