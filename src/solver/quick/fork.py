"""Runs a Python script once for each line of input, each time in a fork of this interpreter.

After each run it prints a mark and the exit status. It imports as little as it can, so that the
script finds no module loaded that it didn't ask for.
"""

import sys

# `python3 -c` looks for modules in the current folder, which has the script's own.
if sys.path[0] == "":
    del sys.path[0]

import _ast
import atexit
import gc
import os

SCRIPT = sys.argv[1]
FOLDER = os.path.dirname(SCRIPT)


def import_standard_modules(source: bytes) -> None:
    """Those that the script imports at its top level. Its own may keep state, so they wait."""
    tree = compile(source, SCRIPT, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, _ast.Module)
    names = []
    for statement in tree.body:
        if isinstance(statement, _ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, _ast.ImportFrom) and statement.module:
            names.append(statement.module)
    own = {name.partition(".")[0] for name in os.listdir(FOLDER)}
    for name in names:
        package = name.partition(".")[0]
        if package in getattr(sys, "stdlib_module_names", ()) and package not in own:
            __import__(name)


def finish(variables: "dict[str, object]") -> None:
    """What Python does as it exits, without the slow freeing of everything."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    # This flushes any file that the script left open.
    variables.clear()
    for stream in (sys.stdout, sys.__stdout__):
        if stream and not stream.closed:
            stream.flush()


def main() -> None:
    with open(SCRIPT, "rb") as file:
        source = file.read()
    code = compile(source, SCRIPT, "exec", dont_inherit=True)
    import_standard_modules(source)
    with open(0, "rb", closefd=False) as file:
        lines = file.readlines()

    script = type(sys)("__main__")
    script.__file__ = SCRIPT
    vars(script)["__builtins__"] = sys.modules["builtins"]
    sys.modules["__main__"] = script
    sys.argv = [SCRIPT]
    sys.path.insert(0, FOLDER)
    # Otherwise a collection in a fork would copy every page.
    gc.freeze()

    for line in lines:
        reader, writer = os.pipe()
        child = os.fork()
        if child == 0:
            status = 1
            try:
                os.dup2(reader, 0)
                os.close(reader)
                os.close(writer)
                try:
                    exec(code, vars(script))
                except SystemExit as stop:
                    if stop.code is not None and stop.code != 0:
                        raise
                finish(vars(script))
                status = 0
            finally:
                # holmgang asks again in a fresh process to learn why it failed.
                os._exit(status)
        os.close(reader)
        try:
            while line:
                line = line[os.write(writer, line) :]
        except BrokenPipeError:
            pass  # A script needn't read its input.
        os.close(writer)
        os.write(1, b"\0holmgang %d\n" % os.waitpid(child, 0)[1])


main()
