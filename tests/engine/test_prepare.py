"""The default map of each kind of table, against what its own field would do."""

import anndata
import numpy as np
import pandas as pd
import pytest
import scanpy
import scipy.sparse
from sklearn.neighbors import NearestNeighbors

from cell_files import BARCODES, CELL_FILES, COUNTS, GENES, KINDS, annotated, fcs, h5ad
from kinds_of_table import KINDS as PREPARED_KINDS
from kinds_of_table import NEED_NOTHING, customers, logged, raw_counts, survey
from tsnelab import InputError, make_map, read_table
from tsnelab.analysis.drivers import find_driver
from tsnelab.arrays import finish


def class_share(positions, classes):
    nearest = NearestNeighbors(n_neighbors=10).fit(positions).kneighbors(return_distance=False)
    return (classes[nearest] == classes[:, None]).mean()


def saved(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [folder / name for name in files]


@pytest.mark.parametrize("make", PREPARED_KINDS + NEED_NOTHING, ids=lambda make: make.__name__)
def test_the_default_map_is_as_good_as_the_fields_own(make, tmp_path):
    table, classes, prepared, said = make()
    made = make_map(saved(tmp_path, {"a.csv": table.to_csv(index=False)}))
    assert said in " ".join(made.preparation)
    reference = class_share(make_map(prepared, prepare="none").positions, classes)
    assert class_share(made.positions, classes) > reference - 0.03
    assert reference > 0.6


@pytest.mark.parametrize("make", NEED_NOTHING, ids=lambda make: make.__name__)
def test_a_table_that_needs_nothing_keeps_its_values(make, tmp_path):
    table = make().table
    [path] = saved(tmp_path, {"a.csv": table.to_csv(index=False)})
    assert np.array_equal(read_table(path, prepare="auto").features, table)


def test_ids_dates_clusters_and_an_earlier_map_are_not_features(tmp_path):
    table, _, prepared, _ = customers()
    found = read_table(saved(tmp_path, {"a.csv": table.to_csv(index=False)}), prepare="auto")
    assert list(found.annotations) == ["customer_id", "joined", "cluster", "UMAP_1", "UMAP_2"]
    assert found.features == pytest.approx(prepared)


@pytest.mark.parametrize("name", ["segment", "tribe"])
def test_the_class_among_categories_is_held_back(name, tmp_path):
    table, classes, *_ = survey()
    table[name] = np.array(["ash", "elm", "oak", "yew"])[classes]
    found = read_table(saved(tmp_path, {"a.csv": table.to_csv(index=False)}), prepare="auto")
    assert found.feature_names[:2] == ["q0 = never", "q0 = often"]
    assert len(found.feature_names) == 36
    assert found.features[:, :3].var(axis=0).sum() == pytest.approx(1)


def scanpys_steps(counts):
    data = anndata.AnnData(counts.astype(float))
    scanpy.pp.filter_cells(data, min_counts=1)
    scanpy.pp.normalize_total(data)
    scanpy.pp.log1p(data)
    scanpy.pp.filter_genes(data, min_cells=3)
    scanpy.pp.highly_variable_genes(data, n_top_genes=2000, subset=True)
    return data


@pytest.mark.parametrize("form", [np.asarray, scipy.sparse.csr_matrix])
def test_counts_agree_with_scanpy(form, tmp_path):
    counts = raw_counts(cells=120, genes=3000)[0]
    counts[7] = counts[:, :50] = 0
    [path] = saved(tmp_path, {"a.h5ad": h5ad(anndata.AnnData(form(counts)))})
    table = read_table(path, prepare="auto")
    reference = scanpys_steps(counts)
    assert table.feature_names == list(reference.var_names)
    assert table.source_rows.tolist() == list(map(int, reference.obs_names))
    assert table.features == pytest.approx(reference.X)


def test_of_logged_counts_only_the_variable_genes_are_chosen(tmp_path):
    counts = raw_counts(cells=120, genes=3000)[0]
    [path] = saved(tmp_path, {"a.h5ad": h5ad(anndata.AnnData(logged(counts)))})
    assert read_table(path, prepare="auto").features == pytest.approx(scanpys_steps(counts).X)


@pytest.mark.parametrize("name", CELL_FILES)
def test_every_file_of_cells_gives_the_same_features(name, tmp_path):
    files = CELL_FILES[name]()
    paths = saved(tmp_path, files)
    table = read_table(tmp_path if len(files) == 3 else paths, prepare="auto")
    assert table.features == pytest.approx(logged(COUNTS))
    assert name == "R" or table.feature_names == GENES
    assert name == "expression" or BARCODES in [list(cells) for cells in table.annotations.values()]
    assert name.startswith("10x") or table.annotations["cell_type"] == KINDS


def test_read_table_gives_the_files_own_values_and_any_of_its_tables(tmp_path):
    [path] = saved(tmp_path, {"a.h5ad": h5ad(annotated(scipy.sparse.csr_matrix(COUNTS)))})
    assert np.array_equal(read_table(path).features, COUNTS)
    assert np.array_equal(read_table(path, sheet="obsm/X_pca").features, COUNTS[:, :5] / 2)
    with pytest.raises(InputError, match=r'no table "raw". It has "X", "obsm/X_pca"'):
        read_table(path, sheet="raw")


def test_an_fcs_file_is_mapped_by_its_markers(tmp_path):
    values = np.random.default_rng(0).lognormal(7, 1, (40, 5)).astype("f4")
    content = fcs(values, ["FSC-A", "SSC-A", "FL1-A", "FL2-A", "Time"], ["", "", "CD3", "CD4", ""])
    table = read_table(saved(tmp_path, {"a.fcs": content}), prepare="auto")
    assert table.feature_names == ["CD3 (FL1-A)", "CD4 (FL2-A)"]
    assert table.features == pytest.approx(np.arcsinh(values[:, 2:4] / 150))


def test_a_table_of_facts_about_genes_is_not_turned(tmp_path):
    facts = np.random.default_rng(0).normal(size=(50, 6)) * [1e4, 1, 0.1, 3, 1e-3, 1e-3]
    names = ["baseMean", "log2FoldChange", "lfcSE", "stat", "pvalue", "padj"]
    table = pd.DataFrame(facts, pd.Index([f"ENSG{j}" for j in range(50)], name="gene"), names)
    found = read_table(saved(tmp_path, {"a.csv": table.to_csv()}), prepare="auto")
    assert found.feature_names == names


def test_gaps_are_filled_and_mostly_empty_rows_dropped(tmp_path):
    text = "a,b,c\n1.5,2.5,3.5\n,4.5,oops\n2.5,,1.5\n3.5,1.5,2.5\n0.5,3.5,4.5\n"
    table = read_table(saved(tmp_path, {"a.csv": text}), prepare="auto", missing="auto")
    assert table.source_rows.tolist() == [0, 2, 3, 4]
    assert table.features[1].tolist() == [2.5, 2.5, 1.5]


def test_trust_finds_the_column_or_the_depth_that_drives_a_map():
    counts = raw_counts()[0].astype(float)
    assert finish(find_driver(counts, counts))["depth"]
    assert finish(find_driver(logged(counts), counts)) == {}
    incomes = customers().table.iloc[:, 1:7].to_numpy()
    assert finish(find_driver(incomes, incomes)) == {"column": 5, "share": pytest.approx(1, 0.01)}
    pixels = NEED_NOTHING[0]().prepared
    assert finish(find_driver(pixels, pixels)) == {}
