"""Runs a solution in a new fork of this interpreter for each case. mod.rs has the protocol.

Its arguments are the solution's path and the memory limit in megabytes.
"""

import atexit
import fcntl
import gc
import io
import os
import sys
import types

# These change nothing by being imported early, and some take longer to import than Python to start.
SLOW_IMPORTS = "collections copy dataclasses enum functools json numpy pathlib random re typing"
PATH, MOST_BYTES = sys.argv[1], int(sys.argv[2]) << 20
FOLDER = os.path.dirname(os.path.realpath(PATH))


def import_early(source: bytes) -> None:
    words = source.replace(b",", b" ").split()
    for name in SLOW_IMPORTS.split():
        own = os.path.join(FOLDER, name)
        if name.encode() in words and not (os.path.exists(own) or os.path.exists(own + ".py")):
            try:
                __import__(name)
            except ImportError:
                pass


def serve() -> "list[bytes]":
    """It returns only in a fork, with the names of that case's streams."""
    os.write(1, b"ready\n")
    while True:
        names = os.read(0, 4096).split()
        if not names:
            os._exit(0)
        fork = os.fork()
        if fork == 0:
            return names
        _, status, usage = os.wait4(fork, 0)
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        is_plain = os.WIFEXITED(status) and peak < MOST_BYTES // 2
        os.write(1, b"%d\n" % os.WEXITSTATUS(status) if is_plain else b"unsure\n")


def take_streams(names: "list[bytes]") -> None:
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        opened = os.open(names[number], os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY)
        os.dup2(opened, number)
        os.close(opened)
        # The old object remembers that it was a pipe.
        old = getattr(sys, name)
        mode = "w" if number else "r"
        new = open(number, mode, -1, old.encoding, old.errors, newline="\n", closefd=False)
        new.reconfigure(line_buffering=number == 2)  # type: ignore[attr-defined]
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)


def run(code: types.CodeType, names: "dict[str, object]") -> int:
    """Returns the exit status."""
    try:
        exec(code, names)
    except SystemExit as leaving:
        if leaving.code is None or isinstance(leaving.code, int):
            return (leaving.code or 0) & 0xFF
        print(leaving.code, file=sys.stderr)
        return 1
    except Exception as error:
        calls = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(calls), calls)
        return 1
    return 0


def writable_files() -> int:
    count = 0
    for name in os.listdir("/dev/fd"):
        try:
            count += fcntl.fcntl(int(name), fcntl.F_GETFL) & os.O_ACCMODE != os.O_RDONLY
        except OSError:
            pass
    return count


def finish(status: int) -> None:
    """Does what Python does at its end, but for taking every module apart, which is slow."""
    streams = [sys.stdout, sys.stderr, sys.__stdout__]
    # Whether a file that was never closed gets written out depends on just how that is done.
    # A trial proves nothing, and so may take it that it does.
    if writable_files() > WRITABLE_AT_THE_START:
        if "GRIDSYM_TRIAL" not in os.environ:
            sys.exit(status)
        streams += [it for it in gc.get_objects() if type(it) is io.TextIOWrapper]
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in streams:
        if stream and not getattr(stream, "closed", False):
            stream.flush()
    os._exit(status)


with open(PATH, "rb") as file:
    SOURCE = file.read()
CODE = compile(SOURCE, PATH, "exec")
import_early(SOURCE)
sys.argv, sys.path[0] = [PATH], FOLDER
# A fork then need not copy the pages of all these objects, only to look at them.
gc.freeze()
take_streams(serve())

server, solution = sys.modules["__main__"], types.ModuleType("__main__")
solution.__file__ = PATH
vars(solution)["__builtins__"] = sys.modules["builtins"]
sys.modules["__main__"] = solution
WRITABLE_AT_THE_START = writable_files()
finish(run(CODE, vars(solution)))
