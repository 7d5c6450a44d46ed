"""What the player types: a key at a time from a terminal, or a line at a time from a pipe."""

import io
import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_ENDS = ("\x03", "\x04", "\x1a")  # Ctrl-C, Ctrl-D and Ctrl-Z
# An arrow key sends several characters, and its last is a letter that must not be taken for an action.
_KEY = re.compile(r"\x1b(?:\[[0-9;]*.|O?.)?|.", re.DOTALL)


@contextmanager
def typed() -> Iterator[Iterator[str]]:
    """The keys or lines, up to the end of input. A terminal is left as it was found."""
    if not sys.stdin.isatty():
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        yield map(str.strip, sys.stdin)
    elif sys.platform == "win32":
        import msvcrt

        def pressed() -> Iterator[str]:
            while (key := msvcrt.getwch()) not in _ENDS:
                yield key + msvcrt.getwch() if key in "\x00\xe0" else key  # a special key comes in two parts

        yield pressed()
    else:
        import termios
        import tty

        def pressed() -> Iterator[str]:
            with suppress(OSError):  # as when the terminal has gone
                while chunk := os.read(sys.stdin.fileno(), 4096):
                    for key in _KEY.findall(chunk.decode(errors="replace")):
                        if key in _ENDS:
                            return
                        yield key

        # The mode is set once, so that a key pressed early is neither echoed nor lost.
        before = termios.tcgetattr(sys.stdin)
        # A closed window then ends the input, and a plain kill is as Ctrl-C, so the session is still saved.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            yield pressed()
        finally:
            with suppress(termios.error):  # the terminal may have gone
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)
