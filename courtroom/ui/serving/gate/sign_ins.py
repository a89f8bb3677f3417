"""Who is signed in. A cookie holds only a random key to this list, so a sign-in that ends here is over everywhere."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from secrets import token_urlsafe
from time import time

from courtroom.ui.serving.sharing import Sharing

COOKIE = "courtroom_sign_in"
IDLE_SECONDS = 12 * 60 * 60


@dataclass
class SignIn:
    claims: Mapping[str, object]
    id_token: str = field(repr=False)
    last_used: float
    hang_ups: set[Callable[[], Awaitable[None]]] = field(default_factory=set)  # One for each open tab.

    @property
    def email(self) -> str:
        return str(self.claims.get("email") or "").lower()

    @property
    def lapsed(self) -> bool:
        return time() - self.last_used > IDLE_SECONDS


class SignIns:
    """Kept in memory only, so a restart signs everyone out."""

    def __init__(self, sharing: Sharing) -> None:
        self.sharing = sharing
        self._by_key: dict[str, SignIn] = {}

    def begin(self, claims: Mapping[str, object], id_token: str) -> str:
        """Returns the key for the cookie."""
        self._by_key = {key: sign_in for key, sign_in in self._by_key.items() if not sign_in.lapsed}
        key = token_urlsafe(32)
        self._by_key[key] = SignIn(claims, id_token, time())
        return key

    def known(self, cookies: Mapping[str, str]) -> SignIn | None:
        """Whoever the provider vouched for, on the court's list or not."""
        sign_in = self._by_key.get(cookies.get(COOKIE, ""))
        return None if sign_in is None or sign_in.lapsed else sign_in

    def admitted(self, cookies: Mapping[str, str]) -> SignIn | None:
        sign_in = self.known(cookies)
        return sign_in if sign_in and self.sharing.admits(sign_in.claims) else None

    async def end(self, cookies: Mapping[str, str]) -> SignIn | None:
        sign_in = self._by_key.pop(cookies.get(COOKIE, ""), None)
        if sign_in:
            for hang_up in list(sign_in.hang_ups):
                await hang_up()
        return sign_in
