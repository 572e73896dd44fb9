"""The English of what is said of a table: its roles, its metadata and its preparation."""

ENGLISH: dict[str, str | tuple[str, str]] = {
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
    "matrix.near_miss": (
        "This looks like a distance matrix, but {objection}. So its rows are read as points."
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
    "metadata.not_text": "{file} can't be read as labels. Save them as CSV.",
    "metadata.by_order": "With no id in both files, the rows of {file} are matched by their order.",
    "metadata.other_ids": (
        "The ids of {file} don't match the table's: it begins with {theirs}, and the table with "
        "{own}. Spell them alike. If the rows are in one order, remove the ids from {file}."
    ),
    "metadata.repeated_id": (
        "{file} has the id {id} twice, with different labels. Correct or remove one of those rows."
    ),
    "metadata.shifted": (
        "The table numbers its rows from {first}, and {file} from {second}, so each label could "
        "belong to either of two rows. Number them alike."
    ),
    "metadata.shuffled": (
        "The row numbers of {file} are out of order, and the table has none to match them by. Sort "
        "it by them. If its rows are in the table's order as they stand, remove that column."
    ),
    "metadata.two_joins": (
        "Both {first} and {second} in {file} match the table's ids, in different orders. Give the "
        "right one the name that it has in the table."
    ),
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
    "table.only_metadata": (
        "If these are labels for vectors in another file, give both files together."
    ),
    "table.faults_missing": "{obstacle} Such cells count as missing.",
    "table.typo_in_point": "{obstacle} Correct it, or write NA if it is missing.",
    "table.not_points": ("These columns are not points, and are left out: {names}."),
    "table.transposed": ("The table is transposed: each of its columns is a point."),
    "table.maybe_genes": (
        "The rows may be genes or species, and the columns cells or samples. To map the columns, "
        "transpose the table."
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
    "table.no_feature": (
        "{reasons} Check the delimiter and the decimal mark, or make a numeric column a feature."
    ),
    "table.no_column": "No column is a feature.",
    "table.and_more": "{names} and {count} more",
    "table.many_levels": "Column {name} has more than {limit} different texts.",
    "table.label_count": ("The label {name} has {found} values, and the data has {points} rows."),
    "table.missing_auto": (
        "{missing} Rows that lack more than half of the features are dropped ({dropped}). Each "
        "other gap is filled with its column's median."
    ),
    "table.no_text": "Column {name} holds numbers, so a language model can't map it.",
    "doubt.one_column": "Only the column {name} places the points, so the map just sorts them.",
    "doubt.long_table": (
        "Each row is one value of {name}, for one {rows} and one {columns}, so the map only sorts "
        "those values. Pivot the table first: a row for each {rows}, and a column for each "
        "{columns}."
    ),
    "doubt.lost_class": "Dropping the rows with gaps removes most of {level}, a class of {name}.",
    "doubt.row_order": (
        "{names} follow the order of the rows, so the map may show little but that order."
    ),
    "doubt.yes_or_no": (
        "Column {name} has two values, and it alone splits the map. The other columns show no "
        "such gap."
    ),
    "remedy.fill": "Keep those rows",
    "remedy.label": "Map without {names}",
    "remedy.standardize": "Standardise the columns",
    "remedy.transpose": "Map the columns",
    "why.two_values": "two values",
    "why.time": "rises with the row number, like time",
    "why.stray": "not one of the series",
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
    "positions.unknown": (
        "{name} is neither a map under obsm nor the names of two or three columns. {others}"
    ),
    "positions.offered": "The data's maps are {names}.",
    "positions.no_numbers": "Column {name} holds no numbers, so it can't be an axis of a map.",
    "positions.wrong_size": "The map's points must differ, and lie within 1e15 of zero.",
    "positions.none": "This data has no map made elsewhere. Name one in positions.",
    "positions.other_dims": "The map made elsewhere has {dims} axes, so dims must be {dims}.",
    "positions.alone": (
        "The table has no numbers but the map's own, so there is no data to judge it against."
    ),
    "positions.dominant": (
        "Column {name} holds {percent}% of the variance, so the map is judged by little else."
    ),
    "prepare.no_position": "Left out for having no place on the map: {rows}.",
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
