"""Where the broker is, and how to be let in by it."""

import re
import ssl
from urllib.parse import unquote, urlsplit

from pydantic import BaseModel, ConfigDict, Field

from kiosk.errors import InputError, UsageError

PORT = 1883
_TLS_PORT = 8883
_HOST = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f:.]{2,45}", re.ASCII)


class Address(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    host: str = Field(min_length=1)
    port: int = Field(default=PORT, ge=0, le=65535)
    school: bool = False
    """The school's own broker, rather than the one in the teacher's program."""
    tls: bool = False
    user: str | None = None
    password: str | None = Field(default=None, repr=False)
    authority: str | None = Field(default=None, repr=False)
    """The certificate that vouches for the broker, as PEM. Without one, the system's are used."""

    @classmethod
    def read(cls, typed: str) -> "Address":  # english
        """`HOST[:PORT]` is a teacher's computer, and `mqtts://[USER@]HOST[:PORT]` a school's broker."""
        wrong = UsageError(
            "That is not an address. Write one such as 192.168.1.20, or mqtts://broker.school.example "
            "for a school's broker."
        )
        try:
            url = urlsplit(typed.strip() if "://" in typed else f"//{typed.strip()}")
            port = url.port
        except ValueError:
            raise wrong from None
        if url.scheme not in ("", "mqtt", "mqtts") or url.path.strip("/") or url.query:
            raise wrong
        if not (url.hostname and _HOST.fullmatch(url.hostname)):
            raise wrong
        tls = url.scheme == "mqtts"
        if url.password is not None:
            raise UsageError("Leave the password out of the address, where others could read it. I will ask.")
        if url.username and not tls:
            raise UsageError("A user's password is only sent over TLS. Begin the address with mqtts://")
        usual = _TLS_PORT if tls else PORT
        user = unquote(url.username) if url.username else None
        return cls(
            host=url.hostname,
            port=usual if port is None else port,
            school=bool(url.scheme),
            tls=tls,
            user=user,
        )

    def __str__(self) -> str:
        """As `read` takes it. The user is left out: a school may give each table its own."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == (_TLS_PORT if self.tls else PORT) else f":{self.port}"
        return ("mqtts://" if self.tls else "mqtt://" if self.school else "") + host + port

    def tls_context(self) -> ssl.SSLContext:
        try:
            context = ssl.create_default_context(cadata=self.authority)
        except (ssl.SSLError, TypeError, ValueError) as error:
            raise InputError(  # english
                "The broker's CA file holds no certificate in PEM form. Ask the school for its ca.crt."
            ) from error
        # Python 3.13 insists on extensions that an authority made by Mosquitto's own recipe lacks.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        return context
