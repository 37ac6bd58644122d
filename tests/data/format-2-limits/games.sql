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
INSERT INTO "choices" VALUES(1,3);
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
INSERT INTO "events" VALUES(1,1,'game_started',1,'2026-12-30T01:24:11.821770Z','{"uuid": "6cd78e60-6616-4e2b-aa40-86e421ea6891", "mode": "contest", "seats": [{"name": "hog", "level": null}, {"name": "fair", "level": null}], "first": 1, "letters": "en", "seed": null, "repeats_miss": true, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "sandboxed": true}');
INSERT INTO "events" VALUES(1,2,'ship_placed',1,'2026-12-30T01:24:11.822211Z','{"player": 1, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(1,3,'ship_placed',1,'2026-12-30T01:24:11.822211Z','{"player": 1, "ship": "C1-C3"}');
INSERT INTO "events" VALUES(1,4,'ship_placed',1,'2026-12-30T01:24:11.822211Z','{"player": 1, "ship": "E1-E3"}');
INSERT INTO "events" VALUES(1,5,'ship_placed',1,'2026-12-30T01:24:11.822211Z','{"player": 1, "ship": "G1-G2"}');
INSERT INTO "events" VALUES(1,6,'ship_placed',1,'2026-12-30T01:24:11.822211Z','{"player": 1, "ship": "I1-I2"}');
INSERT INTO "events" VALUES(1,7,'ship_placed',1,'2026-12-30T01:24:11.822211Z','{"player": 1, "ship": "A6-B6"}');
INSERT INTO "events" VALUES(1,8,'ship_placed',1,'2026-12-30T01:24:11.822211Z','{"player": 1, "ship": "D6"}');
INSERT INTO "events" VALUES(1,9,'ship_placed',1,'2026-12-30T01:24:11.822211Z','{"player": 1, "ship": "F6"}');
INSERT INTO "events" VALUES(1,10,'ship_placed',1,'2026-12-30T01:24:11.822211Z','{"player": 1, "ship": "H6"}');
INSERT INTO "events" VALUES(1,11,'ship_placed',1,'2026-12-30T01:24:11.822211Z','{"player": 1, "ship": "J6"}');
INSERT INTO "events" VALUES(1,12,'fleet_confirmed',1,'2026-12-30T01:24:11.822367Z','{"player": 1}');
INSERT INTO "events" VALUES(1,13,'ship_placed',1,'2026-12-30T01:24:11.822573Z','{"player": 2, "ship": "G10-J10"}');
INSERT INTO "events" VALUES(1,14,'ship_placed',1,'2026-12-30T01:24:11.822573Z','{"player": 2, "ship": "J1-J3"}');
INSERT INTO "events" VALUES(1,15,'ship_placed',1,'2026-12-30T01:24:11.822573Z','{"player": 2, "ship": "A10-C10"}');
INSERT INTO "events" VALUES(1,16,'ship_placed',1,'2026-12-30T01:24:11.822573Z','{"player": 2, "ship": "A1-A2"}');
INSERT INTO "events" VALUES(1,17,'ship_placed',1,'2026-12-30T01:24:11.822573Z','{"player": 2, "ship": "D4-E4"}');
INSERT INTO "events" VALUES(1,18,'ship_placed',1,'2026-12-30T01:24:11.822573Z','{"player": 2, "ship": "G7-H7"}');
INSERT INTO "events" VALUES(1,19,'ship_placed',1,'2026-12-30T01:24:11.822573Z','{"player": 2, "ship": "C1"}');
INSERT INTO "events" VALUES(1,20,'ship_placed',1,'2026-12-30T01:24:11.822573Z','{"player": 2, "ship": "F1"}');
INSERT INTO "events" VALUES(1,21,'ship_placed',1,'2026-12-30T01:24:11.822573Z','{"player": 2, "ship": "B6"}');
INSERT INTO "events" VALUES(1,22,'ship_placed',1,'2026-12-30T01:24:11.822573Z','{"player": 2, "ship": "E8"}');
INSERT INTO "events" VALUES(1,23,'fleet_confirmed',1,'2026-12-30T01:24:11.822699Z','{"player": 2}');
INSERT INTO "events" VALUES(1,24,'shot',1,'2026-12-30T01:24:11.822904Z','{"player": 1, "cell": "G10", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(1,25,'forfeited',1,'2026-12-30T01:24:11.822978Z','{"player": 1, "reason": "over_limit", "move": 2, "ms": 40, "detail": "memory", "evidence": "200", "output": "", "cpu_ms": 35}');
INSERT INTO "events" VALUES(1,26,'game_ended',1,'2026-12-30T01:24:11.822978Z','{"winner": 2, "reason": "over_limit"}');
INSERT INTO "events" VALUES(2,1,'game_started',1,'2026-12-30T01:24:11.908952Z','{"uuid": "e9512ec1-795d-4687-bcf5-c13b7c0c6306", "mode": "contest", "seats": [{"name": "hog", "level": null}, {"name": "fair", "level": null}], "first": 1, "letters": "en", "seed": null, "repeats_miss": true, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "sandboxed": true}');
INSERT INTO "events" VALUES(2,2,'ship_placed',1,'2026-12-30T01:24:11.909349Z','{"player": 1, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(2,3,'ship_placed',1,'2026-12-30T01:24:11.909349Z','{"player": 1, "ship": "C1-C3"}');
INSERT INTO "events" VALUES(2,4,'ship_placed',1,'2026-12-30T01:24:11.909349Z','{"player": 1, "ship": "E1-E3"}');
INSERT INTO "events" VALUES(2,5,'ship_placed',1,'2026-12-30T01:24:11.909349Z','{"player": 1, "ship": "G1-G2"}');
INSERT INTO "events" VALUES(2,6,'ship_placed',1,'2026-12-30T01:24:11.909349Z','{"player": 1, "ship": "I1-I2"}');
INSERT INTO "events" VALUES(2,7,'ship_placed',1,'2026-12-30T01:24:11.909349Z','{"player": 1, "ship": "A6-B6"}');
INSERT INTO "events" VALUES(2,8,'ship_placed',1,'2026-12-30T01:24:11.909349Z','{"player": 1, "ship": "D6"}');
INSERT INTO "events" VALUES(2,9,'ship_placed',1,'2026-12-30T01:24:11.909349Z','{"player": 1, "ship": "F6"}');
INSERT INTO "events" VALUES(2,10,'ship_placed',1,'2026-12-30T01:24:11.909349Z','{"player": 1, "ship": "H6"}');
INSERT INTO "events" VALUES(2,11,'ship_placed',1,'2026-12-30T01:24:11.909349Z','{"player": 1, "ship": "J6"}');
INSERT INTO "events" VALUES(2,12,'fleet_confirmed',1,'2026-12-30T01:24:11.909507Z','{"player": 1}');
INSERT INTO "events" VALUES(2,13,'ship_placed',1,'2026-12-30T01:24:11.909741Z','{"player": 2, "ship": "G10-J10"}');
INSERT INTO "events" VALUES(2,14,'ship_placed',1,'2026-12-30T01:24:11.909741Z','{"player": 2, "ship": "J1-J3"}');
INSERT INTO "events" VALUES(2,15,'ship_placed',1,'2026-12-30T01:24:11.909741Z','{"player": 2, "ship": "A10-C10"}');
INSERT INTO "events" VALUES(2,16,'ship_placed',1,'2026-12-30T01:24:11.909741Z','{"player": 2, "ship": "A1-A2"}');
INSERT INTO "events" VALUES(2,17,'ship_placed',1,'2026-12-30T01:24:11.909741Z','{"player": 2, "ship": "D4-E4"}');
INSERT INTO "events" VALUES(2,18,'ship_placed',1,'2026-12-30T01:24:11.909741Z','{"player": 2, "ship": "G7-H7"}');
INSERT INTO "events" VALUES(2,19,'ship_placed',1,'2026-12-30T01:24:11.909741Z','{"player": 2, "ship": "C1"}');
INSERT INTO "events" VALUES(2,20,'ship_placed',1,'2026-12-30T01:24:11.909741Z','{"player": 2, "ship": "F1"}');
INSERT INTO "events" VALUES(2,21,'ship_placed',1,'2026-12-30T01:24:11.909741Z','{"player": 2, "ship": "B6"}');
INSERT INTO "events" VALUES(2,22,'ship_placed',1,'2026-12-30T01:24:11.909741Z','{"player": 2, "ship": "E8"}');
INSERT INTO "events" VALUES(2,23,'fleet_confirmed',1,'2026-12-30T01:24:11.909883Z','{"player": 2}');
INSERT INTO "events" VALUES(2,24,'shot',1,'2026-12-30T01:24:11.910042Z','{"player": 1, "cell": "G10", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(2,25,'forfeited',1,'2026-12-30T01:24:11.910119Z','{"player": 1, "reason": "over_limit", "move": 2, "ms": 40, "detail": "processes", "evidence": "200", "output": "", "cpu_ms": 35}');
INSERT INTO "events" VALUES(2,26,'game_ended',1,'2026-12-30T01:24:11.910119Z','{"winner": 2, "reason": "over_limit"}');
INSERT INTO "events" VALUES(3,1,'game_started',1,'2026-12-30T01:24:11.988948Z','{"uuid": "af11b7f2-38ff-47eb-b6ef-3b5eb0e01d62", "mode": "hvh", "seats": [{"name": null, "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 987654321, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}}');
INSERT INTO "events" VALUES(3,2,'ship_placed',1,'2026-12-30T01:24:11.989312Z','{"player": 1, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(3,3,'ship_placed',1,'2026-12-30T01:24:11.989312Z','{"player": 1, "ship": "C1-C3"}');
INSERT INTO "events" VALUES(3,4,'ship_placed',1,'2026-12-30T01:24:11.989312Z','{"player": 1, "ship": "E1-E3"}');
INSERT INTO "events" VALUES(3,5,'ship_placed',1,'2026-12-30T01:24:11.989312Z','{"player": 1, "ship": "G1-G2"}');
INSERT INTO "events" VALUES(3,6,'ship_placed',1,'2026-12-30T01:24:11.989312Z','{"player": 1, "ship": "I1-I2"}');
INSERT INTO "events" VALUES(3,7,'ship_placed',1,'2026-12-30T01:24:11.989312Z','{"player": 1, "ship": "A6-B6"}');
INSERT INTO "events" VALUES(3,8,'ship_placed',1,'2026-12-30T01:24:11.989312Z','{"player": 1, "ship": "D6"}');
INSERT INTO "events" VALUES(3,9,'ship_placed',1,'2026-12-30T01:24:11.989312Z','{"player": 1, "ship": "F6"}');
INSERT INTO "events" VALUES(3,10,'ship_placed',1,'2026-12-30T01:24:11.989312Z','{"player": 1, "ship": "H6"}');
INSERT INTO "events" VALUES(3,11,'ship_placed',1,'2026-12-30T01:24:11.989312Z','{"player": 1, "ship": "J6"}');
INSERT INTO "events" VALUES(3,12,'fleet_confirmed',1,'2026-12-30T01:24:11.989480Z','{"player": 1}');
INSERT INTO "events" VALUES(3,13,'ship_placed',1,'2026-12-30T01:24:11.989719Z','{"player": 2, "ship": "G10-J10"}');
INSERT INTO "events" VALUES(3,14,'ship_placed',1,'2026-12-30T01:24:11.989719Z','{"player": 2, "ship": "J1-J3"}');
INSERT INTO "events" VALUES(3,15,'ship_placed',1,'2026-12-30T01:24:11.989719Z','{"player": 2, "ship": "A10-C10"}');
INSERT INTO "events" VALUES(3,16,'ship_placed',1,'2026-12-30T01:24:11.989719Z','{"player": 2, "ship": "A1-A2"}');
INSERT INTO "events" VALUES(3,17,'ship_placed',1,'2026-12-30T01:24:11.989719Z','{"player": 2, "ship": "D4-E4"}');
INSERT INTO "events" VALUES(3,18,'ship_placed',1,'2026-12-30T01:24:11.989719Z','{"player": 2, "ship": "G7-H7"}');
INSERT INTO "events" VALUES(3,19,'ship_placed',1,'2026-12-30T01:24:11.989719Z','{"player": 2, "ship": "C1"}');
INSERT INTO "events" VALUES(3,20,'ship_placed',1,'2026-12-30T01:24:11.989719Z','{"player": 2, "ship": "F1"}');
INSERT INTO "events" VALUES(3,21,'ship_placed',1,'2026-12-30T01:24:11.989719Z','{"player": 2, "ship": "B6"}');
INSERT INTO "events" VALUES(3,22,'ship_placed',1,'2026-12-30T01:24:11.989719Z','{"player": 2, "ship": "E8"}');
INSERT INTO "events" VALUES(3,23,'fleet_confirmed',1,'2026-12-30T01:24:11.989912Z','{"player": 2}');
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
INSERT INTO "games" VALUES(1,'6cd78e60-6616-4e2b-aa40-86e421ea6891',1,NULL,NULL);
INSERT INTO "games" VALUES(2,'e9512ec1-795d-4687-bcf5-c13b7c0c6306',1,NULL,NULL);
INSERT INTO "games" VALUES(3,'af11b7f2-38ff-47eb-b6ef-3b5eb0e01d62',0,NULL,NULL);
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
