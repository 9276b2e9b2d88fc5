"""How a proof speaks. It stops at the first claim that does not hold."""

import os
import sys


def claim(what: str, holds: object, evidence: object = "") -> None:
    print(f"{'ok    ' if holds else 'FAILED'} {what}", flush=True)
    if not holds:
        sys.exit(str(evidence) or 1)


def isolate(*namespaces: str) -> None:
    """Start this proof again in namespaces of its own, so that what it mounts and serves goes when it ends."""
    if os.geteuid():
        sys.exit("This proof makes namespaces, so it needs root.")
    if not os.environ.get("PROOF_IS_ISOLATED"):
        os.execvpe(
            "unshare",
            ["unshare", *namespaces, sys.executable, *sys.orig_argv[1:]],
            os.environ | {"PROOF_IS_ISOLATED": "1"},
        )
