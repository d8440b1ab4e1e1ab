PRAGMA application_id = 1382314573;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE settings (
	name TEXT NOT NULL,
	value JSON NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('source_language','"en"');
INSERT INTO "settings" VALUES('target_language','"de"');
INSERT INTO "settings" VALUES('file_id','"47d93751e44abfb3"');
CREATE TABLE units (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	source TEXT NOT NULL,
	target TEXT NOT NULL,
	codes JSON,
	source_hash INTEGER NOT NULL
, previous TEXT, "key" TEXT, written_by TEXT, changed_at TEXT, author TEXT, note TEXT, language TEXT, written_in TEXT);
INSERT INTO "units" VALUES(1,'Rake','Rechen',NULL,2995035801,NULL,NULL,NULL,'20250601T100000Z','Bo','Not the verb','de',NULL);
CREATE INDEX ix_units_source_hash ON units (source_hash);
CREATE INDEX ix_units_written_by ON units (written_by);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('units',1);
COMMIT;
