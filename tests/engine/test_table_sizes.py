"""Small files that declare huge tables are refused, or read, within a gigabyte."""

import gzip
import io
import json
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import scipy.sparse

from cell_files import COUNTS, annotated, cell_ranger_h5, fcs_by_hand, h5ad, hdf5
from harness import ROOT
from table_files import written

UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
from tsnelab import InputError, read_table
for path in sys.argv[1:]:
    try:
        print(read_table(path).features.shape, flush=True)
    except InputError as error:
        print(error, flush=True)
"""
NO_MEMORY = "GB more memory"
UNPACKS = "unpacks to more than"


def declared(*shape, dtype="i8"):
    return {"shape": shape, "dtype": dtype, "chunks": (1,) * len(shape)}


def market(layout, sizes, entries=""):
    return f"%%MatrixMarket matrix {layout} real general\n{sizes}\n{entries}".encode()


def parquet(column, **options):
    pq.write_table(pa.table({"a": column}), stream := io.BytesIO(), compression="zstd", **options)
    return stream.getvalue()


def repeated_string(others=(), **options):
    levels = ["x" * 2_000_000, *others]
    codes = np.r_[np.arange(len(levels)), np.zeros(50_000)].astype("i4")
    column = pa.DictionaryArray.from_arrays(codes, levels)
    return parquet(column, dictionary_pagesize_limit=10**7, write_statistics=False, **options)


def workbook(rows, shared=""):
    """With the XML of its rows given, and one shared string."""
    book = openpyxl.Workbook()
    book.active["A1"] = "a"
    source = zipfile.ZipFile(io.BytesIO(written(book.save)))
    parts = {name: source.read(name) for name in source.namelist()}
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    sheet = f"<worksheet {space}><sheetData>{rows}</sheetData></worksheet>"
    parts["xl/worksheets/sheet1.xml"] = sheet
    parts["xl/sharedStrings.xml"] = f"<sst {space}><si><t>{shared}</t></si></sst>"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].decode().replace("</Types>", listed)
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def oversized_files():
    """By name: the content, and a part of what is said of it."""
    cells = h5ad(annotated(scipy.sparse.csr_matrix(COUNTS)))
    tenx = cell_ranger_h5()
    many = declared(10**8)
    record = json.dumps({"a": 1, "b": 2}).encode() + b","
    shape = {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**3)}
    csr = {"format": "csr", "shape": (3, 3), "data": [1.0], "indices": [0]}
    far_right = "".join(f'<row><c r="XFD{row}"><v>1</v></c></row>' for row in range(1, 20_000))
    shared = "<row>" + '<c t="s"><v>0</v></c>' * 20 + "</row>"
    row = b"1.5," * 49 + b"2\n"
    return {
        "var.h5ad": (hdf5({"var/_index": many}, cells), "has 100,000,000 entries"),
        "obs.h5ad": (hdf5({"obs/depth": many}, cells), "has 100,000,000 entries"),
        "levels.h5ad": (hdf5({"obs/cell_type/categories": many}, cells), UNPACKS),
        "names.h5ad": (hdf5({"obs/_index": declared(60, dtype="S99999999")}, cells), UNPACKS),
        "indptr.h5ad": (hdf5({"X/indptr": many}, cells), "has 100,000,000 entries"),
        "ends.h5ad": (hdf5({"X/indptr": np.arange(61) * 10**7}, cells), "damaged"),
        "data.h5ad": (hdf5({"X/data": many}, cells), NO_MEMORY),
        "dense.h5ad": (hdf5({"X": declared(10**4, 10**4)}, cells), NO_MEMORY),
        "barcodes.h5": (hdf5({"matrix/barcodes": many}, tenx), "has 100,000,000 entries"),
        "unfiltered.h5": (hdf5({"matrix/shape": [92, 6_794_880]}, tenx), "unfiltered"),
        "string.parquet": (repeated_string(store_schema=False), UNPACKS),
        "category.parquet": (repeated_string(), UNPACKS),
        "skewed.parquet": (repeated_string("abcdefghij", store_schema=False), UNPACKS),
        "rows.parquet": (parquet(pa.nulls(6_000_000, pa.int8())), "6,000,000 rows"),
        "square.mtx": (market("coordinate", "20000 20000 3", "1 2 1\n2 3 1\n3 1 1"), NO_MEMORY),
        "dense.mtx": (market("array", "10000 10000", "1\n"), NO_MEMORY),
        "wide.mtx": (market("coordinate", "3 2000000 1", "1 1 1\n"), "2,000,000 columns"),
        "a.npy": (written(np.lib.format.write_array_header_1_0, shape), NO_MEMORY),
        "ends.npz": (written(np.savez, **csr, indptr=[0, 10**9, 1, 1]), "damaged"),
        "far right.xlsx": (workbook(far_right), "far outside its table"),
        "far down.xlsx": (workbook('<row r="2000000000"><c><v>1</v></c></row>'), "far outside"),
        "string.xlsx": (workbook(shared * 2000, "x" * 32_000), NO_MEMORY),
        "a.fcs": (fcs_by_hand(bytes(60), 10**9, [16] * 3), "1,000,000,000 rows"),
        "zeros.gz": (gzip.compress(b"0," * 10**7) * 300, NO_MEMORY),
        "records.json": (b"[" + record * 4_000_000 + b"{}]", "too large for JSON"),
        "rows.json.gz": (gzip.compress(b"[" + b"[1,2]," * 30_000_000, 1), "too large for JSON"),
        "blank.csv": (row * 2 + b"\n" * 5_999_000 + row, "(3, 50)"),
        "blanker.csv": (b"1,2\n3,4" + b"\n" * 10_000_000, "10,000,001 lines"),
        "wide.csv": (b"1,2\n" + b"1," * 50_000_000, "the limit is 200,000"),
    }


def test_oversized_declarations_are_refused_under_a_gigabyte(tmp_path):
    cases = oversized_files()
    for name, (content, _) in cases.items():
        (tmp_path / name).write_bytes(content)
    command = [sys.executable, "-c", UNDER_A_CAP, *(str(tmp_path / name) for name in cases)]
    environment = {"PYTHONPATH": str(ROOT / "py"), "OPENBLAS_NUM_THREADS": "1"}
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert not run.returncode, run.stdout + run.stderr
    said = dict(zip(cases, run.stdout.splitlines(), strict=True))
    assert {name: line for name, line in said.items() if cases[name][1] not in line} == {}
