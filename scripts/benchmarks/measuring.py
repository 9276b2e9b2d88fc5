"""Timing, and printing a figure beside its target."""

import importlib
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path


def run_benchmark(name: str, data: Path) -> None:
    importlib.import_module(f"scripts.benchmarks.{name}").main(data)


def show(measure: str, figure: float, unit: str = "", *, most: float | None = None, least: float | None = None) -> None:
    target = ""
    if most is not None:
        target = f"target at most {most:g}: {'met' if figure <= most else 'MISSED'}"
    if least is not None:
        target = f"target at least {least:g}: {'met' if figure >= least else 'MISSED'}"
    print(f"{measure:<66} {figure:>9.4g} {unit:<6} {target}", flush=True)


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median of so many runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def peak_megabytes(process: int | str = "self") -> float:
    """The most that it has held since it started."""
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[0]) * 1024 / 1e6


def show_growth(usual: tuple[float, float], large: tuple[float, float]) -> None:
    """From the seconds and the megabytes of a usual input, and of one ten times its size."""
    show("  ten times the input: time", large[0] / usual[0], "times", most=15)
    show("  and memory", large[1] / usual[1], "times", most=10)


def run_precis(*arguments: str | Path) -> tuple[float, float]:
    """The seconds and the peak megabytes of one command. A child's peak is never less than this process's size."""
    start = time.perf_counter()
    precis = Path(sys.executable).with_name("precis")
    with subprocess.Popen([precis, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as command:
        said = command.stderr.read().decode()
        _, status, usage = os.wait4(command.pid, 0)
        command.returncode = os.waitstatus_to_exitcode(status)
    if command.returncode:
        raise RuntimeError(f"{command.args} exited with {command.returncode}: {said}")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6
