"""One set of counts, in the files that biologists have. Their own libraries write them."""

import gzip
import io
from pathlib import Path
from tempfile import TemporaryDirectory

import anndata
import flowio
import h5py
import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse

from kinds_of_table import raw_counts
from table_files import written

COUNTS, CLASSES = raw_counts(cells=60, genes=90)
GENES = [f"Sym{j}x" for j in range(90)]
BARCODES = ["".join(row) + "-1" for row in np.random.default_rng(0).choice([*"ACGT"], (60, 16))]
KINDS = [f"type {k}" for k in CLASSES]


def annotated(X):
    labels = {"cell_type": pd.Categorical(KINDS), "is_rare": CLASSES == 0, "depth": COUNTS.sum(1)}
    data = anndata.AnnData(X, pd.DataFrame(labels, BARCODES), pd.DataFrame(index=GENES))
    data.obsm["X_pca"] = COUNTS[:, :5] / 2
    return data


def h5ad(data):
    with TemporaryDirectory() as folder:
        data.write_h5ad(Path(folder, "a.h5ad"), compression="gzip")
        return Path(folder, "a.h5ad").read_bytes()


def with_antibodies():
    """Genes by cells, and below them two rows of another kind."""
    matrix = scipy.sparse.csc_matrix(np.vstack([COUNTS.T, np.full((2, 60), 900)]))
    return matrix, [*GENES, "CD3_ab", "CD4_ab"], ["Gene Expression"] * 90 + ["Antibody Capture"] * 2


def hdf5(datasets, content=b""):
    """A new file, or one with some datasets replaced. A dict only declares its dataset."""
    stream = io.BytesIO(content)
    with h5py.File(stream, "r+" if content else "w") as file:
        for path, values in datasets.items():
            file.pop(path, None)
            file.create_dataset(path, **values if isinstance(values, dict) else {"data": values})
    return stream.getvalue()


def cell_ranger_group(group, matrix, barcodes=BARCODES):
    parts = {name: getattr(matrix, name) for name in ("data", "indices", "indptr", "shape")}
    parts["barcodes"] = np.array(barcodes, "S")
    return {f"{group}/{name}": values for name, values in parts.items()}


def cell_ranger_h5():
    matrix, names, kinds = with_antibodies()
    features = {
        "matrix/features/name": np.array(names, "S"),
        "matrix/features/feature_type": np.array(kinds, "S"),
    }
    return hdf5(cell_ranger_group("matrix", matrix) | features)


def two_genomes():
    """As Cell Ranger 2 wrote them."""
    datasets = {}
    for genome, counts in (("hg19", COUNTS), ("mm10", COUNTS + 1)):
        datasets |= cell_ranger_group(genome, scipy.sparse.csc_matrix(counts.T))
        datasets[f"{genome}/gene_names"] = np.array(GENES, "S")
    return hdf5(datasets)


def cite_seq():
    """With antibodies, Ensembl's ids, raw counts, a corrected table and a map."""
    matrix, names, kinds = with_antibodies()
    var = pd.DataFrame({"feature_name": names, "feature_types": kinds})
    obs = pd.DataFrame({"cell": KINDS}, BARCODES)
    data = anndata.AnnData(matrix.T.tocsr(), obs, var.set_axis([f"ENSG{j}" for j in range(92)]))
    data.raw = anndata.AnnData(COUNTS[:, :70] * 2, var=pd.DataFrame(index=GENES[:70]))
    data.layers["doubled"] = data.X * 2
    data.obsm["X_pca_harmony"] = COUNTS[:, :5] / 2
    data.obsm["X_umap"] = COUNTS[:, :2] / 2
    return data


def three_files():
    matrix, names, kinds = with_antibodies()
    features = [
        f"ENSG{j}\t{name}\t{kind}\n"
        for j, (name, kind) in enumerate(zip(names, kinds, strict=True))
    ]
    return {
        "barcodes.tsv.gz": gzip.compress("\n".join(BARCODES).encode()),
        "features.tsv.gz": gzip.compress("".join(features).encode()),
        "matrix.mtx.gz": gzip.compress(written(scipy.io.mmwrite, matrix)),
    }


def r_files():
    """R writes each header one name short. The metadata is in another order."""
    table = pd.DataFrame(COUNTS.T, [f"gene{j}" for j in range(90)], BARCODES)
    labels = pd.DataFrame({"depth": COUNTS.sum(1), "cell_type": KINDS}, BARCODES)[::-1]
    return {
        "counts.csv": table.to_csv(index_label=False),
        "metadata.csv": labels.to_csv(index_label=False),
    }


def expression_table():
    table = pd.DataFrame(COUNTS.T, columns=[f"w{i}" for i in range(60)]).astype(str)
    table.insert(0, "Length", np.arange(90) * 37 + 500)
    table.insert(0, "symbol", GENES)
    table.insert(0, "gene_id", [f"ENSG{j:011}" for j in range(90)])
    header, body = table.to_csv(index=False).split("\n", 1)
    return f"{header}\ncell_type,,,{','.join(KINDS)}\n{body}"


def parquet():
    table = pd.DataFrame(COUNTS, BARCODES, GENES).assign(cell_type=pd.Categorical(KINDS))
    return table.to_parquet()


def fcs(values, detectors, markers):
    stream = io.BytesIO()
    flowio.create_fcs(stream, values.ravel().tolist(), detectors, opt_channel_names=markers)
    return stream.getvalue()


def fcs_by_hand(data, events, widths, **keywords):
    """One data set, in layouts that FlowIO doesn't write. `data` are the events' bytes."""
    text = {"mode": "L", "datatype": "I", "byteord": "4,3,2,1", "nextdata": 0, "tot": events}
    text |= {"par": len(widths), "begindata": 1000, "enddata": 999 + len(data)}
    for number, bits in enumerate(widths, 1):
        text |= {f"p{number}n": f"FL{number}", f"p{number}b": bits, f"p{number}r": 2**bits}
    pairs = "/" + "".join(f"${key.upper()}/{value}/" for key, value in (text | keywords).items())
    offsets = (58, 57 + len(pairs), 1000, 999 + len(data), 0, 0)
    head = "FCS3.1    " + "".join(f"{offset:8}" for offset in offsets)
    return (head + pairs).encode().ljust(1000) + data


CELL_FILES = {
    "csr.h5ad": lambda: {"a.h5ad": h5ad(annotated(scipy.sparse.csr_matrix(COUNTS)))},
    "csc.h5ad": lambda: {"a.h5ad": h5ad(annotated(scipy.sparse.csc_matrix(COUNTS)))},
    "dense.h5ad": lambda: {"a.h5ad": h5ad(annotated(COUNTS.astype("f4")))},
    "10x.h5": lambda: {"filtered.h5": cell_ranger_h5()},
    "10x files": three_files,
    "R": r_files,
    "expression": lambda: {"expression.csv": expression_table()},
    "parquet": lambda: {"cells.parquet": parquet()},
}
