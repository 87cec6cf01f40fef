"""Turn paragraphed text into train.spacy and dev.spacy, for spaCy's own commands."""

import argparse
from pathlib import Path

from .arguments import not_empty
from .corpus import add_corpus_arguments, add_split_arguments, show_progress


def add_command(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser)
    parser.add_argument(
        "--output", "-o", required=True, type=not_empty, metavar="DIR", help="a folder for the two files"
    )
    add_split_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from ..corpora.files import find_files
    from ..training.convert import write_docbins
    from ..training.splits import read_splits

    show_progress()
    output = Path(options.output)
    for file in find_files([*options.files, *(options.dev or ())], options.source_format):
        if file.resolve() in (output.resolve() / "train.spacy", output.resolve() / "dev.spacy"):
            raise ValueError(f"{file}: the output would overwrite this input; give another folder")
    splits = read_splits(
        options.files, options.dev, format=options.source_format, encoding=options.encoding, seed=options.seed or 0
    )
    write_docbins(splits, output)
