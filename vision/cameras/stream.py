"""A phone or a network camera, by the address of its video."""

import base64
import os
import re
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from urllib.parse import SplitResult, unquote, urlsplit

import cv2

from languages import Text, joined
from vision.cameras.capture import GET_FFMPEG, OpenCvCapture, SourceError, has_ffmpeg, hush

_SCHEMES = ("http", "https", "rtsp", "rtmp")
_WAIT = 4  # seconds
_START = re.compile(r"[a-z]*://|(https?|rtsp)(:/?|//)", re.IGNORECASE)
_BARE_ADDRESS = re.compile(
    r"([^/@\s]+@)?(\d{1,3}(\.\d{1,3}){3}|localhost|[\w-]+\.local|[\w.-]{2,}:\d+)(:\d+)?(/|$)"
)
_WHICH = Text("Use the address of its video, which often ends in /video.")


def is_named(source: str) -> bool:
    """A mistyped address counts, so that it is not reported as a missing file."""
    if "://" in source or _START.match(source):
        return True
    return bool(_BARE_ADDRESS.match(source)) and not os.path.lexists(source)


def open_stream(url: str) -> OpenCvCapture:
    address = _parsed(url)
    if not has_ffmpeg():
        cause = Text("A stream needs FFmpeg, which this OpenCV lacks.")
        raise SourceError(joined([cause, GET_FFMPEG, Text("A webcam needs none.")]))
    hush()
    waits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 1000 * _WAIT, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 1000 * _WAIT]
    capture = cv2.VideoCapture(address.geturl(), cv2.CAP_FFMPEG, waits)
    if not capture.isOpened():
        cause = Text("There is no video stream at {address}.", address=without_password(url))
        raise SourceError(joined([cause, _advice(address)]))
    return OpenCvCapture(capture)


def without_password(url: str) -> str:
    return re.sub(r"^((?:\w*:?//)?[^/:@]*:)[^/]*@", r"\1***@", url)


def _parsed(url: str) -> SplitResult:
    shown = without_password(url)
    scheme, found, _ = url.partition("://")
    if not found or scheme.lower() not in _SCHEMES:
        rest = shown[start.end() :] if (start := _START.match(shown)) else shown
        raise SourceError(
            Text(
                "{typed} is not a stream's address, which starts with http:// or rtsp://. Try {address}",
                typed=shown,
                address=f"http://{rest}",
            )
        )
    try:
        address = urlsplit(url)
        if address.hostname and address.port != 0:
            return address
    except ValueError:
        pass
    raise SourceError(
        Text(
            "{typed} has a bad host or port. An address looks like http://192.168.1.20:8080/video",
            typed=shown,
        )
    )


def _advice(address: SplitResult) -> Text:
    """OpenCV never says why, so ask the same address once more."""
    unreachable = Text("Check that the camera app is running, on the same network, and shows this address.")
    if address.scheme != "http":
        return unreachable
    login = f"{unquote(address.username or '')}:{unquote(address.password or '')}"
    headers = (
        {"Authorization": f"Basic {base64.b64encode(login.encode()).decode()}"} if address.username else {}
    )  # english
    try:
        with closing(HTTPConnection(address.hostname or "", address.port, timeout=_WAIT / 2)) as connection:
            connection.request("GET", address._replace(scheme="", netloc="").geturl() or "/", headers=headers)
            with connection.getresponse() as answer:
                status = answer.status
    except (OSError, HTTPException, UnicodeError):
        return unreachable
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return Text(
            "It wants a name and password. Give them as in http://NAME:PASSWORD@192.168.1.20:8080/video"
        )
    if status == HTTPStatus.OK:
        return joined([Text("The camera app answers, but not with video."), _WHICH])
    return joined([Text("The camera app answers, but with error {status}.", status=status), _WHICH])
