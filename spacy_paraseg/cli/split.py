"""Divide Japanese text into paragraphs and topics, from files, folders or standard input."""

import argparse
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..batch.inputs import INPUT_FORMATS, STDIN, Input, find_inputs, is_standard_output
from ..batch.targets import SUFFIXES, find_targets, format_to_write, mark_if_inside, not_done
from ..settings import MODELS
from .arguments import encoding, not_empty
from .settings import add_model_arguments, given_settings

if TYPE_CHECKING:
    from ..batch.workers import Results

# A short run shows no bar.
_QUIET_SECONDS = 0.5


def add_command(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files", nargs="*", type=Path, metavar="FILE", help="files, folders or patterns; none, or -, for standard input"
    )
    add_model_arguments(parser)
    add("--from", dest="source_format", choices=INPUT_FORMATS, help="input format; by default from the extension")
    add("--to", choices=list(SUFFIXES), help="output format; text, unless the output file ends in .md, .jsonl or .html")
    add("--style", choices=("blank", "indent"), help="blank lines or 字下げ; by default the input's habit")
    add("--output", "-o", type=not_empty, metavar="PATH", help="a file, or a folder that mirrors the inputs")
    add("--skip-done", action="store_true", help="leave out each input whose output is there and is newer")
    add("--encoding", type=encoding, metavar="NAME", help="the input's encoding; output is always UTF-8")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--jobs", "-j", type=int, default=1, metavar="N", help="processes to use; 0 for one on each core")
    where("--scheduler", type=not_empty, metavar="ADDRESS", help="run on the Dask cluster that has this scheduler")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    given_settings(options)
    if options.jobs < 0:
        raise ValueError(f"--jobs must be 0 or more, not {options.jobs}")
    # Replacing /dev/stdout would lose what a file that it appends to already holds.
    output = None if is_standard_output(options.output or "-") else options.output
    to = options.to or format_to_write(output or "")
    inputs = find_inputs(options.files, options.source_format, output and Path(output), _tell)
    targets = find_targets(inputs, output, to) if output else None
    if options.skip_done:
        if targets is None:
            raise ValueError("--skip-done needs --output")
        inputs = not_done(targets)
    if targets:
        mark_if_inside(targets, output or "")

    # Imported late, so that help and mistakes don't wait for spaCy.
    with _lasting_objects():
        from ..batch.outputs import Outputs

    outputs = Outputs(to, _tell, is_live=sys.stdout.isatty() or any(source.path == STDIN for source in inputs))
    with closing(_results(options, inputs, to)) as results:
        shows_bar = sys.stderr.isatty() and bool(output or not sys.stdout.isatty())
        outputs.write(_with_bar(results, inputs) if shows_bar else results, targets)
    if outputs.failed and outputs.failed + outputs.written > 1:
        _tell(f"{outputs.failed:,} of {outputs.failed + outputs.written:,} documents failed")
    return int(outputs.failed > 0)


@contextmanager
def _lasting_objects() -> Iterator[None]:
    """What is imported is never garbage. Searching it, now and again at exit, takes a tenth of a short run."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


def _results(options: argparse.Namespace, inputs: list[Input], to: str) -> Results:
    from ..batch import workers
    from ..batch.job import Job
    from ..batch.records import read_records

    arguments = given_settings(options) | {name: getattr(options, name) for name in ("model", "topics", "method")}
    records = (record for source in inputs for record in read_records(source, options.encoding))
    if options.scheduler:
        # A worker has another working folder.
        paths = {name: Path(arguments[name]) for name in ("model", "tokenizer") if name in arguments}
        arguments |= {
            name: str(path.resolve()) for name, path in paths.items() if path.exists() and str(path) not in MODELS
        }
    job = Job(arguments, to, options.style, options.encoding)
    if options.scheduler:
        return workers.run_on_cluster(job, records, options.scheduler, _tell)
    count = options.jobs or os.cpu_count() or 1
    return workers.run_in_processes(job, records, count) if count > 1 else workers.run_here(job, records)


def _with_bar(results: Results, inputs: list[Input]) -> Results:
    from tqdm import tqdm

    sizes = [
        source.path.stat().st_size if source.path != STDIN and source.path.is_file() else None for source in inputs
    ]
    total = None if None in sizes else sum(filter(None, sizes))
    with tqdm(total=total, unit="B", unit_scale=True, delay=_QUIET_SECONDS, leave=False, file=sys.stderr) as bar:
        for result in results:
            bar.update(result[0].size)
            yield result


def _tell(message: str) -> None:
    """On a line of its own, above any bar."""
    from tqdm import tqdm

    tqdm.write(f"paraseg: {' '.join(message.splitlines())}", sys.stderr)
