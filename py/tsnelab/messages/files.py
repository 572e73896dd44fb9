"""The English of what the readers say of a file."""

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
    "cell.place_in_row": "Row {line}, column {column} has {cell}",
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
    "file.other_encoding": "{file} is not {encoding} text (see line {line}). {advice}",
    "file.choose_encoding": "Choose its encoding in the preview.",
    "file.pass_encoding": (
        'Pass its encoding, such as encoding="cp1252" for Western Windows or encoding="cp949" for '
        "Korean."
    ),
    "file.option_refused": "The option {option} has no meaning for {file}. Leave it out.",
    "file.option_unused": "The option {option} has no meaning for {file}, and is not used.",
    "file.sheet": "The table {name} is read. Left out: {names}.",
    "file.use_sheet": "Map {name}",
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
    "matrix.triangle_row": (
        "The file is one half of a distance matrix, so line {line} needs {count} numbers. "
        "Correct that line."
    ),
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
    "table.only_text": "Column {name} holds text.",
    "table.infinite": (
        "Row {row}, column {column} is infinite. Replace it with a number, or with NaN to mark "
        "it as missing."
    ),
    "table.taxa": (
        "Each row is a taxon and each column a sample, so the points are taxa. To map the samples, "
        "transpose the table."
    ),
    "table.map_samples": "Map the samples",
    "text.no_table": "This looks like lines of text, and not a table. {advice} As a table: {cause}",
    "text.choose_lines": "In the preview, choose that each line is a text.",
    "text.pass_lines": "To map each line as a text, pass lines=True.",
    "text.maybe_lines": "This is read as a table, but its lines look like sentences.",
    "text.map_lines": "Map each line as a text",
    "text.skipped": "Skipped {lines} with no word.",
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
    "workbook.stray_cells": (
        "The sheet {name} has cells far outside its table, which make it too large. Copy the table "
        "alone to a new workbook."
    ),
    "parquet.pictures": (
        "{file} holds pictures, in {names}. Save each as a file in one folder, and map that folder."
    ),
    "parquet.pictures_left_out": "The pictures in {names} are left out.",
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
    "fcs.layout": (
        "{file} stores its events in a way that isn't read here ({keyword}). Export it from your "
        "cytometry software as FCS 3.1 or CSV."
    ),
    "anndata.is_a_map": (
        "{name} has at most three columns, so it is a map already. To show it, set positions to "
        "{key}, and choose the table that it was made from."
    ),
    "anndata.no_table": "{file} has no table to map: no X, no layer, and none under obsm.",
    "anndata.batches": (
        "{name} is mapped, so the cells may part by batch. By its name, {other} is corrected for "
        "batches."
    ),
    "why.not_genes": "antibodies or other features that are not genes",
    "hdf5.length": (
        "In {file}, {name} has {found} entries, and the matrix needs {count}. Save the file again."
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
    "tenx.unfiltered": (
        "{file} looks like an unfiltered matrix: most of its {barcodes} barcodes are droplets with "
        "no cell. Choose Cell Ranger's filtered matrix, such as filtered_feature_bc_matrix."
    ),
    "tenx.misfit": (
        "{file} is {rows} × {columns}, but the files beside it name {genes} genes and {cells} "
        "cells. Choose the files of one sample."
    ),
}
