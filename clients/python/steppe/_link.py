"""A websocket that is read on a thread of its own, and that is opened again when it is lost."""

import json
import random
import threading
import time
from contextlib import suppress
from typing import Any, Protocol
from urllib.parse import parse_qs, urlsplit, urlunsplit

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from .errors import ServerError
from .frames import Frame, FrameDecoder, Overview

Message = dict[str, Any]

# The server has said no, and would again.
_FINAL_CLOSES = (1008, 1009)
_FIRST_WAIT, _LONGEST_WAIT = 0.1, 5.0
_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}


def parse_link(link: str) -> tuple[str, str | None]:
    """Returns the address of the websocket, and the link's token if it has one."""
    parts = urlsplit(link.strip())
    if parts.scheme not in _SCHEMES or not parts.hostname:
        raise ValueError("Give a link or an address that begins with http:// or https://.")
    path = parts.path.rstrip("/").removesuffix("/ws") + "/ws"
    tokens = parse_qs(parts.fragment.replace("+", "%2B")).get("token")
    return urlunsplit((_SCHEMES[parts.scheme], parts.netloc, path, "", "")), tokens[0] if tokens else None


def encode(message: Message) -> str:
    """Leaves out what is None, and takes numpy's numbers and arrays for plain ones."""

    def plain(value: Any) -> Any:
        if not hasattr(value, "tolist"):
            raise ValueError(f"{value!r} cannot be sent: give numbers, text, or lists of those.")
        return value.tolist()

    return json.dumps(
        {key: value for key, value in message.items() if value is not None}, default=plain, allow_nan=False
    )


class Listener(Protocol):
    """Its methods are called on the link's thread."""

    def greeting(self) -> Message: ...
    def on_message(self, message: Message | Frame | Overview) -> None: ...
    def on_loss(self) -> bool:
        """Returns whether to try again."""

    def on_end(self, error: ServerError) -> None: ...


class Link:
    def __init__(self, url: str, listener: Listener, timeout: float, patience: float) -> None:
        self._url = url
        self._listener = listener
        self._timeout = timeout
        self._patience = patience
        self._socket: ClientConnection | None = None
        self._lost_at: float | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="steppe", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def send(self, text: str) -> None:
        """A failure shows on the reading thread."""
        if socket := self._socket:
            with suppress(ConnectionClosed):
                socket.send(text)

    def note_recovered(self) -> None:
        self._lost_at = None

    def stop(self) -> None:
        """For the listener: no more is read."""
        self._closing.set()

    def close(self) -> None:
        self.stop()
        if socket := self._socket:
            socket.close()
        self._thread.join(self._timeout)

    def _run(self) -> None:
        cause = "The connection was closed."
        try:
            while True:
                cause, is_final = self._read_until_closed()
                if is_final or not self._listener.on_loss() or not self._wait_to_retry():
                    break
        except Exception as error:
            cause = f"What the server sent could not be read: {error!r}"
        finally:
            self._listener.on_end(ServerError("closed", cause))

    def _wait_to_retry(self) -> bool:
        self._lost_at = self._lost_at or time.monotonic()
        away = time.monotonic() - self._lost_at
        # At random, so that the clients of a server that restarts do not all come back at once.
        wait = min(_FIRST_WAIT + away, _LONGEST_WAIT) * random.SystemRandom().uniform(0.5, 1)
        return away < self._patience and not self._closing.wait(wait)

    def _read_until_closed(self) -> tuple[str, bool]:
        """Returns why it closed, and whether that is final."""
        decoder = FrameDecoder()
        try:
            with connect(self._url, max_size=None, compression=None, open_timeout=self._timeout) as socket:
                self._socket = socket
                socket.send(encode(self._listener.greeting()))
                while not self._closing.is_set():
                    data = socket.recv()
                    self._listener.on_message(json.loads(data) if isinstance(data, str) else decoder.decode(data))
        except ConnectionClosed as error:
            if not self._closing.is_set():
                return f"The connection was lost: {error}.", bool(error.rcvd and error.rcvd.code in _FINAL_CLOSES)
        except (OSError, WebSocketException) as error:
            return f"No Steppe server answers at {self._url}: {error}.", False
        return "The client has been closed.", True
