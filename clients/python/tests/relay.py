import socket
import threading
from contextlib import suppress


class Relay:
    """A way to a loopback port, which can lose what the server sends, and cut its connections."""

    def __init__(self, port):
        self.loses_answers = False
        self._port = port
        self._sockets = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        sockets, self._sockets = self._sockets, []
        for one in sockets:
            with one, suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)
        self.loses_answers = False

    def close(self):
        self._sockets.insert(0, self._listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, far = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for ends in ((near, far, False), (far, near, True)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink, is_answer):
        with suppress(OSError):
            while data := source.recv(65_536):
                if not (is_answer and self.loses_answers):
                    sink.sendall(data)
