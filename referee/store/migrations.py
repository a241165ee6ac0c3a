"""The schema. Migrations are recorded by function name, so none is ever renamed or edited."""

from sqlite_utils import Database, Migrations

migrations = Migrations("referee")


@migrations()
def create_tables(db: Database) -> None:
    db.executescript("""
        create table tables (
            id text primary key,
            created integer not null,
            host_token text not null unique,
            player_token text not null unique,
            watcher_token text not null unique,
            all_agreed text not null default ''
        );
        create table games (
            table_id text not null references tables (id) on delete cascade,
            number integer not null,
            version integer not null,
            updated integer not null,
            primary key (table_id, number)
        ) without rowid;
        create table events (
            table_id text not null,
            game integer not null,
            id integer not null,
            at integer not null,
            by text not null,
            key text not null,
            type text not null,
            data text not null,
            primary key (table_id, game, id),
            foreign key (table_id, game) references games on delete cascade
        ) without rowid;
        create table summaries (
            table_id text not null,
            game integer not null,
            version integer not null,
            data text not null,
            primary key (table_id, game),
            foreign key (table_id, game) references games on delete cascade
        ) without rowid;
        create table phones (
            id integer primary key autoincrement,
            table_id text not null references tables (id) on delete cascade,
            cookie_hash text not null,
            role text not null,
            joined integer not null,
            arrived integer not null default 0,
            player integer,
            name text not null default '',
            agreed text not null default '',
            unique (cookie_hash, table_id)
        );
        create index phones_by_table on phones (table_id);
        create table codes (
            code text primary key,
            table_id text not null references tables (id) on delete cascade,
            role text not null,
            expires integer not null
        );
        create index codes_by_table on codes (table_id);
        create table counts (
            table_id text primary key references tables (id) on delete cascade,
            game integer not null,
            slot integer not null,
            result text not null
        );
    """)


@migrations()
def add_names_receipts_and_removals(db: Database) -> None:
    db.executescript("""
        alter table tables add column name text not null default '';
        alter table tables add column imported integer;
        alter table tables add column import_receipt text not null default '';
        alter table phones add column chose_to_watch integer not null default 0;
        alter table counts add column cleared text;
        alter table counts add column cleared_by text not null default '';
        create table receipts (
            table_id text not null,
            game integer not null,
            phone integer not null,
            key text not null,
            revision integer not null,
            round integer,
            wrote integer,
            unique (table_id, game, phone, key),
            foreign key (table_id, game) references games on delete cascade
        );
        create table removed_phones (
            cookie_hash text not null,
            table_id text not null references tables (id) on delete cascade,
            primary key (cookie_hash, table_id)
        ) without rowid;
        delete from summaries;
    """)


@migrations()
def mark_whole_tables_and_resets(db: Database) -> None:
    db.executescript("""
        alter table tables add column is_whole integer not null default 1;
        alter table tables add column links_reset real not null default 0;
    """)


@migrations()
def summarize_head_start_kinds(db: Database) -> None:
    db.execute("delete from summaries")


@migrations()
def keep_one_table_of_receipts(db: Database) -> None:
    """It takes over the receipts of rounds that still wait on phones, and any open count."""
    db.executescript("""
        create table submissions (
            id integer primary key autoincrement,
            table_id text not null,
            game integer not null,
            key text not null,
            about text not null,
            phone integer not null,
            by text not null,
            receipt text not null,
            is_news integer not null default 0,
            kept text,
            unique (table_id, key),
            foreign key (table_id, game) references games on delete cascade
        );
        create index submissions_by_game on submissions (table_id, game, id);
        create index submissions_in_order on submissions (table_id, id);
        create index submissions_about on submissions (table_id, about, id);
        create table deleted_tables (mark text primary key) without rowid;
        alter table phones add column told integer not null default 0;

        insert or ignore into submissions (table_id, game, key, about, phone, by, receipt)
        select table_id, game, key, key, phone, '', json_object(
            'kind', iif(wrote is null, 'hand', 'round'),
            'way', iif(wrote is null, 'same', 'save'),
            'sight', json_object('game', game, 'latest', game, 'version', 1, 'entries', json((
                select json_group_array(known.value)
                from receipts own, json_each(json_array(own.round, own.wrote)) known
                where known.value is not null
                and (own.table_id, own.game, own.phone) = (old.table_id, old.game, old.phone)
            ))),
            'entry', round
        ) from receipts old where exists (
            select 1 from games where (games.table_id, number) = (old.table_id, old.game)
        ) order by old.rowid;

        insert into submissions (table_id, game, key, about, phone, by, receipt, kept)
        select table_id, game, 'count', 'count', 0, '', json_object(
            'kind', 'hand',
            'way', 'save',
            'sight', json_object('game', game, 'latest', game, 'version', 1)
        ), json_object('count', json(result), 'cleared', json(cleared), 'cleared_by', cleared_by)
        from counts where slot = (
            select coalesce(max(id), 0) from events
            where (events.table_id, events.game) = (counts.table_id, counts.game)
            and type = 'round-scored'
        );
        drop table receipts;
        drop table counts;
    """)


@migrations()
def add_dates_imports_and_seasons(db: Database) -> None:
    db.executescript("""
        create table imports (
            id integer primary key autoincrement,
            table_id text not null references tables (id) on delete cascade,
            at integer not null,
            games integer not null,
            names text,
            receipt text not null,
            grown text not null default '[]',
            is_whole integer not null default 0
        );
        create index imports_by_table on imports (table_id);
        alter table tables add column season_start text not null default '';
        alter table games add column day text;
        alter table games add column note text not null default '';
        alter table games add column import_id integer;
        alter table games add column marks text not null default '';
        create index games_by_day on games (table_id, day, number);
        create index games_by_import on games (import_id) where import_id is not null;
    """)
