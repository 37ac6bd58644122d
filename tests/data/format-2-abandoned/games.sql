BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('sb_0002');
CREATE TABLE choices (
	id INTEGER NOT NULL, 
	game INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(game) REFERENCES games (id)
);
INSERT INTO "choices" VALUES(1,1);
INSERT INTO "choices" VALUES(2,3);
CREATE TABLE events (
	game INTEGER NOT NULL, 
	seq INTEGER NOT NULL, 
	type TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	at TEXT NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (game, seq), 
	FOREIGN KEY(game) REFERENCES games (id)
)
 WITHOUT ROWID

;
INSERT INTO "events" VALUES(1,1,'game_started',1,'2026-12-31T03:12:05.056465Z','{"uuid": "fc7345d6-fac6-493a-94de-01ac63c34558", "mode": "hvh", "seats": [{"name": null, "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 6384401348418208, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "series": "fc7345d6-fac6-493a-94de-01ac63c34558"}');
INSERT INTO "events" VALUES(1,2,'ship_placed',1,'2026-12-31T03:12:05.145783Z','{"player": 1, "ship": "A6-A9"}');
INSERT INTO "events" VALUES(1,3,'ship_placed',1,'2026-12-31T03:12:05.145783Z','{"player": 1, "ship": "H3-H5"}');
INSERT INTO "events" VALUES(1,4,'ship_placed',1,'2026-12-31T03:12:05.145783Z','{"player": 1, "ship": "G10-I10"}');
INSERT INTO "events" VALUES(1,5,'ship_placed',1,'2026-12-31T03:12:05.145783Z','{"player": 1, "ship": "D9-D10"}');
INSERT INTO "events" VALUES(1,6,'ship_placed',1,'2026-12-31T03:12:05.145783Z','{"player": 1, "ship": "B4-C4"}');
INSERT INTO "events" VALUES(1,7,'ship_placed',1,'2026-12-31T03:12:05.145783Z','{"player": 1, "ship": "F7-F8"}');
INSERT INTO "events" VALUES(1,8,'ship_placed',1,'2026-12-31T03:12:05.145783Z','{"player": 1, "ship": "E5"}');
INSERT INTO "events" VALUES(1,9,'ship_placed',1,'2026-12-31T03:12:05.145783Z','{"player": 1, "ship": "D2"}');
INSERT INTO "events" VALUES(1,10,'ship_placed',1,'2026-12-31T03:12:05.145783Z','{"player": 1, "ship": "A1"}');
INSERT INTO "events" VALUES(1,11,'ship_placed',1,'2026-12-31T03:12:05.145783Z','{"player": 1, "ship": "I8"}');
INSERT INTO "events" VALUES(1,12,'fleet_confirmed',1,'2026-12-31T03:12:05.145965Z','{"player": 1}');
INSERT INTO "events" VALUES(1,13,'ship_placed',1,'2026-12-31T03:12:05.181783Z','{"player": 2, "ship": "J6-J9"}');
INSERT INTO "events" VALUES(1,14,'ship_placed',1,'2026-12-31T03:12:05.181783Z','{"player": 2, "ship": "E6-G6"}');
INSERT INTO "events" VALUES(1,15,'ship_placed',1,'2026-12-31T03:12:05.181783Z','{"player": 2, "ship": "F9-H9"}');
INSERT INTO "events" VALUES(1,16,'ship_placed',1,'2026-12-31T03:12:05.181783Z','{"player": 2, "ship": "D3-E3"}');
INSERT INTO "events" VALUES(1,17,'ship_placed',1,'2026-12-31T03:12:05.181783Z','{"player": 2, "ship": "A6-A7"}');
INSERT INTO "events" VALUES(1,18,'ship_placed',1,'2026-12-31T03:12:05.181783Z','{"player": 2, "ship": "G4-H4"}');
INSERT INTO "events" VALUES(1,19,'ship_placed',1,'2026-12-31T03:12:05.181783Z','{"player": 2, "ship": "C9"}');
INSERT INTO "events" VALUES(1,20,'ship_placed',1,'2026-12-31T03:12:05.181783Z','{"player": 2, "ship": "A4"}');
INSERT INTO "events" VALUES(1,21,'ship_placed',1,'2026-12-31T03:12:05.181783Z','{"player": 2, "ship": "H2"}');
INSERT INTO "events" VALUES(1,22,'ship_placed',1,'2026-12-31T03:12:05.181783Z','{"player": 2, "ship": "E1"}');
INSERT INTO "events" VALUES(1,23,'fleet_confirmed',1,'2026-12-31T03:12:05.181917Z','{"player": 2}');
INSERT INTO "events" VALUES(1,24,'shot',1,'2026-12-31T03:12:05.196581Z','{"player": 1, "cell": "A1", "result": "miss", "turn": 2}');
INSERT INTO "events" VALUES(1,25,'abandoned',1,'2026-12-31T03:12:06.276695Z','{"player": null}');
INSERT INTO "events" VALUES(1,26,'game_ended',1,'2026-12-31T03:12:06.276695Z','{"winner": null, "reason": "abandoned"}');
INSERT INTO "events" VALUES(2,1,'game_started',1,'2026-12-31T03:12:05.056568Z','{"uuid": "9413dfac-b8ef-41d5-9e76-24edc1617dd0", "mode": "hvh", "seats": [{"name": null, "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 920439860742278, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "series": "9413dfac-b8ef-41d5-9e76-24edc1617dd0"}');
INSERT INTO "events" VALUES(2,2,'abandoned',1,'2026-12-31T03:12:05.219836Z','{"player": 2}');
INSERT INTO "events" VALUES(2,3,'game_ended',1,'2026-12-31T03:12:05.219836Z','{"winner": null, "reason": "abandoned"}');
INSERT INTO "events" VALUES(3,1,'game_started',1,'2026-12-31T03:12:05.076715Z','{"uuid": "af72ffba-eb5f-4038-9a18-ba4daf664032", "mode": "hvh", "seats": [{"name": null, "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 6855738768266051, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "series": "af72ffba-eb5f-4038-9a18-ba4daf664032"}');
INSERT INTO "events" VALUES(3,2,'ship_placed',1,'2026-12-31T03:12:05.270046Z','{"player": 1, "ship": "E6-H6"}');
INSERT INTO "events" VALUES(3,3,'ship_placed',1,'2026-12-31T03:12:05.270046Z','{"player": 1, "ship": "A1-C1"}');
INSERT INTO "events" VALUES(3,4,'ship_placed',1,'2026-12-31T03:12:05.270046Z','{"player": 1, "ship": "H2-J2"}');
INSERT INTO "events" VALUES(3,5,'ship_placed',1,'2026-12-31T03:12:05.270046Z','{"player": 1, "ship": "I8-J8"}');
INSERT INTO "events" VALUES(3,6,'ship_placed',1,'2026-12-31T03:12:05.270046Z','{"player": 1, "ship": "F10-G10"}');
INSERT INTO "events" VALUES(3,7,'ship_placed',1,'2026-12-31T03:12:05.270046Z','{"player": 1, "ship": "C10-D10"}');
INSERT INTO "events" VALUES(3,8,'ship_placed',1,'2026-12-31T03:12:05.270046Z','{"player": 1, "ship": "A9"}');
INSERT INTO "events" VALUES(3,9,'ship_placed',1,'2026-12-31T03:12:05.270046Z','{"player": 1, "ship": "A7"}');
INSERT INTO "events" VALUES(3,10,'ship_placed',1,'2026-12-31T03:12:05.270046Z','{"player": 1, "ship": "D8"}');
INSERT INTO "events" VALUES(3,11,'ship_placed',1,'2026-12-31T03:12:05.270046Z','{"player": 1, "ship": "B5"}');
INSERT INTO "events" VALUES(3,12,'fleet_confirmed',1,'2026-12-31T03:12:05.270195Z','{"player": 1}');
INSERT INTO "events" VALUES(3,13,'abandoned',1,'2026-12-31T03:12:07.082337Z','{"player": 1}');
INSERT INTO "events" VALUES(3,14,'game_ended',1,'2026-12-31T03:12:07.082337Z','{"winner": null, "reason": "abandoned"}');
CREATE TABLE games (
	id INTEGER NOT NULL, 
	uuid TEXT NOT NULL, 
	contest BOOLEAN NOT NULL, 
	tournament TEXT, 
	fixture INTEGER, 
	PRIMARY KEY (id), 
	UNIQUE (tournament, fixture), 
	UNIQUE (uuid)
);
INSERT INTO "games" VALUES(1,'fc7345d6-fac6-493a-94de-01ac63c34558',0,NULL,NULL);
INSERT INTO "games" VALUES(2,'9413dfac-b8ef-41d5-9e76-24edc1617dd0',0,NULL,NULL);
INSERT INTO "games" VALUES(3,'af72ffba-eb5f-4038-9a18-ba4daf664032',0,NULL,NULL);
CREATE TABLE notes (
	stream TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	type TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	at TEXT NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (stream, seq)
)
 WITHOUT ROWID

;
INSERT INTO "notes" VALUES('hosting',1,'game_hosted',1,'2026-12-31T03:12:05.060905Z','{"series": "fc7345d6-fac6-493a-94de-01ac63c34558", "seat": null, "game": "fc7345d6-fac6-493a-94de-01ac63c34558", "role": "watches"}');
INSERT INTO "notes" VALUES('hosting',2,'game_hosted',1,'2026-12-31T03:12:05.063612Z','{"series": "9413dfac-b8ef-41d5-9e76-24edc1617dd0", "seat": null, "game": "9413dfac-b8ef-41d5-9e76-24edc1617dd0", "role": "watches"}');
INSERT INTO "notes" VALUES('hosting',3,'game_hosted',1,'2026-12-31T03:12:05.079262Z','{"series": "af72ffba-eb5f-4038-9a18-ba4daf664032", "seat": null, "game": "af72ffba-eb5f-4038-9a18-ba4daf664032", "role": "plays"}');
INSERT INTO "notes" VALUES('seats',1,'seat_taken',1,'2026-12-31T03:12:05.064445Z','{"game": "fc7345d6-fac6-493a-94de-01ac63c34558", "player": null}');
INSERT INTO "notes" VALUES('seats',2,'seat_taken',1,'2026-12-31T03:12:05.065001Z','{"game": "9413dfac-b8ef-41d5-9e76-24edc1617dd0", "player": null}');
CREATE TABLE tournaments (
	id INTEGER NOT NULL, 
	uuid TEXT NOT NULL, 
	folder TEXT NOT NULL, 
	"plan" TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (uuid)
);
CREATE INDEX games_by_kind ON games (contest, id);
CREATE TRIGGER games_no_update BEFORE UPDATE ON games BEGIN SELECT RAISE(ABORT, 'games is append-only'); END;
CREATE TRIGGER games_no_delete BEFORE DELETE ON games BEGIN SELECT RAISE(ABORT, 'games is append-only'); END;
CREATE TRIGGER games_no_replace BEFORE INSERT ON games WHEN EXISTS (SELECT 1 FROM games WHERE id = NEW.id OR uuid = NEW.uuid OR (tournament = NEW.tournament AND fixture = NEW.fixture)) BEGIN SELECT RAISE(ABORT, 'games is append-only'); END;
CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'events is append-only'); END;
CREATE TRIGGER events_no_delete BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'events is append-only'); END;
CREATE TRIGGER events_no_replace BEFORE INSERT ON events WHEN EXISTS (SELECT 1 FROM events WHERE game = NEW.game AND seq = NEW.seq) BEGIN SELECT RAISE(ABORT, 'events is append-only'); END;
CREATE TRIGGER choices_no_update BEFORE UPDATE ON choices BEGIN SELECT RAISE(ABORT, 'choices is append-only'); END;
CREATE TRIGGER choices_no_delete BEFORE DELETE ON choices BEGIN SELECT RAISE(ABORT, 'choices is append-only'); END;
CREATE TRIGGER choices_no_replace BEFORE INSERT ON choices WHEN EXISTS (SELECT 1 FROM choices WHERE id = NEW.id) BEGIN SELECT RAISE(ABORT, 'choices is append-only'); END;
CREATE TRIGGER tournaments_no_update BEFORE UPDATE ON tournaments BEGIN SELECT RAISE(ABORT, 'tournaments is append-only'); END;
CREATE TRIGGER tournaments_no_delete BEFORE DELETE ON tournaments BEGIN SELECT RAISE(ABORT, 'tournaments is append-only'); END;
CREATE TRIGGER tournaments_no_replace BEFORE INSERT ON tournaments WHEN EXISTS (SELECT 1 FROM tournaments WHERE id = NEW.id OR uuid = NEW.uuid) BEGIN SELECT RAISE(ABORT, 'tournaments is append-only'); END;
CREATE TRIGGER notes_no_update BEFORE UPDATE ON notes BEGIN SELECT RAISE(ABORT, 'notes is append-only'); END;
CREATE TRIGGER notes_no_delete BEFORE DELETE ON notes BEGIN SELECT RAISE(ABORT, 'notes is append-only'); END;
CREATE TRIGGER notes_no_replace BEFORE INSERT ON notes WHEN EXISTS (SELECT 1 FROM notes WHERE stream = NEW.stream AND seq = NEW.seq) BEGIN SELECT RAISE(ABORT, 'notes is append-only'); END;
COMMIT;
