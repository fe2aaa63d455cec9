"""Django's ASGI handler, with each request run whole on one of a few lasting threads.

Django's own starts a thread and opens a database connection for every request, and crosses between that thread and
the event loop several times. All of this site's views and middleware are synchronous, so one crossing will do.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler

THREADS = 8
PATIENT_THREADS = 8
WAITS_FOR_A_CHILD = ("/odds/", "/hint/")


class PageHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = ThreadPoolExecutor(THREADS, "page")
        # So that however many wait for the computer, other pages do not.
        self.patient_threads = ThreadPoolExecutor(PATIENT_THREADS, "patient page")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            threads = self.patient_threads if scope["path"].endswith(WAITS_FOR_A_CHILD) else self.threads
            response = await asyncio.get_running_loop().run_in_executor(threads, self.respond, scope, body)
            await self.send_response(response, send)

    def respond(self, scope: Any, body: Any) -> Any:
        signals.request_started.send(type(self), scope=scope)
        request, response = self.create_request(scope, body)
        response = response or self.get_response(request)  # type: ignore[arg-type]
        # It has been rendered, or is a stream that needs nothing of the request's. This sends request_finished.
        response.close()
        return response
