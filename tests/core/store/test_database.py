import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from core.errors import RedraftError, StorageError
from core.store import migrate, schema
from core.store.database import MEMORY, PROJECT, Database
from tests.support.projects import make_project, problems, report
from tests.support.sitting import Sitting

NEXT_MIGRATION = """
from alembic import op
from core.store.migrate import MIGRATIONS
revision = "9999"
down_revision = sorted(script.name[:4] for script in (MIGRATIONS / "project").glob("0*.py"))[-1]
def upgrade():
    op.execute("CREATE TABLE later (x)")
    with op.batch_alter_table("assignments", recreate="always"):
        pass
    op.execute("{}")
"""


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize(
    ("kind", "tables"), [(PROJECT, schema.project_tables), (MEMORY, schema.memory_tables)]
)
def test_the_migrations_give_todays_schema(kind, tables):
    with Database.create(Path("new"), kind) as database, database.read() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, tables) == []
        assert context.get_current_revision() == migrate.latest_revision(kind.name)


@pytest.mark.parametrize("writable", [False, True])
def test_a_newer_file_is_refused_untouched(writable):
    path = make_project()
    run_sql(path, "UPDATE alembic_version SET version_num = '9000'")
    before = path.read_bytes(), path.stat().st_mtime_ns, sorted(Path().iterdir())
    with pytest.raises(RedraftError, match="newer Redraft"):
        Database.open(path, PROJECT, writable=writable)
    assert (path.read_bytes(), path.stat().st_mtime_ns, sorted(Path().iterdir())) == before


def test_an_older_file_is_migrated_wholly_or_not_at_all(monkeypatch):
    path = make_project()
    before = report(path)
    later = Path(shutil.copytree(migrate.MIGRATIONS, Path("later").absolute()))
    monkeypatch.setattr(migrate, "MIGRATIONS", later)
    script = later / "project" / "9999_later.py"
    script.write_text(NEXT_MIGRATION.format("this step fails"))
    with pytest.raises(StorageError):
        Database.open(path, PROJECT, writable=True)
    assert run_sql(path, "SELECT count(*) FROM sqlite_master WHERE name = 'later'") == [(0,)]
    script.write_text(NEXT_MIGRATION.format("SELECT 1"))
    stored = path.read_bytes()
    assert report(path) == before
    assert path.read_bytes() == stored  # reading upgrades a copy
    Database.open(path, PROJECT, writable=True).close()
    assert report(path) == before
    assert run_sql(path, "SELECT * FROM alembic_version") == [("9999",)]


def test_one_writer_many_readers_and_one_file_afterwards():
    path = make_project()
    Path("link.redraft").symlink_to(path)
    with Sitting(path) as sitting:
        for name in path, Path("link.redraft"):
            with pytest.raises(RedraftError, match="open in another"):
                Database.open(name, PROJECT, writable=True)
        sitting.enter(1)
        sitting.type("!")
        assert report(path)[0]["target"].endswith("Tag.!")
    assert sorted(one.name for one in Path().iterdir()) == [
        "garden.csv",
        "garden.redraft",
        "home",
        "link.redraft",
    ]


@pytest.mark.parametrize(
    "statement", ["DELETE FROM events", "UPDATE events SET ms = 1", "UPDATE sources SET text = ''"]
)
def test_the_log_and_the_segments_cannot_be_rewritten(statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        run_sql(make_project(), statement)


def test_verify_notices_a_changed_target_and_a_missing_event():
    path = make_project()
    assert problems(path) == []
    run_sql(path, "UPDATE assignments SET target = 'x' WHERE id = 2")
    assert problems(path) == ["Segment 2: its target is not what the log gives."]
    run_sql(path, "DROP TRIGGER events_no_delete")
    run_sql(path, "DELETE FROM events WHERE seq = 1")
    assert "The log holds 3 events but is numbered up to 4." in problems(path)


def test_a_query_left_half_read_does_not_block_the_next_write():
    with Database.open(make_project(), PROJECT, writable=True) as database:
        database.use_write_ahead_log()
        with database.read() as reading:
            abandoned = reading.exec_driver_sql("SELECT * FROM sources")
            abandoned.fetchone()
            with database.write() as other:
                other.exec_driver_sql("INSERT INTO editors (name) VALUES ('Bo')")
        with database.write() as first, database.read():
            first.exec_driver_sql("INSERT INTO editors (name) VALUES ('Cyd')")
        with database.write() as second:
            assert second.exec_driver_sql("SELECT count(*) FROM editors").scalar() == 2
