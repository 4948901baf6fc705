"""A connection to a served world. docs/protocol.md describes the messages, which are plain dicts here."""

import json
import secrets
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Self

from ._link import Message, encode, parse_link
from ._session import Session, Stepped
from .errors import SteppeError
from .frames import Frame, Overview

__all__ = ["Client", "Stepped", "connect"]

Address = int | str
Rect = Sequence[float]


def _view_of(rect: Rect | None, detail: str | None) -> Message:
    # Nothing answers a good view, so a bad one is caught here.
    if rect is not None and not (len(rect) == 4 and rect[0] <= rect[2] and rect[1] <= rect[3]):
        raise ValueError("A view is [x0, z0, x1, z1] in feet, with x0 <= x1 and z0 <= z1.")
    if detail not in (None, "creatures", "density"):
        raise ValueError("A view's detail is 'creatures' or 'density'.")
    return dict(json.loads(encode({"rect": rect, "detail": detail})))


class Client:
    """Made by `connect`. A thread of its own keeps it up to date."""

    def __init__(self, session: Session, timeout: float) -> None:
        self._session = session
        self._timeout = timeout

    @property
    def welcome(self) -> Message:
        return self._session.welcome

    @property
    def band(self) -> Message:
        """The latest `band` message. Empty for a connection that commands none."""
        return self._session.band

    @property
    def frame(self) -> Frame:
        """The latest. An overview leaves it as it was."""
        if self._session.frame is None:
            raise SteppeError("Only an overview has come. Choose a smaller view, or read `overview`.")
        return self._session.frame

    @property
    def overview(self) -> Overview | None:
        """None while frames are coming."""
        return self._session.overview

    @property
    def tick(self) -> int:
        return self._session.tick

    @property
    def seq(self) -> int:
        """What to give as `since` to a later `connect`."""
        return self._session.seq

    @property
    def lost(self) -> bool:
        """True once the server could not replay all the receipts and events that were missed."""
        return self._session.lost

    def order(
        self,
        do: str,
        *,
        to: Sequence[Address] | None = None,
        at: Sequence[float | str] | None = None,
        target: Address | None = None,
        activity: str | None = None,
        on_signal: bool | None = None,
        id: str | None = None,
        **more: object,
    ) -> Future[Message]:
        """Returns at once, with a future of the first receipt. In lockstep, that comes only with the next step.

        `more` are the order's other fields, such as `sign`, by their names in the protocol.
        """
        fields: Message = {"to": to, "at": at, "target": target, "activity": activity, "onSignal": on_signal}
        with self._session.changed:
            return self._session.ask({"type": "order", "id": id or secrets.token_urlsafe(9), "do": do, **fields | more})

    def step(self, ticks: int = 1, timeout: float | None = None) -> Stepped:
        """In lockstep: waits until the world has run so many ticks, which takes until every band has asked."""
        with self._session.changed:
            answer: Future[Stepped] = self._session.ask({"type": "step", "ticks": ticks})
        return answer.result(timeout)

    def next_frame(self) -> Frame:
        """Outside lockstep: waits for a frame that is newer than `frame` is now."""
        session = self._session
        with session.changed:
            last = session.frame
            session.wait_for(lambda: session.frame is not last, self._timeout)
            return self.frame

    def view(self, rect: Rect | None = None, detail: str | None = None) -> None:
        """Chooses what later frames show. Without a rect: all that this connection may see."""
        with self._session.changed:
            self._session.set_view(_view_of(rect, detail))

    def take_receipts(self) -> list[Message]:
        """Those that have come since the last call, first and later ones alike."""
        return self._take(self._session.receipts)

    def take_events(self) -> list[Message]:
        return self._take(self._session.events)

    def code_of(self, table: str, name: str) -> int:
        """What stands for a name in a frame. The tables are `species`, `bands`, `roles`, `actions` and `sneaks`."""
        names = [entry["name"] if table == "species" else entry for entry in self.welcome[table]]
        if name not in names:
            raise ValueError(f"{name!r} is not among the world's {table}: {', '.join(names)}.")
        return names.index(name)

    def close(self) -> None:
        self._session.link.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _take(self, kept: deque[Message]) -> list[Message]:
        with self._session.changed:
            return [kept.popleft() for _ in range(len(kept))]


def connect(
    link: str,
    *,
    token: str | None = None,
    band: str | None = None,
    see_all: bool | None = None,
    view: Rect | None = None,
    details: bool = True,
    since: int | None = None,
    reconnect: float = 60,
    timeout: float = 30,
) -> Client:
    """Connects to a link, or to an address with a `token`. Returns once it has its first frame and its band.

    A lost connection is tried again for `reconnect` seconds, and no order or step happens twice.
    """
    url, linked_token = parse_link(link)
    hello = {"token": token or linked_token, "band": band, "seeAll": see_all, "details": details, "since": since}
    session = Session(url, {**hello, "view": None if view is None else _view_of(view, None)}, timeout, reconnect)
    session.link.start()
    try:
        with session.changed:
            session.wait_for(lambda: session.is_ready, timeout)
    except BaseException:
        session.link.close()
        raise
    return Client(session, timeout)
