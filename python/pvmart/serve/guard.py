"""Lets in only the browser that was given the address, and only from the workbench's own pages."""

import secrets
from urllib.parse import urlencode

from flask import Flask, redirect, request
from werkzeug import Response

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'unsafe-inline'; img-src data:; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Pages hold patient data, which the browser must not write to its cache.
    "Cache-Control": "no-store",
}


def guard(app: Flask, token: str, port: int) -> None:
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
    # Browsers share cookies between ports, so each workbench has a name of its own.
    cookie = f"pvmart_{port}"

    def is_token(given: str) -> bool:
        return secrets.compare_digest(given.encode(), token.encode())

    @app.before_request
    def admit() -> Response | None:
        # Another site can make its own name point here, but cannot change the Host header.
        host = request.headers.get("Host", "")
        if host not in hosts:
            return _refusal("The workbench answers only at the address that it printed.")
        is_own_origin = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        site = request.headers.get("Sec-Fetch-Site", "none")
        if not is_own_origin or site not in ("none", "same-origin"):
            return _refusal(
                "The workbench refuses other sites. Paste its address into the address bar."
            )
        if request.method == "GET" and is_token(request.args.get("token", "")):
            query = urlencode(
                [pair for pair in request.args.items(multi=True) if pair[0] != "token"]
            )
            response = redirect(f"/{request.path.lstrip('/')}{'?' if query else ''}{query}")
            response.set_cookie(cookie, token, httponly=True, samesite="Strict")
            return response
        if not is_token(request.cookies.get(cookie, "")):
            return _refusal("First open the address that `pvmart serve` printed, with its token.")
        return None

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def _refusal(reason: str) -> Response:
    return Response(reason, 403, mimetype="text/plain")
