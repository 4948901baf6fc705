"""What a client knows and waits for, kept up to date from the messages of one connection after another."""

import json
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from ._link import Link, Message, encode
from .errors import ServerError
from .frames import Frame, Overview

_PROTOCOL = 1
# The oldest are dropped, for a bot that never takes them.
_MOST_KEPT = 10_000


@dataclass(frozen=True)
class Stepped:
    """The end of a step. Without a goal, it has no reward and never ends an episode."""

    tick: int
    reward: float = 0.0
    terminated: bool = False
    truncated: bool = False
    without: tuple[str, ...] = ()
    """The bands that the step timed out on."""


@dataclass(eq=False)
class _Question:
    message: Message
    answer: Future[Any] = field(default_factory=Future)


class Session:
    """Hold `changed` to read more than one attribute at a time, or to call any method but the link's four."""

    def __init__(self, url: str, hello: Message, timeout: float, patience: float) -> None:
        self.changed = threading.Condition()
        self.welcome: Message = {}
        self.band: Message = {}
        self.frame: Frame | None = None
        self.overview: Overview | None = None
        self.tick = 0
        self.seq: int = hello["since"] or 0
        self.lost = False
        self.receipts: deque[Message] = deque(maxlen=_MOST_KEPT)
        self.events: deque[Message] = deque(maxlen=_MOST_KEPT)
        self.is_ready = False
        self._hello = hello
        self._questions: list[_Question] = []
        self._resent: set[str] = set()
        self._error: ServerError | None = None
        # From the loss of a connection until it has caught up on the next.
        self._is_away = False
        # Where its oldest unanswered step began, and the band's score when the last one ended.
        self._step_began = 0
        self._score: float | None = None
        self.link = Link(url, self, timeout, patience)

    def wait_for(self, is_done: Callable[[], bool], timeout: float) -> None:
        if not self.changed.wait_for(lambda: is_done() or self._error, timeout):
            raise TimeoutError(f"Nothing came from the server for {timeout:g} s.")
        if not is_done():
            self._raise_if_ended()

    def ask(self, message: Message) -> Future[Any]:
        self._raise_if_ended()
        # A copy in plain values, since it may be sent again after the caller has changed its arrays.
        question = _Question(json.loads(encode(message)))
        question.answer.set_running_or_notify_cancel()
        if not self._waiting("step"):
            self._step_began = self.tick
        self._questions.append(question)
        self._send(question.message)
        return question.answer

    def set_view(self, view: Message) -> None:
        self._raise_if_ended()
        self._hello["view"] = view
        self._send({"type": "view", **view})

    def greeting(self) -> Message:
        with self.changed:
            since = self.seq if self._is_away else self._hello["since"]
            return {**self._hello, "type": "hello", "protocol": _PROTOCOL, "since": since}

    def on_message(self, message: Message | Frame | Overview) -> None:
        with self.changed:
            if isinstance(message, dict):
                self._hear(message)
            else:
                self.tick = message.tick
                self.overview = message if isinstance(message, Overview) else None
                self.frame = message if isinstance(message, Frame) else self.frame
            has_picture = self.frame is not None or self.overview is not None
            has_band = bool(self.band) or self.welcome.get("band") is None
            self.is_ready |= has_picture and has_band and self._hello["since"] is None
            self.changed.notify_all()

    def on_loss(self) -> bool:
        with self.changed:
            self._is_away = True
            return self.is_ready and self._error is None

    def on_end(self, error: ServerError) -> None:
        with self.changed:
            self._error = self._error or error
            while self._questions:
                self._questions.pop(0).answer.set_exception(self._error)
            self.changed.notify_all()

    def _raise_if_ended(self) -> None:
        if self._error:
            raise ServerError(*self._error.args)

    def _send(self, message: Message) -> None:
        if not self._is_away:
            self.link.send(encode(message))

    def _waiting(self, kind: str | None, order_id: str | None = None) -> list[_Question]:
        return [one for one in self._questions if (one.message["type"], one.message.get("id")) == (kind, order_id)]

    def _answer(self, kind: str | None, order_id: str | None, answer: object) -> bool:
        """Gives it to the oldest question that it fits, and returns whether there was one."""
        for question in self._waiting(kind, order_id)[:1]:
            self._questions.remove(question)
            if isinstance(answer, ServerError):
                question.answer.set_exception(answer)
            else:
                question.answer.set_result(answer)
            return True
        return False

    def _hear(self, message: Message) -> None:
        match message["type"]:
            case "welcome":
                # A second welcome on one socket follows a reset, which numbers everything afresh.
                if not self._is_away and (self.welcome or self._hello["since"] is None):
                    self.seq, self._score = message["seq"], None
                self.welcome, self.tick = message, message["tick"]
            case "band":
                self.band = message
                if self._score is None:
                    self._score = message.get("goal", {}).get("score", 0.0)
            case "bands" | "species" | "settings" | "pace":
                self.welcome = {**self.welcome, **message, "type": "welcome"}
            case "event":
                self.seq = max(self.seq, message["seq"])
                self.events.append(message)
            case "receipt":
                self._hear_receipt(message)
            case "stepped":
                self._end_step(message["tick"], message.get("without", ()))
            case "caught-up":
                self.seq, self.lost, self.is_ready = message["seq"], self.lost or message["lost"], True
                if self._is_away:
                    self._resume()
            case "error":
                self._hear_error(ServerError(message["code"], message["message"]), message)

    def _hear_receipt(self, receipt: Message) -> None:
        self.seq = max(self.seq, receipt["seq"])
        was_awaited = "creature" not in receipt and self._answer("order", receipt["id"], receipt)
        # An order that was sent again has its first receipt once for the band, and once more as the answer to the copy.
        if receipt.get("duplicate") and receipt["id"] in self._resent:
            self._resent.remove(receipt["id"])
            if not was_awaited:
                return
        self.receipts.append(receipt)

    def _hear_error(self, error: ServerError, message: Message) -> None:
        about = message.get("about")
        if self._answer(about, message.get("id"), error) or about in ("order", "step", "view"):
            return
        if not (self._is_away and error.code == "too-many-connections"):
            self.on_end(error)
            self.link.stop()

    def _end_step(self, tick: int, without: list[str]) -> None:
        """The outcome comes from the band's own score, which also covers ticks that ran while the client was away."""
        goal = self.band.get("goal", {})
        score, status = goal.get("score", 0.0), goal.get("status")
        reward, self._score = float(score - (self._score or 0.0)), score
        self.tick = self._step_began = tick
        self._answer("step", None, Stepped(tick, reward, status in ("won", "lost"), status == "timed-out", (*without,)))

    def _resume(self) -> None:
        """Asks again whatever is still unanswered. An order keeps its id, so the server lets it enter only once."""
        self._is_away = False
        self.link.note_recovered()
        if self._hello["view"] is not None:
            self.set_view(self._hello["view"])
        ticks_run, self._step_began = self.tick - self._step_began, self.tick
        for message in [question.message for question in self._questions]:
            if message["type"] == "order":
                self._resent.add(message["id"])
                self._send(message)
            elif ticks_run < 0:
                self._answer("step", None, ServerError("interrupted", "The world began again meanwhile."))
            else:
                message["ticks"], ticks_run = message["ticks"] - ticks_run, max(0, ticks_run - message["ticks"])
                if message["ticks"] > 0:
                    self._send(message)
                else:
                    self._end_step(self.tick, [])
