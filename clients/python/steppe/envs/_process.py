"""A `steppe env` process, and the messages that pass over its standard input and output."""

import json
import os
import select
import shlex
import shutil
import signal
import struct
import subprocess
import weakref
from contextlib import suppress
from typing import Any, NoReturn

from ..errors import ProcessError

# Four letters, and the lengths of the JSON and of the bytes that follow.
_HEAD = struct.Struct("<4sII")
_REQUEST, _REPLY = b"STQ1", b"STR1"
_PIPE_BYTES = 65_536
_ADVICE = "Install Steppe so that `steppe` is on the path, or set STEPPE_BIN to it, such as dist/bundle/steppe.js."


def find_command() -> list[str]:
    given = os.environ.get("STEPPE_BIN", "").strip()
    words = [os.path.abspath(given)] if os.path.isfile(given) else shlex.split(given) or ["steppe"]
    if words[0].endswith(".js") and os.path.isfile(words[0]):
        words.insert(0, "node")
    if shutil.which(words[0]) is None:
        source = f", for STEPPE_BIN={given}," if given else ""
        raise ProcessError(f"The command {words[0]!r}{source} was not found or cannot be run. {_ADVICE}")
    return words


def _end(child: "subprocess.Popen[bytes]", owner: int) -> None:
    # A forked copy of this program leaves the process to the one that started it.
    if os.getpid() != owner:
        return
    if child.returncode is None:
        # The whole group, since the command may be a wrapper. The worlds hold nothing that needs saving.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    with child:
        pass


class Process:
    """It ends when it is closed or collected, and by itself when this program dies."""

    def __init__(self, timeout: float) -> None:
        command = [*find_command(), "env"]
        self._name = f"`{shlex.join(command)}`"
        try:
            # In a session of its own, so that Ctrl-C reaches only Python.
            self._child = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, start_new_session=True
            )
        except OSError as error:
            raise ProcessError(f"{self._name} could not be started: {error}. {_ADVICE}") from error
        assert self._child.stdin and self._child.stdout
        self.pid = self._child.pid
        self._end = weakref.finalize(self, _end, self._child, os.getpid())
        self._input, self._output = self._child.stdin.fileno(), self._child.stdout.fileno()
        self._timeout = timeout
        self._failure = "This environment has been closed."
        self._is_waiting = False
        os.set_blocking(self._input, False)
        self._writable, self._readable = select.poll(), select.poll()
        self._writable.register(self._input, select.POLLOUT)
        self._readable.register(self._output, select.POLLIN)

    def send(self, request: bytes, data: bytes = b"") -> None:
        """`request` is JSON."""
        if not self._end.alive:
            raise ProcessError(self._failure)
        if self._is_waiting:
            self._fail(
                "An earlier call was interrupted, so the worlds are in an unknown state. Make a new environment."
            )
        self._is_waiting = True
        unsent = memoryview(_HEAD.pack(_REQUEST, len(request), len(data)) + request + data)
        while unsent:
            try:
                unsent = unsent[os.write(self._input, unsent) :]
            except BlockingIOError:
                self._wait_until(self._writable)
            except BrokenPipeError:
                self._fail_as_ended()

    def receive(self) -> tuple[Any, bytearray]:
        """The reply's answer and its bytes. A refusal raises `ValueError`, and changes nothing."""
        reply = bytearray()
        self._read_into(reply, _HEAD.size)
        letters, json_bytes, data_bytes = _HEAD.unpack_from(reply)
        if letters != _REPLY:
            self._fail(f"{self._name} does not answer as this version of Steppe does. {_ADVICE}")
        start = _HEAD.size + json_bytes
        self._read_into(reply, start + data_bytes)
        self._is_waiting = False
        told = json.loads(reply[_HEAD.size : start]) if json_bytes else {}
        if "error" in told:
            raise ValueError(told["error"])
        return told.get("answer"), reply[start:]

    def close(self) -> None:
        self._end()

    def _read_into(self, reply: bytearray, length: int) -> None:
        while len(reply) < length:
            self._wait_until(self._readable)
            piece = os.read(self._output, _PIPE_BYTES)
            if not piece:
                self._fail_as_ended()
            reply += piece

    def _wait_until(self, ready: "select.poll") -> None:
        if not ready.poll(self._timeout * 1000):
            self._fail(f"{self._name} did not answer within {self._timeout:g} s. If it needs longer, raise `timeout`.")

    def _fail_as_ended(self) -> NoReturn:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(1)
        self.close()
        status = self._child.returncode
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        self._fail(f"The steppe process, {self._name}, {how}. Anything that it said is on standard error.")

    def _fail(self, reason: str) -> NoReturn:
        self._failure = reason
        self.close()
        raise ProcessError(reason)
