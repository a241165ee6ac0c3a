"""The ways into a table: a long link for each role, and short codes that expire."""

import secrets
import time
from dataclasses import dataclass
from typing import Any

from referee.store.database import CannotWrite, Database
from referee.store.phones import Role

CODE_SECONDS = 60 * 60
CODE_LENGTH = 6
# No vowels, so no words, and nothing that is read as something else, such as 0 and O.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
# A Russian keyboard offers these for the Latin letters that they look like.
_LOOKALIKES = str.maketrans("ВСНКМРТХ", "BCHKMPTX", " -")


@dataclass(frozen=True)
class Invitation:
    table: str
    role: Role


@dataclass(frozen=True)
class _UnwrittenCode:
    # It stands for a link, so it ends when the links are reset or the table is deleted.
    token: str
    expires: int


def new_tokens() -> dict[str, Any]:
    """By their columns."""
    return {f"{role}_token": secrets.token_urlsafe(16) for role in Role}


class Links:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Codes made while the database could not be written. They last until the server stops.
        self._unwritten: dict[str, _UnwrittenCode] = {}

    def token(self, table: str, role: Role) -> str:
        [(token,)] = self._database.rows(f"select {role}_token from tables where id = ?", [table])
        return str(token)

    def code(self, table: str, role: Role) -> str:
        """A short code with at least a quarter of its life left. It never waits for the disk."""
        now = int(time.time())
        with self._database.lock:
            if code := self._code_lasting(table, role, now + CODE_SECONDS // 4):
                return code
            code, expires = self._unused_code(), now + CODE_SECONDS
            try:
                with self._database.writing(wait=False) as db:
                    db.execute("delete from codes where expires <= ?", [now])
                    row = [code, table, role, expires]
                    db.execute("insert into codes values (?, ?, ?, ?)", row)
            except CannotWrite:
                self._unwritten = {c: u for c, u in self._unwritten.items() if u.expires > now}
                self._unwritten[code] = _UnwrittenCode(self.token(table, role), expires)
            return code

    def by_token(self, token: str) -> Invitation | None:
        for role in Role:
            if rows := self._database.rows(
                f"select id from tables where {role}_token = ?", [token]
            ):
                return Invitation(rows[0][0], role)
        return None

    def by_code(self, typed: str) -> Invitation | None:
        code, now = typed.strip().upper().translate(_LOOKALIKES), int(time.time())
        if (unwritten := self._unwritten.get(code)) and unwritten.expires > now:
            return self.by_token(unwritten.token)
        rows = self._database.rows(
            "select table_id, role from codes where code = ? and expires > ?", [code, now]
        )
        return Invitation(rows[0][0], Role(rows[0][1])) if rows else None

    def reset(self, table: str) -> None:
        """Make every link and code stop working. Phones already at the table stay."""
        with self._database.writing() as db:
            # The time tells a restore which of two sets of links is the newer.
            db.table("tables").update(table, new_tokens() | {"links_reset": time.time()})
            db.execute("delete from codes where table_id = ?", [table])
            db.execute("delete from phones where table_id = ? and not arrived", [table])

    def _code_lasting(self, table: str, role: Role, until: int) -> str | None:
        if rows := self._database.rows(
            "select code from codes where table_id = ? and role = ? and expires > ?",
            [table, role, until],
        ):
            return str(rows[0][0])
        token = self.token(table, role)
        lasting = (c for c, u in self._unwritten.items() if u.token == token and u.expires > until)
        return next(lasting, None)

    def _unused_code(self) -> str:
        while True:
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))
            if code not in self._unwritten and not self.by_code(code):
                return code
