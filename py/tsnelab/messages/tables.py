"""The English of the table reader's messages."""

ENGLISH: dict[str, str | tuple[str, str]] = {
    "cell.not_a_number": "{place}, which is not a number.",
    "cell.infinite": "{place}, which is infinite.",
    "cell.other_mark": '{place}, but the decimal mark is "{mark}".',
    "cell.other_unit": ("{place}, but other numbers in the column have another unit or none."),
    "cell.ambiguous": (
        "{place}, and nothing in the file shows whether that mark is for decimals or for "
        'thousands. Set the decimal mark (the option decimal) to "." or ",".'
    ),
    "cell.place": "Line {line}, column {column} has {cell}",
    "count.rows": (
        "{count} row",
        "{count} rows",
    ),
    "count.cells": (
        "{count} cell",
        "{count} cells",
    ),
    "count.columns": (
        "{count} column",
        "{count} columns",
    ),
    "count.lines": (
        "{count} line",
        "{count} lines",
    ),
    "count.names": (
        "{count} name",
        "{count} names",
    ),
    "file.unpacks_too_large": (
        "{file} unpacks to more than the limit of {limit} MB. Keep fewer rows or columns."
    ),
    "file.damaged": ("{file} is damaged or cut short. Save or download it again."),
    "file.image": (
        "{file} is a {format} image, not a table. To map pictures, put each in a row: {line}"
    ),
    "file.other_format": (
        "{file} is in the {format} format, which isn't read here. To convert it: {line}"
    ),
    "file.zip": (
        "{file} is a zip archive, or a workbook of another kind than .xlsx. Unpack an archive "
        "first. {advice}"
    ),
    "file.excel": "{file} is an old or encrypted Excel workbook. {advice}",
    "file.pdf": ("{file} is a PDF document. Copy its table into a spreadsheet. {advice}"),
    "file.too_large": (
        "{file} has {size} MB, and the limit is {limit} MB. Keep fewer rows or columns, or save "
        "it as a float32 .npy file."
    ),
    "file.binary": ("{file} is not text, nor in a format that is read here. {advice}"),
    "file.empty": ("{file} is empty. It needs one row of numbers for each point."),
    "file.no_rows": ("{file} has no rows of numbers. It needs one for each point."),
    "file.save_as_csv": (
        'In your spreadsheet, choose File > Save As (or Download), then "CSV UTF-8".'
    ),
    "file.other_encoding": (
        "{file} is not {encoding} text (see line {line}). Choose its encoding in the preview, or "
        'pass it, such as encoding="cp1252" for Western Windows or encoding="cp949" for Korean.'
    ),
    "file.unknown_encoding": "There is no text encoding {got}.",
    "file.too_many_lines": (
        "{file} has {lines} lines, and the limit is {limit}, of which {rows} may be rows of "
        "data. Use a random sample."
    ),
    "file.web_page": (
        "{file} is a web page, not a table. Look on that page for a link to the raw file, and "
        "download that."
    ),
    "file.no_sheet": "{file} has no table {got}. It has {names}.",
    "file.folder": "The folder {file} has no matrix.mtx of 10x Genomics.",
    "matrix.near_miss": (
        "This looks like a distance matrix, but {objection}. So its rows are read as points."
    ),
    "matrix.triangle_row": (
        "The file is one half of a distance matrix, so line {line} needs {count} numbers. "
        "Correct that line."
    ),
    "matrix.mirrored": (
        "The file has one half of a distance matrix, and the other is its mirror image."
    ),
    "matrix.missing": "the value in row {row}, column {column} is missing",
    "matrix.negative": "the value in row {row}, column {column} is negative",
    "matrix.diagonal": ("the value in row {row}, column {column} is on the diagonal, and not 0"),
    "matrix.asymmetric": ("the value in row {row}, column {column} differs from its mirror image"),
    "matrix.not_square": (
        "it has {rows} rows and {columns} columns of features, so it is not square"
    ),
    "matrix.refused": (
        "This is not a distance matrix: {objection}. Correct that, or read the rows as points."
    ),
    "matrix.accepted": "The table is read as a distance matrix.",
    "matrix.not_standardised": "Distances are not standardised.",
    "metadata.not_text": ("{file} can't be read as labels. Save them as TSV, CSV or .npy."),
    "metadata.no_header": (
        "{file} has one line for each point, so {title} is read as the first label. If it is a "
        "header, a label is missing."
    ),
    "metadata.skipped_blank": (
        "Skipped {lines} with nothing on them in {file}, as the Projector does."
    ),
    "metadata.only_labels": ("Column {name} comes from the metadata, which only holds labels."),
    "metadata.ragged": (
        "Line {line} of {file} has {cells}, but its first line has {width}. Give every line the "
        "same number of cells."
    ),
    "metadata.row_count": (
        "{vectors} has {rows}, but {file} has {labels}. With no id in both files, labels are "
        "matched by row order, so each point needs exactly one row."
    ),
    "metadata.header": ("{file} has one line more, so {title} is read as its header."),
    "metadata.rows": "{rows} of labels",
    "metadata.below_header": "{labels} below its header",
    "metadata.some_empty": "{labels} ({count} empty)",
    "metadata.joined": "The rows of {file} are matched by {name}.",
    "metadata.unmatched": ("{file} has no row for {names}, so those have no labels."),
    "npy.sparse_layout": (
        "{file} has a sparse layout that isn't read here. Save it with "
        "scipy.sparse.save_npz(path, X.tocsr())."
    ),
    "npy.left_out": "The features are the array {name}. Left out: {names}.",
    "npy.damaged": ("{file} is damaged or cut short. Save it again with numpy.save."),
    "npy.wrong_type": ("{file} holds {held}. Save it with numpy.save(path, X.astype(float))."),
    "npy.wrong_shape": ("{file} has the shape {shape}. It needs one row for each point."),
    "npy.text": ("{file} holds text. The points need an array of numbers."),
    "npy.infinite": (
        "{file} has infinity in row {row}, column {column} (counting from 1). Replace it with a "
        "number, or with NaN to mark it as missing."
    ),
    "npy.flattened": "Each {shape} array is read as one row.",
    "npy.objects": "pickled objects, which are never loaded",
    "npy.values": "{type} values",
    "npy.layers": (
        "The tables {names} have a row for each point, so they are layers. A slider goes from "
        "one to the next."
    ),
    "table.only_metadata": (
        "If these are labels for vectors in another file, give both files together."
    ),
    "table.faults_missing": "{obstacle} Such cells count as missing.",
    "table.typo_in_point": "{obstacle} Correct it, or write NA if it is missing.",
    "table.not_points": ("These columns are not points, and are left out: {names}."),
    "table.transposed": ("The table is transposed: each of its columns is a point."),
    "table.maybe_genes": (
        "The rows may be genes, and the columns cells or samples. To map the columns, transpose "
        "the table."
    ),
    "table.missing": (
        "{count} value is missing in {rows} ({names}).",
        "{count} values are missing in {rows} ({names}).",
    ),
    "table.missing_keep": (
        '{missing} They stay NaN, which t-SNE can\'t use: pass missing="drop" or "fill".'
    ),
    "table.missing_drop": "{missing} Those rows are dropped.",
    "table.missing_fill": "{missing} Each is filled with its column's median.",
    "table.file_count": (
        "Choose one table, with its metadata or the other files of a 10x matrix; got {count} files."
    ),
    "table.missing_refused": ("{missing} Drop those rows, or fill the gaps with medians."),
    "table.none_read": "No table has been read yet. Choose a file first.",
    "table.unknown_column": "There is no column {unknown}. There are {names}.",
    "table.typo": (
        '{obstacle} Correct it, or pass roles={roles} to count it as missing, or "ignored" to '
        "leave the column out."
    ),
    "table.total_kept": ("Line {line} starts with {word}, and is read as a point like any other."),
    "table.skipped_empty": "Skipped {rows} with nothing but empty cells.",
    "table.skipped_comments": "Skipped {lines} starting with # among the rows.",
    "table.skipped_footer": (
        "Skipped {lines} below the table, starting with {word} on line {line}."
    ),
    "table.add_cells": (
        "Add the cells that it lacks (NA for a missing value), or remove the line."
    ),
    "table.quote_cells": ("Put quotation marks around a cell that contains the delimiter."),
    "table.ragged": ("Line {line} has {cells}, but the table has {columns}. {advice}"),
    "table.role_count": "There are {columns} columns and {roles} roles.",
    "table.unknown_role": "A role is feature, label or ignored; got {role}.",
    "table.cannot_be_feature": "{obstacle} So it can't be a feature.",
    "table.may_be_codes": (
        "Column {name} is a feature with only a few whole values. If they are class codes, make "
        "it a label."
    ),
    "table.set_aside": "Not a feature ({why}): {names}.",
    "table.faulty_column": (
        "{obstacle} So that column is not a feature. Make it one, and such cells count as missing."
    ),
    "table.more_faulty": "Nor are {names}, likewise.",
    "table.empty_columns": "Not a feature (no values): {names}.",
    "table.ends_in_sums": ("The last row is the sum of those above. If it is a total, remove it."),
    "table.none_left": (
        "Every row has a missing value, so dropping leaves none. Fill them in, or ignore the "
        "columns that have most."
    ),
    "table.dominant": (
        "Column {name} holds {percent}% of the variance, so the map will show little else."
    ),
    "table.bad_delimiter": ("The delimiter must be one character, such as a comma; got {got}."),
    "table.bad_decimal": 'The decimal mark must be "." or ","; got {got}.',
    "table.numeric_header": "Line {line} holds numbers, but looks like the header.",
    "table.skipped_title": "Skipped {lines} above the table, starting with {text}.",
    "table.row_names": ("The header is one name short, so the first column holds row names."),
    "table.skipped_units": "Skipped line {line}, which has units or more names.",
    "table.nothing_below": (
        "There are no rows of numbers below line {line}. The table needs one row for each point."
    ),
    "table.no_header": "No header was found: line {line} is the first point.",
    "table.header_misfit": (
        "Line {line} has {names}, but the rows below it have {cells}. Give each column one name, "
        "and put quotation marks around cells that contain the delimiter."
    ),
    "table.no_values": "Column {name} has no values.",
    "table.open_quote": (
        'Line {line} opens a quotation mark (") that does not close at the end of a cell. Close '
        "it or remove it."
    ),
    "table.grouped": "Thousands are grouped: {cell} is read as {value}.",
    "table.percentages": ("Percentages are read as fractions (50% is 0.5) in {names}."),
    "table.units": "The unit beside each number is left out in {names}.",
    "table.no_feature": (
        "{reasons} Check the delimiter and the decimal mark, or make a numeric column a feature."
    ),
    "table.no_column": "No column is a feature.",
    "table.and_more": "{names} and {count} more",
    "table.only_text": "Column {name} holds text.",
    "table.many_levels": "Column {name} has more than {limit} different texts.",
    "table.infinite": (
        "Row {row}, column {column} is infinite. Replace it with a number, or with NaN to mark "
        "it as missing."
    ),
    "table.label_count": ("The label {name} has {found} values, and the data has {points} rows."),
    "table.missing_auto": (
        "{missing} Rows that lack more than half of the features are dropped ({dropped}). Each "
        "other gap is filled with its column's median."
    ),
    "why.given": "by the file's own layout",
    "why.row_numbers": "row numbers",
    "why.ids": "ids",
    "why.years": "years or dates",
    "why.codes": "class codes",
    "why.boolean": "true or false",
    "why.target": "target values",
    "why.not_all_numbers": "some cells are not numbers",
    "why.earlier_map": "an earlier map",
    "why.not_markers": "time, scatter and other channels that are not markers",
    "why.mostly_missing": "nearly all missing",
    "json.ragged": (
        "Row {row} has {found} values, and the table has {usual} columns. Give every row as many."
    ),
    "json.no_table": (
        "{file} holds no table. It needs a list of rows or of records, or an object of columns."
    ),
    "json.maybe_rows": (
        "Each list is read as a column. If each is the vector of a point, transpose the table."
    ),
    "json.damaged": ("{file} is not valid JSON ({cause}). Mend that place, or save it again."),
    "json.too_large": (
        "{file} is too large for JSON, whose limits are {values} values and {lists} lists or "
        "records. Keep fewer rows, or save it as Parquet or .npy."
    ),
    "sparse.graph": (
        "This is read as a graph of neighbours: an entry is a distance, and a pair with none is "
        "far apart. Keep the perplexity below {neighbours}."
    ),
    "sparse.outside": (
        "{file} needs entries that are finite and lie within its {rows} × {columns}. Save it again."
    ),
    "sparse.cut_short": (
        "{file} lists {found} entries, and says that it has {stated}. Save or download it again."
    ),
    "sparse.unreadable": (
        "{file} is not a MatrixMarket matrix of real numbers ({cause}). Save it with "
        "scipy.io.mmwrite."
    ),
    "vector.spread": (
        "Each cell of {column} is a vector, and its {count} numbers are the features."
    ),
    "vector.not_a_number": "{place} has {item}, which is not a finite number.",
    "vector.other_length": (
        "{place} has {found} values, and others have {usual}. They must all be of one length."
    ),
    "vector.cut_short": (
        '{place} was cut short with "..." when it was saved. Turn each into a list first, with '
        "tolist()."
    ),
    "vector.place": "The vector in row {row} of column {column}",
    "workbook.sheet": ("The sheet {name} has the most numbers, and is read. Left out: {names}."),
    "workbook.strict": (
        "{file} is a Strict Open XML workbook, which isn't read here. Save it as an ordinary "
        '"Excel Workbook".'
    ),
    "workbook.formulas": (
        "Some formulas, such as that in {cell}, have no stored value, and count as empty. Open "
        "the workbook in a spreadsheet, and save it again."
    ),
    "reader.not_downloaded": (
        "The reader for {file} could not be downloaded. Go online, and try again."
    ),
    "reader.not_installed": (
        "{file} needs a reader that isn't installed. Install tsnelab with its extra `{extra}`."
    ),
    "fcs.not_compensated": (
        "The file has a spillover matrix, which is not applied. For compensated values, export "
        "them from your cytometry software."
    ),
    "hdf5.other_layout": (
        "{file} is an HDF5 file, but not one of AnnData or 10x Genomics. To convert it: {line}"
    ),
    "hdf5.old_anndata": (
        "{file} was written by an anndata older than 0.7. To bring it up to date: {line}"
    ),
    "hdf5.other_compression": (
        "The file is compressed with {name}, which the page can't unpack. Save it with "
        'compression="gzip".'
    ),
    "tenx.cells": (
        "This is a matrix of 10x Genomics: each cell is a point, and each gene a feature."
    ),
    "tenx.misfit": (
        "{file} is {rows} × {columns}, but the files beside it name {genes} genes and {cells} "
        "cells. Choose the files of one sample."
    ),
    "prepare.done": "{why}, so {done}.",
    "prepare.none": "the values are left as they are",
    "prepare.standardize": ("each column of numbers is standardised to mean 0 and variance 1"),
    "prepare.counts": ("each row is scaled to the median total, and log(1 + x) is taken"),
    "prepare.counts_of_many": (
        "each row is scaled to the median total, log(1 + x) is taken, and up to {kept} of the "
        "{width} columns are kept: those that vary most for their mean"
    ),
    "prepare.variable": (
        "up to {kept} of the {width} columns are kept as they are: those that vary most for "
        "their mean"
    ),
    "prepare.arcsinh": "each value x becomes arcsinh(x / {cofactor})",
    "prepare.unit": "each row is scaled to length 1",
    "prepare.categories": (
        "The categories {names} are features: each is one-hot, and weighs as much as one "
        "standardised number."
    ),
    "prepare.empty_rows": "Rows with no counts at all are dropped ({rows}).",
    "prepare.negative_counts": (
        "Some values are negative, so they are not counts. Choose another preparation."
    ),
    "prepare.texts": (
        "The column {name} holds text, so a language model makes a vector of each text. The "
        "other columns are labels."
    ),
    "prepare.no_text": "Left out for having no text: {rows}.",
    "prepare.unknown_script": (
        "Many texts are in the {script} script, which neither model was trained on. Their places "
        "on the map may mean nothing."
    ),
    "prepare.not_english": (
        "These texts don't look English, and the English model knows no other language. Its map "
        "of them may mean nothing."
    ),
    "prepare.model": (
        "The features are vectors of unit length, from the model {model} (revision {revision})."
    ),
    "prepare.undecoded": (
        "Files that could not be decoded, or were too large, are left out ({count}): {names}."
    ),
    "kind.asked": "The preparation was chosen by hand",
    "kind.mixed": "The table mixes numbers and categories",
    "kind.units": "The columns are on very different scales",
    "kind.like_spreads": "The columns are on like scales",
    "kind.one_unit": "The columns are in one unit",
    "kind.one_range": ("The columns share one range, as pixels or answers on a scale do"),
    "kind.pixels": "These are pixels",
    "kind.smooth": ("Each column is much like the next, as in a spectrum or a picture"),
    "kind.components": "These look like principal components",
    "kind.embeddings": "These look like embeddings",
    "kind.counts": "These look like counts",
    "kind.logged": "These look like counts that are already logged",
    "kind.cytometry": "These look like a cytometer's intensities",
    "kind.transformed": ("These look like a cytometer's intensities that are already transformed"),
    "kind.layers": "The columns are layers of one set of rows",
}
