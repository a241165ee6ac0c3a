"""The words that people put above their columns and beside their totals."""

import re
from enum import StrEnum

from referee.game.names import name_key


class Role(StrEnum):
    PLAYER = "player"
    DATE = "date"
    GAME = "game"
    ROUND = "round"
    WINNER = "winner"
    # A list of names, or one name.
    PLAYERS = "players"
    # The name of whoever came second, or third.
    PLACE = "place"
    # What the round's winner got.
    POINTS = "points"
    NOTE = "note"
    UNUSED = "unused"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PLACES = (
    *("1st first первое первый", "2nd second runner второе второй", "3rd third третье третий"),
    *("4th fourth четвертое", "5th fifth пятое", "6th sixth шестое", "7th", "8th"),
)
_TOTAL = _words("total totals subtotal sum final overall итог итого итоги всего сумма")
_RUNNING = _TOTAL | _words("running cumulative cum общий общая")
# Around a player's name, as in "score_a" and "Ana's points".
_POINTS = _RUNNING | _words(
    "score scores point points pts wins won очки очков счет баллы баллов победы побед"
)
_UNUSED = _words(
    "time start end duration minutes dealer deals place location where venue deck version edition"
    " weekday week month year season diff difference margin lead leader check average avg mean"
    " count cards turns target id время начало конец длительность минут сдает сдавал сдающий"
    " раздающий место где колода неделя недели месяц год сезон разница лидер среднее карт"
)
# The first that fits counts, so "Game date" is a date.
_ROLES = {
    Role.DATE: _words("date dates when day datetime timestamp night evening дата когда день вечер"),
    Role.WINNER: _words(
        "winner winners champion champ победитель победители победил победила выиграл выиграла"
    ),
    Role.NOTE: _words(
        "comment comments note notes remark remarks memo description комментарий комментарии"
        " заметка заметки примечание примечания"
    ),
    Role.UNUSED: _UNUSED - {"id"},
    Role.PLAYERS: _words(
        "players player who participants opponent opponents loser losers others игроки игрок кто"
        " играл играли участники состав соперник соперники проигравший проигравшие проиграл"
    ),
    Role.ROUND: _words(
        "round rounds rnd hand hands deal раунд раунда кон кона раздача раздачи тур"
    ),
    Role.GAME: _words("game games match session партия партии игра игры матч"),
}
_FILLERS = _words("of the no nr num number id name played at by out went up n номер имя п")
_KNOWN = _POINTS.union(_FILLERS, *_ROLES.values(), *map(_words, _PLACES), ["winning", "result"])
_SUMMARY = _TOTAL | _words("average avg mean wins winner place rank среднее победы побед место")
_WORD = re.compile(r"[^\W_]+")
_CAMEL = re.compile(r"(?<=[a-z])(?=Score|Points|Total|Wins|Id|No|Num)|(?<=score)(?=[A-Z])")
DRAW = _words("tie draw ничья")


def words(text: str) -> list[str]:
    return _WORD.findall(name_key(_CAMEL.sub(" ", text)))


def role_named(heading: str) -> Role | None:
    """None for a heading with any word that is not one of these, which may be a name."""
    said = {word for word in words(re.sub(r"\(.*\)", "", heading)) if not word.isdecimal()}
    if not said or not said <= _KNOWN:
        return None
    if place_named(heading):
        return Role.PLACE
    role = next((role for role, names in _ROLES.items() if said & names), None)
    if said & _POINTS:
        if role is Role.PLAYERS and said & {"won"}:
            return Role.WINNER
        if said == {"won"}:
            return Role.WINNER
        return Role.UNUSED if said & _RUNNING else Role.POINTS
    return role or (Role.WINNER if said & {"out", "result"} else Role.UNUSED)


def place_named(heading: str) -> int:
    said = words(heading)
    if len(said) == 2 and said[0] in tuple("12345678") and said[1] in ("place", "место"):
        return int(said[0])
    return next((at for at, names in enumerate(_PLACES, 1) if _words(names) & set(said)), 0)


def is_running(heading: str) -> bool:
    return not _RUNNING.isdisjoint(words(heading))


def name_in(heading: str) -> str:
    parts = re.split(
        r"[\s_,;:()\[\]]+|(?<=\w)[.-](?=(?i:score|points|total))", _CAMEL.sub(" ", heading)
    )
    kept = [part for part in parts if part.strip("-–—") and name_key(part) not in _POINTS]
    if len(kept) == sum(map(bool, parts)):
        return " ".join(re.sub("[,;]", " ", heading).rstrip(":").split())
    return re.sub("['’]s$", "", " ".join(kept)) or heading


def is_summary(label: str) -> bool:
    """Such as "Total" or "Games won", beside a row that is not a round."""
    said = {word for word in words(label) if not word.isdecimal()} if len(label) < 30 else set()
    return bool(said & (_SUMMARY | {"won"})) and said <= _KNOWN | _SUMMARY | {"grand", "за"}


def is_game_heading(label: str) -> bool:
    return role_named(label) is Role.GAME or name_key(label) in ("new game", "новая партия")
