"""The English for the models that make vectors of texts and pictures."""

ENGLISH: dict[str, str | tuple[str, str]] = {
    "library.needs_model": (
        "This table is of texts, whose features a model makes. Give it to make_map."
    ),
    "library.no_models_extra": (
        "Sentences and pictures need {module}: pip install 'tsnelab[models]'."
    ),
    "library.no_model_file": (
        "The folder of models lacks {path}. `tsnelab export DIR --with-models` writes such a "
        "folder, as DIR/models."
    ),
    "library.other_model_file": (
        "{path} is not the file that this version was made for: its hash differs. Delete it, and "
        "get it again."
    ),
    "library.model_not_downloaded": (
        "The model {model} could not be downloaded from the Hugging Face Hub: {cause}"
    ),
    "library.hub_busy": "it has had too many requests (429). Wait a few minutes, and try again.",
    "library.hub_lacks_file": (
        "it does not have the file (404). Give a folder of models, or try a newer tsnelab."
    ),
    "library.hub_down": "it has a fault of its own ({status}). Try again later.",
    "library.hub_refused": "it refused the request ({status}).",
    "library.download_broke_off": "the download broke off ({cause}). Try again.",
    "library.too_much_text": (
        "The texts have {count} characters in all, and the limit is {limit}. Use fewer or shorter "
        "texts, or make their vectors first and map those."
    ),
    "library.unreadable_pictures": (
        "Files that are damaged, or of a kind that can't be read, such as HEIC, are left out "
        "({count}): {names}. Convert them to JPEG."
    ),
    "library.large_pictures": (
        "Pictures of over {megapixels} megapixels or {megabytes} MB are left out ({count}): "
        "{names}. Make them smaller."
    ),
    "library.too_few_pictures": "{reasons} That leaves fewer than the {least} that a map needs.",
}
