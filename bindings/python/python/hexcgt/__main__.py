"""`python -m hexcgt check`, for a batch on a cluster, and `python -m hexcgt verify`."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path

from . import InputError, InvalidCertificate, check, limits, verify
from ._batch import lines


def verify_file(path: str) -> int:
    try:
        statements = verify(Path(path).read_text(encoding="utf-8"))
    except (InvalidCertificate, ValueError, OSError) as error:
        print(f"error: {path}: {error}", file=sys.stderr)
        return 1 if isinstance(error, InvalidCertificate) else 2
    print(*statements, f"{path}: valid", sep="\n\n")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m hexcgt")
    about = "Check claims, and print what `hexcgt check --json` prints."
    commands = parser.add_subparsers(required=True, dest="command")
    command = commands.add_parser("check", help=about, description=about)
    about = "Check certificates, as `hexcgt-verify` does."
    commands.add_parser("verify", help=about, description=about).add_argument(
        "files", nargs="+", metavar="FILE"
    )
    option = command.add_argument
    option("paths", nargs="+", metavar="PATH", help="a script, or a folder of them")
    option("--scheduler", metavar="ADDRESS", help="the Dask scheduler whose workers check the claims")
    either = command.add_mutually_exclusive_group().add_argument
    either("--resume", metavar="REPORT", help="skip the unchanged claims that this report has decided")
    either("--report", metavar="FILE", help="resume from this file if it exists, and add each verdict to it")
    option("--certify", metavar="FOLDER", help="write each claim's certificate to this folder")
    option("--only", metavar="TEXT", help="check only the claims whose names contain this")
    option("--timeout", metavar="SECONDS", type=float, help="the time for each statement")
    option("--work", metavar="N", type=int, help="the work for each statement, the same on every machine")
    option("--memory", metavar="SIZE", help="the memory for each task, such as 4G")
    option("--threads", metavar="N", type=int, help="the threads for each task")
    option("--store", metavar="FILE", help="keep the work of long proofs in this file, and go on from it")
    option("--database", metavar="FILE", help="look for 3-terminal values in this file")
    option("--plain", action="store_true", help="work from the definitions")
    given = parser.parse_args()
    if given.command == "verify":
        return max(map(verify_file, given.files))

    with ExitStack() as stack:
        stack.enter_context(
            limits(
                timeout=given.timeout,
                work=given.work,
                memory=given.memory,
                threads=given.threads,
                plain=given.plain,
                store=given.store,
                database=given.database,
            )
        )
        client = None
        if given.scheduler:
            try:
                from distributed import Client
            except ImportError:
                raise InputError("Dask is not installed\nhelp: install the extra `hexcgt[dask]`") from None
            client = stack.enter_context(Client(given.scheduler))
        report = check(
            given.paths,
            client,
            resume=given.resume,
            report=given.report,
            only=given.only,
            certify=given.certify,
        )
    sys.stdout.buffer.write(lines(report.claims).encode())
    for remark in [f"undecided: {what}" for what in report.undecided] + [
        f"error: {e}" for e in report.errors
    ]:
        print(remark, file=sys.stderr)
    return report.status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (ValueError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
