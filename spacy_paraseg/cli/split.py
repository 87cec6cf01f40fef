"""Divide Japanese text into paragraphs and topics, from files, folders or standard input."""

import argparse
import os
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from ..batch.cluster import run_on_cluster
from ..batch.inputs import INPUT_FORMATS, Input, find_inputs
from ..batch.job import Job
from ..batch.outputs import Outputs
from ..batch.records import Record, read_records
from ..batch.targets import OUTPUT_FORMATS, find_targets, format_to_write
from ..batch.workers import Results, run_here, run_in_processes
from ..formats.files import STANDARD, is_standard_output
from ..settings import MODELS
from .arguments import encoding, not_empty
from .settings import add_model_arguments, given_settings

# A short run shows no bar.
_QUIET_SECONDS = 0.5


def add_command(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files", nargs="*", type=Path, metavar="FILE", help="files, folders or patterns; none, or -, for standard input"
    )
    add_model_arguments(parser)
    add("--from", dest="source_format", choices=INPUT_FORMATS, help="input format; by default from the extension")
    add("--to", choices=OUTPUT_FORMATS, help="output format; text, unless the output ends in .md, .jsonl or .html")
    add("--style", choices=("blank", "indent"), help="blank lines or 字下げ; by default the input's habit")
    add("--output", "-o", type=not_empty, metavar="PATH", help="a file, or a folder that mirrors the inputs")
    add("--skip-done", action="store_true", help="leave out each input whose output is there and is newer")
    add("--overwrite", action="store_true", help="replace files in the output folder that paraseg did not write")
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
    output = None if is_standard_output(Path(options.output or STANDARD)) else Path(options.output)
    if options.skip_done and not output:
        raise ValueError("--skip-done needs --output")
    to = options.to or format_to_write(output or STANDARD)
    inputs = find_inputs(options.files, options.source_format, output, _warn)
    targets = {}
    if output:
        targets = find_targets(inputs, options.output, to, skip_done=options.skip_done, overwrite=options.overwrite)
        inputs = list(targets)
    records = (
        record
        for source in inputs
        for record in read_records(source, options.encoding, source in targets and targets[source].is_in_place)
    )

    outputs = Outputs(to, _warn)
    with closing(_start_job(options, records, to)) as results:
        if sys.stderr.isatty() and (output or not os.isatty(1)):
            results = _with_bar(results, inputs)
        if output:
            outputs.write_files(results, targets)
        else:
            outputs.write_standard_output(results)
    if outputs.failed and outputs.failed + outputs.written > 1:
        _warn(f"{outputs.failed:,} of {outputs.failed + outputs.written:,} documents failed")
    return int(outputs.failed > 0)


def _start_job(options: argparse.Namespace, records: Iterable[Record], to: str) -> Results:
    arguments = given_settings(options) | {name: getattr(options, name) for name in ("model", "topics", "method")}
    if options.scheduler:
        # A worker has another working folder.
        for name in arguments.keys() & {"model", "tokenizer"}:
            if arguments[name] not in MODELS and Path(arguments[name]).exists():
                arguments[name] = str(Path(arguments[name]).resolve())
    job = Job(arguments, to, options.style, options.encoding)
    if options.scheduler:
        return run_on_cluster(job, records, options.scheduler, _warn)
    count = options.jobs or os.process_cpu_count() or 1
    return run_in_processes(job, records, count) if count > 1 else run_here(job, records)


def _with_bar(results: Results, inputs: list[Input]) -> Results:
    from tqdm import tqdm

    is_size_known = all(source.path != STANDARD and source.path.is_file() for source in inputs)
    total = sum(source.path.stat().st_size for source in inputs) if is_size_known else None
    units = {"unit": "B", "unit_scale": True} if is_size_known else {"unit": " documents"}
    with tqdm(total=total, delay=_QUIET_SECONDS, leave=False, file=sys.stderr, **units) as bar:
        for record, outcome in results:
            bar.update(record.bytes_read if is_size_known else record.content is not None)
            yield record, outcome


def _warn(message: str) -> None:
    """Print one line on standard error, above any progress bar."""
    from tqdm import tqdm

    tqdm.write(f"paraseg: {' '.join(message.splitlines())}", sys.stderr)
