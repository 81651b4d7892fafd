"""A refusal that is made before a request reaches the page's app, which would have translated it."""

from starlette.requests import Request
from starlette.responses import JSONResponse

from kiosk.web.readers import language_of
from languages import Text
from languages.catalogue import catalogue


def forbidden(request: Request, reason: Text) -> JSONResponse:
    return JSONResponse({"error": catalogue(language_of(request)).say(reason)}, 403)
