"""The `paraseg` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from . import convert, evaluate, explain, split, train


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"paraseg: {message}\n")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return the exit status."""
    # With standard error closed, `print` would send messages to standard output.
    sys.stderr = sys.stderr or io.StringIO()
    parser = _Parser(prog="paraseg", description="Divide Japanese text into paragraphs and topics.")
    parser.add_argument("--version", action="version", version=version("spacy-paraseg"))
    commands = parser.add_subparsers(title="commands", dest="command", required=True)
    add, arguments = commands.add_parser, sys.argv[1:] if arguments is None else arguments
    split.add_command(add("split", help="divide files or standard input", description=split.__doc__))
    train.add_command(add("train", help="train a model on your own text", description=train.__doc__), arguments)
    evaluate.add_command(add("evaluate", help="score and compare models", description=evaluate.__doc__))
    explain.add_command(add("explain", help="say why a model breaks where it does", description=explain.__doc__))
    convert.add_command(add("convert", help="make DocBin files for spaCy's commands", description=convert.__doc__))
    options = parser.parse_args(arguments)
    try:
        status = options.run(options) or 0
        if sys.stdout:
            sys.stdout.flush()
    except BrokenPipeError:
        # The pipe's reader has closed it, as `head` does. Python would raise again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (OSError, ValueError, ImportError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
        # spaCy appends the whole config to an error about it.
        cause = cause.partition("\n{'")[0].expandtabs(1)
        print("paraseg:", " ".join(filter(None, map(str.strip, cause.splitlines()))), file=sys.stderr)
        return 1
    return status
