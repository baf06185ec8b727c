"""A local server that behaves as the feeds' sites are reported to."""

import json
import threading
import zlib
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

LISTING = "/api/data-files"


@dataclass
class Answer:
    """A `silent` answer never comes."""

    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    silent: bool = False


class LocalSite(ThreadingHTTPServer):
    """`faults` holds, by path, answers to give first. `requests` records each path with its headers."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.listed, self.faults, self.requests = {}, {}, {}, []
        self.closing = threading.Event()

    def publish(self, name, content, day="2024-03-20"):
        """As TennisMyLife does."""
        path = f"/data/{name}"
        self.files[path] = content.encode() if isinstance(content, str) else content
        facts = {"url": self.url + path, "size": len(self.files[path]), "mtime": f"{day}T04:34:46.568Z"}
        self.listed[name] = {"name": name, **facts}

    def answer(self, path, headers):
        self.requests.append((path, headers))
        if self.faults.get(path):
            return self.faults[path].pop(0)
        if path == LISTING:
            return Answer(
                body=json.dumps({"count": len(self.listed), "files": [*self.listed.values()]}).encode()
            )
        if path not in self.files:
            return Answer(404)
        tag = f'"{zlib.crc32(self.files[path])}"'
        return (
            Answer(304) if headers["If-None-Match"] == tag else Answer(200, self.files[path], {"ETag": tag})
        )

    def asked(self):
        """The paths requested since the last call."""
        paths, self.requests = [path for path, _ in self.requests], []
        return paths


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        answer = self.server.answer(self.path, self.headers)
        if answer.silent:
            self.server.closing.wait()
            return
        self.send_response(answer.status)
        for name, value in ({"Content-Length": len(answer.body)} | answer.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer.body)

    def log_message(self, *arguments):
        """Quiet."""


@contextmanager
def local_site():
    with LocalSite() as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.closing.set()
            site.shutdown()
