"""A client for live Steppe worlds. The training environments are in `steppe.envs`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import ProcessError, ServerError, SteppeError
from .frames import Frame, FrameDecoder, Overview

if TYPE_CHECKING:
    from . import envs
    from .client import Client, Stepped, connect

__all__ = [
    "Client",
    "Frame",
    "FrameDecoder",
    "Overview",
    "ProcessError",
    "ServerError",
    "SteppeError",
    "Stepped",
    "connect",
    "envs",
]


def __getattr__(name: str) -> Any:
    # Loaded when first used, so that a bot needs no Gymnasium and a learner no websockets.
    if name == "envs":
        return import_module(".envs", __name__)
    if name in __all__:
        return getattr(import_module(".client", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
