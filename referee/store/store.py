"""The parts of the store, wired to one database."""

from pathlib import Path

from referee.store.database import Database
from referee.store.games import Games
from referee.store.imports import Imports
from referee.store.links import Links
from referee.store.phones import Phones
from referee.store.submissions import Submissions
from referee.store.summaries import Summaries
from referee.store.tables import Tables


class Store:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self.games = Games(self.database)
        self.phones = Phones(self.database)
        self.links = Links(self.database)
        self.summaries = Summaries(self.database, self.games)
        self.tables = Tables(self.database, self.games, self.phones, self.summaries)
        self.imports = Imports(self.database, self.games, self.tables, self.summaries)
        self.submissions = Submissions(self.database, self.games, self.tables)
        self.receipts = self.submissions.receipts
