"""The WSGI application, for `serve` or any other server."""

import os
from collections.abc import Iterable
from typing import Any

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from django.http import HttpResponse

from directory.operations.proxy import apply_forwarded_headers

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "directory.settings")
_django = get_wsgi_application()
# Connections never age here, so the same check at the end of each request is enough.
request_started.disconnect(close_old_connections)


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    apply_forwarded_headers(environ)
    response: Any = _django(environ, start_response)
    if not isinstance(response, HttpResponse):
        return response
    # The server sends a list in one write, and anything else chunk by chunk through a queue.
    response.close()
    return [response.content]
