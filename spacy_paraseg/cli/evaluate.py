"""Score models on paragraphed text: its breaks are removed, and each model must find them again."""

import argparse
import json
from pathlib import Path

from ..formats.files import STANDARD, is_standard_output, standard_output, write_whole
from ..formats.manifest import Manifests
from ..settings import METHODS
from .arguments import not_empty
from .corpus import add_corpus_arguments, show_progress


def add_command(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser)
    add = parser.add_argument
    add(
        "--model",
        action="append",
        metavar="M",
        help="maxent (default), svm, bert, hmm, or a trained pipeline; give it again to compare another with the first",
    )
    add(
        "--topics",
        action="store_true",
        help="score topics against the headings; the default if all models are for topics",
    )
    add("--method", choices=METHODS, metavar="NAME", help="how hmm finds topics, as for split")
    add("--to", choices=("table", "json"), help="table, unless the output file ends in .json")
    add("--json", dest="to", action="store_const", const="json", help="short for --to json")
    add("--output", "-o", type=not_empty, metavar="PATH", help="a file to write in place of standard output")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    names = options.model or ["hmm" if options.topics or options.method else "maxent"]
    if len(set(names)) < len(names):
        raise ValueError("the same model is given twice")
    if options.method and "hmm" not in names:
        raise ValueError("--method is for the model hmm")

    from ..corpora.files import find_files, read_documents
    from ..evaluation.report import evaluate
    from ..evaluation.table import write_table
    from ..splitter import Splitter

    show_progress()
    files, output = find_files(options.files, options.source_format), Path(options.output or STANDARD)
    if not is_standard_output(output) and output.exists() and any(map(output.samefile, files)):
        raise ValueError(f"{output}: the scores would overwrite this input")
    documents = list(read_documents(files, options.source_format, options.encoding))
    models = {name: Splitter(name, method=options.method if name == "hmm" else None) for name in names}
    unit = "topics" if options.topics or all(model.unit == "topics" for model in models.values()) else "paragraphs"
    report = evaluate(documents, models, unit)
    as_json = (options.to or output.suffix.lower().lstrip(".")) == "json"
    text = json.dumps(report, ensure_ascii=False, indent=2) + "\n" if as_json else write_table(report)
    data = text.encode(errors="replace")
    if is_standard_output(output):
        standard_output().write(data)
    elif any(output.resolve().is_relative_to(Path(name).resolve()) for name in options.files):
        # The next search of that folder must not take the scores for a text.
        Manifests().write(output, [data], output.parent, output.parent)
    else:
        write_whole(output, [data])
