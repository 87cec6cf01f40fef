"""The `paraseg` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from . import split


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"paraseg: {message}\n")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="paraseg", description="Divide Japanese text into paragraphs and topics.")
    parser.add_argument("--version", action="version", version=version("spacy-paraseg"))
    commands = parser.add_subparsers(title="commands", dest="command", required=True)
    split.add_command(commands.add_parser("split", help="divide files or standard input", description=split.__doc__))
    options = parser.parse_args(arguments)
    try:
        options.run(options)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (OSError, ValueError, ImportError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
        print("paraseg:", " ".join(cause.splitlines()), file=sys.stderr)
        return 1
    return 0
