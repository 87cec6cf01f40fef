"""Turn paragraphed text into train.spacy and dev.spacy, for spaCy's own commands."""

import argparse
from pathlib import Path

from ..formats.folders import common_folder
from ..formats.manifest import Manifests
from .arguments import not_empty
from .corpus import add_corpus_arguments, add_split_arguments, show_progress


def add_command(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser)
    parser.add_argument(
        "--output", "-o", required=True, type=not_empty, metavar="DIR", help="a folder for the two files"
    )
    parser.add_argument(
        "--overwrite", action="store_true", help="replace the two files even if paraseg did not write them"
    )
    add_split_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from ..corpora.files import find_files
    from ..training.convert import FILE_NAMES, write_docbins
    from ..training.splits import read_splits

    show_progress()
    output = Path(options.output)
    files = find_files([*options.files, *(options.dev or ())], options.source_format)
    for target in (output / name for name in FILE_NAMES):
        if target.exists() and any(map(target.samefile, files)):
            raise ValueError(f"{target}: the output would overwrite this input; give another folder")
        if not options.overwrite:
            Manifests().check_replaceable(target)
    splits = read_splits(
        options.files, options.dev, format=options.source_format, encoding=options.encoding, seed=options.seed or 0
    )
    write_docbins(splits, output, common_folder({file.parent for file in files}))
