"""The rulebook's texts in one language, and how facts are written into them."""

import tomllib
from collections.abc import Mapping
from functools import cache
from itertools import groupby
from string import Formatter
from typing import Any

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal

from referee.languages import SOURCE, data_files, folders
from referee.rules.cards import Kind
from referee.rules.decks import Deck
from referee.words.vocabulary import name_in

_LONGEST_LIST = 6


class Wording(Formatter):
    """Fills `{fact}` and `{fact:form}` in a text.

    A number's form is a noun from `[counts]` in words.toml. The forms of a list of cards are
    `names`, `values` and `copies`; `either` joins any list with "or", and `totals` names with
    their numbers. The form of a yes-or-no fact is a key of `[turns]`. What a language has not
    worded yet is said in English. With a launcher, a text in launcher.toml goes before the one at
    the same path.
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self._locale = Locale.parse(language)
        folder = folders().get(language)
        paths = data_files(folder / "rulebook", ".toml") if folder else {}
        self._files = {name: tomllib.loads(path.read_text("utf-8")) for name, path in paths.items()}

    def table(self, *path: str) -> Mapping[str, Any]:
        """The table at a path that starts with a file's name; empty if there is none."""
        found: Mapping[str, Any] = self._files
        for name in path:
            found = found.get(name, {})
        return found

    def text(self, *path: str, facts: Mapping[str, Any] | None = None) -> str:
        if facts and facts.get("launcher") and path[-1] in self.table("launcher", *path[:-1]):
            path = ("launcher", *path)
        if path[-1] not in self.table(*path[:-1]) and self.language != SOURCE:
            return wording(SOURCE).text(*path, facts=facts)
        return self.vformat(self.table(*path[:-1])[path[-1]], (), facts or {})

    def format_field(self, value: Any, format_spec: str) -> str:
        match value, format_spec:
            case bool(), turn:
                return self.text("words", "turns", turn, "yes" if value else "no")
            case int(), "":
                return format_decimal(value, locale=self._locale)
            case int(), noun:
                forms = self.table("words", "counts")[noun]
                return self.format(forms[self._locale.plural_form(value)], value)
            case Kind() | Deck(), "":
                return self.format(
                    self.table("words").get("name", "{}"), name_in(value, self.language)
                )
            case tuple(), "either" if len(value) > _LONGEST_LIST:
                return f"{value[0]}, {value[1]} … {value[-1]}"
            case tuple(), "either":
                return format_list([str(n) for n in value], "or", self._locale)
            case tuple(), "names":
                names = [self.format_field(each, "") for each in value]
                return format_list(names, locale=self._locale)
            case tuple(), "totals":
                return ", ".join(self.format("{}\xa0—\xa0{}", *each) for each in value)
            case tuple(), "values":
                return self._grouped(value, "points", "worth")
            case tuple(), "copies":
                return self._grouped(value, "copies", "copies")
        return format(value, format_spec)

    def _grouped(self, kinds: tuple[Kind, ...], field: str, phrase: str) -> str:
        """Cards that share a number are named together, the smallest number first."""

        def number(kind: Kind) -> int:
            return int(getattr(kind, field))

        groups = [(n, tuple(group)) for n, group in groupby(sorted(kinds, key=number), number)]
        return "; ".join(
            self.text(
                "words", phrase, "many" if group[1:] else "one", facts={"cards": group, "n": n}
            )
            for n, group in groups
        )


@cache
def wording(language: str) -> Wording:
    return Wording(language)
