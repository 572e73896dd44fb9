"""What each reader makes of a layout, and what it declares, before any role is guessed."""

import gzip
import io
import json

import anndata
import flowio
import h5py
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import scipy.io
import scipy.sparse
from PIL import Image

import cell_files
from cell_files import BARCODES, COUNTS, GENES, KINDS, cite_seq, fcs, fcs_by_hand, h5ad, hdf5
from table_files import CASES, FRAME, NAMES, TRUTH, VECTORS, lines, written
from tsnelab import InputError
from tsnelab.arrays import finish
from tsnelab.sparse import select
from tsnelab.tables.formats import in_memory, open_file, read_raw
from tsnelab.tables.inference.channels import is_not_marker
from tsnelab.tables.options import ReadOptions


def read(data, **options):
    """Of a file's content, several by their names, or an object in memory."""
    if not isinstance(data, bytes | str | dict):
        return finish(in_memory.read(data, ReadOptions(**options)))
    files = [
        open_file(name, own.encode() if isinstance(own, str) else own, options.get("encoding"))
        for name, own in (data if isinstance(data, dict) else {"a": data}).items()
    ]
    return finish(read_raw(files, ReadOptions(**options)))


def numbers(raw):
    kept = [i for i, column in enumerate(raw.columns) if column.numeric]
    kept = [i for i in kept if raw.columns[i].declared_role in ("", "feature")]
    return finish(select(raw.values, np.arange(raw.row_count), kept))


def texts(raw):
    cells = finish(raw.read_texts(list(range(len(raw.columns)))))
    return dict(zip((column.name for column in raw.columns), cells, strict=True))


def named(raw, role):
    return [column.name for column in raw.columns if column.declared_role == role]


def parquet(**columns):
    pq.write_table(pa.table(columns), stream := io.BytesIO(), row_group_size=10)
    return stream.getvalue()


def workbook(**sheets):
    with pd.ExcelWriter(stream := io.BytesIO(), engine="openpyxl") as book:
        for name, rows in sheets.items():
            pd.DataFrame(rows).to_excel(book, sheet_name=name, index=False, header=False)
    return stream.getvalue()


def market(matrix, **options):
    return written(scipy.io.mmwrite, matrix, **options)


SQUARE = TRUTH[:6] + TRUTH[:6].T
SKEW = TRUTH[:6] - TRUTH[:6].T
LAYOUTS = {
    **{f"text with {mark!r}": (lines(NAMES, TRUTH, mark), TRUTH) for mark in ",\t;| "},
    "text from an old Mac": (lines(NAMES, TRUTH, ",").replace("\n", "\r"), TRUTH),
    "JSON lists": (json.dumps(FRAME.to_dict("list")), TRUTH),
    "JSON table": (FRAME.to_json(orient="table", index=False), TRUTH),
    "vectors in a workbook": (written(VECTORS.to_excel, index=False), TRUTH),
    "Parquet lists": (VECTORS.to_parquet(), TRUTH),
    "Parquet lists of one size": (
        parquet(v=pa.array(TRUTH.tolist(), pa.list_(pa.float32(), 6)), name=NAMES),
        TRUTH,
    ),
    "Parquet lists with a gap": (
        parquet(v=[None, *TRUTH.tolist()], shorter=[None, *TRUTH[:, :5].tolist()]),
        np.vstack([np.full(6, np.nan), TRUTH]),
    ),
    "Parquet, gzipped": (gzip.compress(FRAME.to_parquet()), TRUTH),
    "npy of booleans": (written(np.save, TRUTH > 0), TRUTH > 0),
    "npy in Fortran's order": (written(np.save, np.asfortranarray(TRUTH, ">f8")), TRUTH),
    "npy of three axes": (written(np.save, TRUTH.reshape(24, 2, 3)), TRUTH),
    **{
        f"npz {form}": (
            written(scipy.sparse.save_npz, scipy.sparse.coo_array(TRUTH).asformat(form)),
            TRUTH,
        )
        for form in ("csr", "csc", "coo")
    },
    "mtx real": (market(scipy.sparse.coo_array(TRUTH)), TRUTH),
    "mtx pattern": (market(scipy.sparse.coo_array(1 * (TRUTH > 0)), field="pattern"), TRUTH > 0),
    "mtx symmetric": (market(scipy.sparse.coo_array(SQUARE), symmetry="symmetric"), SQUARE),
    "mtx dense symmetric": (market(SQUARE, symmetry="symmetric"), SQUARE),
    "mtx dense skew": (market(SKEW, symmetry="skew-symmetric"), SKEW),
    "10x version 2": (cell_files.two_genomes(), COUNTS),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_its_numbers(name):
    content, expected = LAYOUTS[name]
    np.testing.assert_allclose(numbers(read(content)), expected, atol=1e-6)


@pytest.mark.parametrize(
    ("data", "option"),
    [
        (FRAME.to_csv(), {"sheet": "Data"}),
        (FRAME.to_json(), {"delimiter": ";"}),
        (CASES["book.xlsx"].content, {"delimiter": ";"}),
        (written(np.save, TRUTH), {"header": False}),
        (written(np.save, TRUTH), {"encoding": "cp1252"}),
        (FRAME.to_parquet(), {"lines": True}),
        (cell_files.three_files()["matrix.mtx.gz"], {"decimal": ","}),
        (FRAME, {"header": True}),
        (TRUTH, {"sheet": "X"}),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else "",
)
def test_an_option_that_a_format_cannot_obey_is_refused(data, option):
    with pytest.raises(InputError, match=f"The option {next(iter(option))} has no meaning"):
        read(data, **option)


def test_an_encoding_may_be_that_of_the_labels():
    files = {"a.npy": written(np.save, TRUTH), "labels.csv": "é\n".encode("cp1252")}
    assert read(files, encoding="cp1252").row_count == 24


def test_the_page_opens_a_link_with_a_needless_option_and_advises_no_python(monkeypatch):
    monkeypatch.setattr("tsnelab.limits.IN_PAGE", True)
    monkeypatch.setattr("tsnelab.tables.files.IN_PAGE", True)
    raw = read(CASES["book.xlsx"].content, delimiter=";")
    assert "delimiter has no meaning for a, and is not used" in str(raw.notes[-1])
    with pytest.raises(InputError, match=r"\(see line 1\)\. Choose its encoding in the preview\.$"):
        read("길이,b\n1,2\n".encode("cp949"))


# FCS


@pytest.mark.parametrize(
    "name", ["FSC-A", "SSC.B.H", "FS Lin", "VSSC1-A", "TIME", "HDR-CE", "Event_length", "tSNE1"]
)
def test_scatter_time_and_results_are_no_markers(name):
    assert is_not_marker(name)


@pytest.mark.parametrize("name", ["FL1-A", "FITC-H", "Nd142Di", "SSEA-4", "TIM-3", "FSP1", "Timer"])
def test_other_channels_are(name):
    assert not is_not_marker(name)


def test_an_fcs_file_declares_the_role_of_each_channel():
    values = np.random.default_rng(0).lognormal(7, 1, (40, 6))
    values[:, 5].sort()
    detectors = ["FSC-H", "FL1-H", "FL1-W", "Ir191Di", "Time", "TLSW"]
    raw = read(fcs(values, detectors, ["Size", "CD4", "", "191Ir_DNA1", "Time (51 sec.)", ""]))
    assert (named(raw, "feature"), len(named(raw, "label"))) == (["CD4 (FL1-H)"], 5)
    declared = {"p1type": "Forward Scatter", "p2feature": "Eccentricity", "p3type": "Mass"}
    raw = read(fcs_by_hand(bytes(12), 4, [8] * 3, **declared))
    assert named(raw, "feature") == ["FL3"]


@pytest.mark.parametrize(("keyword", "order"), [("4,3,2,1", "big"), ("1,2,3,4", "little")])
def test_fcs_values_may_have_24_bits(keyword, order):
    events = np.random.default_rng(0).integers(0, [2**24, 2**16, 2**24], (9, 3))
    data = b"".join(
        value.to_bytes(size, order)
        for event in events.tolist()
        for value, size in zip(event, (3, 2, 3), strict=True)
    )
    assert np.array_equal(read(fcs_by_hand(data, 9, [24, 16, 24], byteord=keyword)).values, events)


@pytest.mark.parametrize(("kind", "bits"), [("I", 16), ("I", 32), ("F", 32), ("D", 64)])
def test_fcs_values_are_those_of_flowio(kind, bits):
    dtype = f">{'u' if kind == 'I' else 'f'}{bits // 8}"
    data = np.random.default_rng(0).uniform(0, 4000, (9, 2)).astype(dtype).tobytes()
    scales = {"p1r": 1024, "p1e": "4,1", "p2g": 2}
    content = fcs_by_hand(data, 9, [bits] * 2, datatype=kind, **scales)
    assert np.array_equal(read(content).values, flowio.FlowData(io.BytesIO(content)).as_array())


@pytest.mark.parametrize("version", [b"2.0", b"3.0", b"3.1", b"3.2"])
def test_each_version_of_fcs_is_read(version):
    content = fcs_by_hand(b"abcdef", 3, [8] * 2).replace(b"3.1", version, 1)
    assert read(content).values.ravel().tolist() == list(b"abcdef")


@pytest.mark.parametrize(("key", "value"), [("p1b", 10), ("datatype", "A"), ("byteord", "3,4,1,2")])
def test_a_rare_fcs_layout_is_named(key, value):
    with pytest.raises(InputError, match=rf"isn't read here \(\${key.upper()}={value}\)"):
        read(fcs_by_hand(bytes(40), 4, [16] * 2, **{key: value}))


def test_each_data_set_of_an_fcs_file_is_a_sheet():
    content = fcs_by_hand(bytes(8), 4, [8] * 2, nextdata=1008) + fcs_by_hand(b"abcdef", 3, [8] * 2)
    assert (read(content).row_count, read(content).sheets) == (4, ["data set 1", "data set 2"])
    assert read(content, sheet="data set 2").values.ravel().tolist() == list(b"abcdef")


# Single cells


@pytest.fixture(params=[h5ad, lambda data: data], ids=["file", "memory"])
def cells(request):
    return request.param(cite_seq())


def test_anndata_names_its_genes_and_leaves_out_its_antibodies(cells):
    raw = read(cells)
    assert (named(raw, "feature"), named(raw, "ignored")) == (GENES, ["CD3_ab", "CD4_ab"])
    assert raw.labels == {"cell": KINDS, "cell (2)": BARCODES}
    assert raw.sheets == ["X", "raw", "layers/doubled", "obsm/X_pca_harmony"]
    assert [doubt.remedy for doubt in raw.doubts] == [{"sheet": "obsm/X_pca_harmony"}]


def test_any_table_of_anndata_can_be_chosen_but_a_map(cells):
    for sheet, values, content in [
        ("raw", COUNTS[:, :70] * 2, "genes"),
        ("layers/doubled", COUNTS * 2, "genes"),
        ("obsm/X_pca_harmony", COUNTS[:, :5] / 2, ""),
    ]:
        raw = read(cells, sheet=sheet)
        assert np.array_equal(numbers(raw), values)
        assert (raw.content, raw.doubts) == (content, [])
    with pytest.raises(InputError, match='set positions to "X_umap"'):
        read(cells, sheet="obsm/X_umap")


def test_antibodies_alone_are_the_features_and_no_genes():
    raw = read(cite_seq()[:, 90:].copy())
    assert (raw.content, named(raw, "feature")) == ("", ["CD3_ab", "CD4_ab"])


def test_fewer_labels_than_cells_are_counted():
    content = hdf5({"obs/depth": np.arange(50)}, h5ad(cell_files.annotated(COUNTS)))
    with pytest.raises(InputError, match='"/obs/depth" has 50 entries, and the matrix needs 60'):
        read(content)


def test_labels_with_gaps_and_the_categories_of_anndata_0_7():
    obs = pd.DataFrame({"age": pd.array([3, None, 5], "Int64"), "kind": [1, -1, 0]}, [*"xyz"])
    stream = io.BytesIO(h5ad(anndata.AnnData(TRUTH[:3], obs)))
    with h5py.File(stream, "r+") as file:
        file["obs/__categories/kind"] = [b"B", b"T"]
    labels = read(stream.getvalue()).labels
    assert labels == {"age": ["3", "", "5"], "kind": ["T", "", "B"], "cell": [*"xyz"]}


def test_a_second_genome_is_a_sheet():
    content = cell_files.two_genomes()
    assert 'Left out: "mm10"' in str(read(content).notes[-1])
    assert np.array_equal(numbers(read(content, sheet="mm10")), COUNTS + 1)


def test_an_unfiltered_matrix_is_called_so(page_limits):
    droplets = scipy.sparse.coo_array(np.vstack([COUNTS, np.zeros((600, 90), int)]).T)
    files = {"matrix.mtx": market(droplets), "genes.tsv": "\n".join(GENES)}
    [doubt] = read(files).doubts
    assert "unfiltered" in str(doubt.message)
    assert not read(cell_files.cell_ranger_h5()).doubts
    droplets.resize(90, 737_280)
    with pytest.raises(InputError, match="most of its 737,280 barcodes are droplets"):
        read(files | {"matrix.mtx": market(droplets)})


# Data frames


@pytest.mark.parametrize("form", [pd.DataFrame.to_parquet, pd.DataFrame.copy])
def test_each_level_of_an_index_is_a_label_and_ids_keep_their_digits(form):
    ids = [None, *(2**62 + row for row in range(23))]
    index = pd.MultiIndex.from_arrays([np.arange(24) * 7, np.arange(24) % 5], names=["site", None])
    raw = read(form(FRAME.assign(tweet=pd.array(ids, "Int64")).set_axis(index)))
    assert [column.declared_role for column in raw.columns] == ["label"] * 2 + [""] * 8
    assert texts(raw)["tweet"] == ["", *map(str, ids[1:])]


def test_pictures_in_parquet_are_named():
    image = [{"bytes": written(Image.new("L", (2, 2)).save, "png"), "path": "a.png"}] * 24
    with pytest.raises(InputError, match=r'holds pictures, in "image".*one folder'):
        read(parquet(image=image, label=range(24)))
    raw = read(parquet(image=image, v=TRUTH.tolist()))
    assert np.array_equal(raw.values, TRUTH)
    assert "left out" in str(raw.notes[-1])


# Workbooks and text

LABELS = [[name, "ab"[row % 2]] for row, name in enumerate(NAMES)]


@pytest.mark.parametrize("above", [[], [["id", "kind"]], [["Our labels"], ["id", "kind"]]])
def test_a_workbook_may_hold_only_labels(above):
    raw = read(workbook(Empty=[], Labels=above + LABELS))
    assert list(texts(raw)) == (["id", "kind"] if above else ["column 1", "column 2"])
    assert list(map(list, zip(*texts(raw).values(), strict=True))) == LABELS


@pytest.mark.parametrize("cover", [[["Our study"]], [["a", "b"]], [["Title"], ["By", "us"], ["x"]]])
def test_a_sheet_with_no_numbers_still_offers_the_others(cover):
    raw = read(workbook(Cover=cover, Data=TRUTH), sheet="Cover")
    assert raw.sheets == ["Cover", "Data"]
    assert not any(column.numeric for column in raw.columns)


SENTENCES = [
    f"The {thing} was {verb} at the {place} today"
    for thing in ("engine", "pasta", "loan")
    for verb in ("fixed", "served", "paid")
    for place in ("garage", "bank")
]


@pytest.mark.parametrize("end", ["", "."])
def test_sentences_of_one_length_are_texts_and_categories_are_not(end):
    sentences = [sentence + end for sentence in SENTENCES]
    assert texts(read("\n".join(sentences), prepare="auto")) == {"text": sentences}
    assert len(read("\n".join(sentences), prepare="auto", lines=False).columns) == 8
    answers = np.random.default_rng(0).choice(["red", "small", "round"], (30, 8))
    assert len(read("\n".join(map(" ".join, answers)), prepare="auto").columns) == 8


def test_subtitles_and_chats_point_to_reading_lines():
    subtitles = "".join(
        f"{k}\n00:00:{k:02},000 --> 00:00:{k:02},900\n{line}\n\n"
        for k, line in enumerate(SENTENCES)
    )
    with pytest.raises(InputError, match="pass lines=True"):
        read(subtitles, prepare="auto")
    assert texts(read(subtitles, lines=True)) == {"text": SENTENCES}
    chat = [f"03/01/2021, 9:{k:02} - Ann: {line}" for k, line in enumerate(SENTENCES)]
    [doubt] = read("\n".join(chat), prepare="auto").doubts
    assert texts(read("\n".join(chat), **doubt.remedy)) == {"text": chat}


def test_numbers_inside_long_texts_leave_the_comma_the_delimiter():
    tickets = [
        f"Ticket {100 + k}. Thanks, {line}" + " too" * (k == 3) for k, line in enumerate(SENTENCES)
    ]
    raw = read(pd.DataFrame({"topic": "a", "text": tickets}).to_csv(index=False), prepare="auto")
    assert (texts(raw)["text"], raw.doubts) == (tickets, [])


def test_a_table_of_taxa_keeps_its_header_of_numbers_and_offers_its_samples():
    samples = [f"{4000 + 37 * k % 90}.77{k}" for k in range(90)]
    raw = read(lines(["#OTU ID", *BARCODES], [samples, *COUNTS], "\t"))
    assert [column.title for column in raw.columns] == ["OTU ID", *samples]
    assert [doubt.remedy for doubt in raw.doubts] == [{"transpose": True}]
