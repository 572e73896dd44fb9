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
}
