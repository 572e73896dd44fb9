"""The English of all but the table reader's messages."""

ENGLISH: dict[str, str | tuple[str, str]] = {
    "as_is": "{text}",
    "command.busy_port": (
        "Another program is using port {port}. Choose another, or leave --port out."
    ),
    "command.no_file": "There is no file {path}.",
    "command.no_site": ("This copy has no built site. In a checkout, use `make run`."),
    "command.other_files": ("{folder} has other files in it. Choose a new or empty folder."),
    "command.in_the_way": (
        "{path} is not as an export left it, and would be overwritten. Move it away, or choose "
        "another folder. Nothing was changed."
    ),
    "command.data_is_input": "The data is the file INPUT, and not a setting.",
    "command.no_folder": "There is no folder {path}.",
    "command.output_is_input": ("{path} is one of the inputs. Choose another name for the output."),
    "command.other_port": (
        "Another program is using the usual port, {usual}, so this is at another. A browser "
        "keeps your work by port: what you kept before is at {usual}, and what you keep now "
        "stays at this one. To move it, use More > Your work."
    ),
    "data.no_features": (
        "{subject} has 0 feature(s) (shape={shape}) while a minimum of 1 is required."
    ),
    "data.no_correlation": ("Row {row} has one value throughout, so it has no correlation."),
    "data.no_cosine": "Row {row} is all zeros, so it has no cosine distance.",
    "data.too_many_rows": (
        "The data has {rows} rows, and the limit is {limit}. Use a random sample."
    ),
    "data.too_many_values": (
        "The data has {values} values, and the limit is {limit}. Keep at most {rows} rows or "
        "{columns} columns."
    ),
    "data.not_numbers": ("{subject} must be rows of numbers, all of one length: {cause}"),
    "data.not_a_matrix": (
        "{subject} must have one row for each point; its shape is {shape}. Reshape your data to "
        "rows and columns."
    ),
    "data.not_finite": (
        "{subject} has {value} in row {row}, column {column} (counting from 1). Remove that row "
        "or fill the value in."
    ),
    "data.too_few_points": "A map needs at least {least} points; got {points}.",
    "data.all_equal": ("All rows are equal, so no point is nearer than another: nothing to map."),
    "data.one_direction": ("All rows point the same way, so their cosine distances are all 0."),
    "data.nothing_to_shuffle": ("A distance matrix has no columns of features to shuffle."),
    "data.too_many_columns": (
        "The table has {columns} columns, and the limit is {limit}. Keep fewer."
    ),
    "data.too_many_stored": (
        "The matrix stores {values} values, and the limit is {limit}. Keep fewer rows."
    ),
    "data.too_many_texts": (
        "There are {count} texts, and the limit is {limit}. Use a sample, or make their vectors "
        "first and map those."
    ),
    "data.too_many_pictures": (
        "There are {count} pictures, and the limit is {limit}. Use a sample."
    ),
    "distances.no_neighbour": "Row {row} of the sparse graph lists no neighbour.",
    "distances.not_square": (
        "A distance matrix must be square, and this data is {rows} × {columns}. If its rows are "
        "points, choose another distance."
    ),
    "distances.negative": ("The distance in row {row}, column {column} is negative."),
    "distances.diagonal": (
        "The distance from row {row} to itself is {distance}, not 0. If these are similarities, "
        "turn them into distances first."
    ),
    "edit.bad_result": "{error} (Check what the edit returns.)",
    "edit.no_function": "The code must define a function named {name}.",
    "engine.out_of_memory": "Python ran out of memory. Use less data.",
    "engine.failed": "The engine failed: {kind}: {text}",
    "fit.one_row": ("A map needs at least {least} points, and X has one sample."),
    "fit.other_names": ("The columns are not those that the map came from. These differ: {names}."),
    "fit.other_columns": (
        "X has {columns} features, but {owner} is expecting {fitted} features as input."
    ),
    "fit.no_parameter": "{owner} has no parameter {name}.",
    "fit.metric_params": ("{name} is only for a metric that is a function, and for Minkowski's p."),
    "fit.not_a_dict": "{name} must be a dict or None; got {got}.",
    "fit.not_fitted": "There is no map yet. Call fit or start first.",
    "fit.done": "KL divergence after {steps} iterations: {kl}",
    "fit.iteration": "Iteration {step}: KL {kl}, gradient norm {norm}",
    "fit.epoch": "Epoch {step}: cross-entropy {loss}",
    "fit.labels": "y must have one label for each of the {points} rows.",
    "fit.stalled": "Stopping early: KL has stalled",
    "fit.flat": "Stopping early: no gradient",
    "gallery.no_set": "There is no data set {name}. Choose from {names}.",
    "gallery.no_setting": "The data set {name} has no setting {setting}.",
    "stage.singularity": "Measuring how firmly points are held",
    "stage.reruns": "Making other maps",
    "stage.null": "Trying data with no clusters",
    "stage.markers": "Comparing the features",
    "stage.catching_up": "Catching up",
    "stage.checking_distances": "Checking the distances",
    "stage.counting_missing": "Counting missing values",
    "stage.counting_rows": "Counting rows",
    "stage.filling": "Filling in missing values",
    "stage.graph": "Weighing the neighbours",
    "stage.spectral": "Laying out the graph",
    "stage.neighbours": "Finding neighbours",
    "stage.components": "Finding principal components",
    "stage.perplexity": "Matching the perplexity",
    "stage.pairing": "Pairing neighbours",
    "stage.projecting": "Projecting",
    "stage.ranking": "Ranking neighbours",
    "stage.labels": "Reading the labels",
    "stage.sorting": "Sorting the points",
    "stage.table": "Reading the table",
    "stage.features": "Preparing the features",
    "stage.array": "Reading the array",
    "stage.columns": "Looking at the columns",
    "stage.fetching_reader": "Fetching the file's reader",
    "stage.regions": "Finding regions",
    "stage.pictures": "Making the pictures",
    "stage.encoding": "Making the vectors",
    "start.wrong_shape": (
        "The start must have {points} rows of {dims} coordinates, one row for each point; it has "
        "{rows} rows of {columns}."
    ),
    "start.wrong_size": ("The start's points must differ, by less than 1e15. Rescale them."),
    "start.none": ("No start was given. Give one, or start from random or pca."),
    "subject.metric": "What the metric function gave",
    "subject.data": "The data",
    "subject.infinity": "infinity",
    "subject.start": "The start",
    "tsne.thin_graph": (
        "No row of the sparse graph lists more than {count} neighbours, so the perplexity must "
        "be below that; got {perplexity}. Three times the perplexity is best."
    ),
    "tsne.perplexity_too_large": (
        "With {points} points the perplexity must be below {limit}; got {perplexity}. The "
        "largest whole value allowed is {largest}."
    ),
    "tsne.too_large_for_exact": (
        "The exact method holds up to {limit} points, and the data has {points}. Use the method "
        "auto or barnes_hut."
    ),
    "tsne.perplexity_memory": (
        "With {points} points, memory allows a perplexity of up to {largest}; got {perplexity}."
    ),
    "tsne.no_affinities": ("The affinities are not finite and positive, so there is no P."),
    "tsne.tree_dimensions": ("Barnes-Hut makes maps of 1 to 3 dimensions. Use the method exact."),
    "tsne.negative_weights": "The kernel gave negative weights, so there is no Q.",
    "tsne.kl_not_finite": ("KL is no longer a finite number, so the run can't go on."),
    "tsne.step_not_finite": ("The step left the map without finite positions of the same shape."),
    "tsne.zero_weights": "The kernel gave no pair any weight, so there is no Q.",
    "umap.no_graph": ("The weights are not finite and positive, so there is no graph."),
    "umap.nothing_shared": (
        "No two rows have a non-zero column in common, so by Jaccard's distance none has a "
        "neighbour."
    ),
    "umap.min_dist": ("The minimum distance must be at most the kernel's spread, {spread}."),
    "umap.too_many_neighbours": ("With {points} points, memory allows up to {largest} neighbours."),
    "value.not_a_choice": "{name} must be one of {choices}; got {got}.",
    "value.not_a_number": ("{name} must be a number from {low} to {high}; got {got}."),
    "value.not_a_number_or_word": (
        '{name} must be a number from {low} to {high} or "{word}"; got {got}.'
    ),
    "value.not_whole": ("{name} must be a whole number from {low} to {high}; got {got}."),
    "backend.missing": (
        'There are no compiled loops that run here ({cause}). Use backend="numpy".'
    ),
    "backend.fallback": (
        "tsnelab has no compiled loops that run here, so it uses NumPy, which is many times "
        'slower ({cause}). Pass backend="numpy" to choose that.'
    ),
    "notebook.no_anywidget": (
        "show needs anywidget. Install tsnelab's extra `notebook`, or run: pip install anywidget"
    ),
    "notebook.no_map": (
        "The lab has not shown a map yet. Read this in a later cell, once the map is there."
    ),
    "library.bad_rows": ("rows must be numbers below {points}, or a mask of that length."),
    "library.no_contrast": ("Markers tell some points from the rest, so choose some, and not all."),
    "library.no_label": "There is no label {name}.",
    "library.no_color": 'There is no label or feature {name} to colour by. "region" also works.',
    "library.no_layer": (
        "layer is {layer}, and the data has only one.",
        "layer is {layer}, and the data has only {count}.",
    ),
    "library.only_shown": (
        "{name} is a setting of the page, and make_map has no use for it. show() takes it."
    ),
    "library.idle_for_method": "{name} is not a setting of algorithm={algorithm}.",
    "library.idle_for_positions": "{name} doesn't apply to a map that is given in positions.",
    "library.bad_positions": (
        "positions must be an array of numbers, a pair of column names, or a name in obsm."
    ),
    "library.positions_shape": (
        "positions must have {rows} rows of 2 or 3 numbers, one for each row of the data. Its "
        "shape is {shape}."
    ),
    "library.idle_for_pictures": "{name} doesn't apply to pictures.",
    "library.idle_for_texts": (
        "{name} doesn't apply to texts, and this table's prose is what is mapped. To map its "
        "numbers, pass text=False."
    ),
    "library.idle_for_numbers": (
        "{name} is for texts, and this table's numbers are what is mapped. To map a column of "
        "prose, name it in text."
    ),
    "library.idle_for_file": "{name} doesn't apply to a file that ends in {ending}.",
    "library.metadata_needs_files": (
        "metadata is the path of a file that goes with a table's file. For other data, pass labels."
    ),
    "library.bad_reading": "reading is a JSON object, whose keys are among {names}.",
    "library.other_index": (
        "The labels and the data have different indexes, and one of them only counts the rows. If "
        "the rows are in one order, pass labels.to_numpy(). If not, give both the same index."
    ),
    "library.remedy": "{doubt} To mend it, pass {arguments}.",
    "library.too_early": (
        "At step {step}, the map is so near its start that readers could work out the features. "
        "Run it for at least {least} steps, or save it as a figure."
    ),
    "library.exposed": (
        "Readers could work out {name} from this map, as that feature alone nearly makes it. "
        'Pass prepare="standardize", or name it in columns to publish it knowingly.'
    ),
    "library.reduced": "Distances and scores go by the first {count} principal components.",
    "library.bad_ending": "{file} must end in one of {endings}.",
    "library.no_matplotlib": ("Figures need matplotlib: pip install 'tsnelab[figures]'."),
    "library.no_font": (
        "No installed font has some of this figure's characters ({signs}), so they are drawn as "
        "boxes. Install one that has, such as Noto Sans CJK for Chinese, Japanese and Korean, or "
        "save the map as .html."
    ),
    "library.no_pandas": "to_frame needs pandas: pip install pandas.",
    "library.no_region": "There is no region {name}. The regions are {names}.",
    "library.bad_name": "The new name of {name} must be a text that is not empty.",
    "library.not_drawable": (
        "Only a map of 2 or 3 dimensions can be drawn. Save this one as .csv."
    ),
    "library.sample": "(a random sample of {shown} of the {points} points)",
    "library.layer_rows": (
        "The layer {name} has {found} rows, and the first has {points}. Every layer needs a row "
        "for each point."
    ),
    "library.no_memory": (
        "This needs about {needed} GB more memory, and {free} GB is free. Use a sample of the "
        "rows, fewer columns or neighbours, or a larger machine."
    ),
    "library.progress": "{stage}: {percent}%",
    "library.moving": "Moving the points",
    "prepare.sample": (
        "A lab shows up to {shown} points, so this is a random sample of the {points}."
    ),
}
