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
INSERT INTO "events" VALUES(1,1,'game_started',1,'2026-12-25T15:24:43.017597Z','{"uuid": "6be05c76-4732-484c-ba11-974e6139ab35", "mode": "hvh", "seats": [{"name": "Bob", "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 3313356732604539, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "series": "6be05c76-4732-484c-ba11-974e6139ab35"}');
INSERT INTO "events" VALUES(1,2,'named',1,'2026-12-25T15:24:43.324500Z','{"player": 2, "name": "\u0410\u043d\u044f"}');
INSERT INTO "events" VALUES(1,3,'ship_placed',1,'2026-12-25T15:24:43.425939Z','{"player": 1, "ship": "A1-A4", "by_hand": true}');
INSERT INTO "events" VALUES(1,4,'ship_placed',1,'2026-12-25T15:24:43.425939Z','{"player": 1, "ship": "C1-C3", "by_hand": true}');
INSERT INTO "events" VALUES(1,5,'ship_placed',1,'2026-12-25T15:24:43.425939Z','{"player": 1, "ship": "E1-E3", "by_hand": true}');
INSERT INTO "events" VALUES(1,6,'ship_placed',1,'2026-12-25T15:24:43.425939Z','{"player": 1, "ship": "G1-G2", "by_hand": true}');
INSERT INTO "events" VALUES(1,7,'ship_placed',1,'2026-12-25T15:24:43.425939Z','{"player": 1, "ship": "I1-I2", "by_hand": true}');
INSERT INTO "events" VALUES(1,8,'ship_placed',1,'2026-12-25T15:24:43.425939Z','{"player": 1, "ship": "A6-B6", "by_hand": true}');
INSERT INTO "events" VALUES(1,9,'ship_placed',1,'2026-12-25T15:24:43.425939Z','{"player": 1, "ship": "D6", "by_hand": true}');
INSERT INTO "events" VALUES(1,10,'ship_placed',1,'2026-12-25T15:24:43.425939Z','{"player": 1, "ship": "F6", "by_hand": true}');
INSERT INTO "events" VALUES(1,11,'ship_placed',1,'2026-12-25T15:24:43.425939Z','{"player": 1, "ship": "H6", "by_hand": true}');
INSERT INTO "events" VALUES(1,12,'ship_placed',1,'2026-12-25T15:24:43.425939Z','{"player": 1, "ship": "J6", "by_hand": true}');
INSERT INTO "events" VALUES(1,13,'fleet_confirmed',1,'2026-12-25T15:24:43.426097Z','{"player": 1}');
INSERT INTO "events" VALUES(1,14,'ship_placed',1,'2026-12-25T15:24:43.529630Z','{"player": 2, "ship": "G10-J10", "by_hand": true}');
INSERT INTO "events" VALUES(1,15,'ship_placed',1,'2026-12-25T15:24:43.529630Z','{"player": 2, "ship": "J1-J3", "by_hand": true}');
INSERT INTO "events" VALUES(1,16,'ship_placed',1,'2026-12-25T15:24:43.529630Z','{"player": 2, "ship": "A10-C10", "by_hand": true}');
INSERT INTO "events" VALUES(1,17,'ship_placed',1,'2026-12-25T15:24:43.529630Z','{"player": 2, "ship": "A1-A2", "by_hand": true}');
INSERT INTO "events" VALUES(1,18,'ship_placed',1,'2026-12-25T15:24:43.529630Z','{"player": 2, "ship": "D4-E4", "by_hand": true}');
INSERT INTO "events" VALUES(1,19,'ship_placed',1,'2026-12-25T15:24:43.529630Z','{"player": 2, "ship": "G7-H7", "by_hand": true}');
INSERT INTO "events" VALUES(1,20,'ship_placed',1,'2026-12-25T15:24:43.529630Z','{"player": 2, "ship": "C1", "by_hand": true}');
INSERT INTO "events" VALUES(1,21,'ship_placed',1,'2026-12-25T15:24:43.529630Z','{"player": 2, "ship": "F1", "by_hand": true}');
INSERT INTO "events" VALUES(1,22,'ship_placed',1,'2026-12-25T15:24:43.529630Z','{"player": 2, "ship": "B6", "by_hand": true}');
INSERT INTO "events" VALUES(1,23,'ship_placed',1,'2026-12-25T15:24:43.529630Z','{"player": 2, "ship": "E8", "by_hand": true}');
INSERT INTO "events" VALUES(1,24,'fleet_confirmed',1,'2026-12-25T15:24:43.529766Z','{"player": 2}');
INSERT INTO "events" VALUES(1,25,'shot',1,'2026-12-25T15:24:43.621580Z','{"player": 1, "cell": "C1", "result": "sunk", "turn": 1, "ship": "C1"}');
INSERT INTO "events" VALUES(1,26,'surrendered',1,'2026-12-25T15:24:43.724252Z','{"player": 1}');
INSERT INTO "events" VALUES(1,27,'game_ended',1,'2026-12-25T15:24:43.724252Z','{"winner": 2, "reason": "surrender"}');
INSERT INTO "events" VALUES(2,1,'game_started',1,'2026-12-25T15:24:43.860550Z','{"uuid": "304b7ff5-0b75-4119-af73-b33b0c513f19", "mode": "hvh", "seats": [{"name": "Bob", "level": null}, {"name": "\u0410\u043d\u044f", "level": null}], "first": 2, "letters": "en", "seed": 3085242957293223, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "series": "6be05c76-4732-484c-ba11-974e6139ab35"}');
INSERT INTO "events" VALUES(2,2,'surrendered',1,'2026-12-25T15:24:43.992960Z','{"player": 2}');
INSERT INTO "events" VALUES(2,3,'game_ended',1,'2026-12-25T15:24:43.992960Z','{"winner": 1, "reason": "surrender"}');
INSERT INTO "events" VALUES(3,1,'game_started',1,'2026-12-25T15:24:46.204810Z','{"uuid": "0362918d-16c8-4208-9c70-26a6940a6fde", "mode": "hvc", "seats": [{"name": null, "level": null}, {"name": null, "level": "hard"}], "first": 1, "letters": "en", "seed": 1, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}}');
INSERT INTO "events" VALUES(3,2,'ship_placed',1,'2026-12-25T15:24:46.347956Z','{"player": 1, "ship": "H1-H4"}');
INSERT INTO "events" VALUES(3,3,'ship_placed',1,'2026-12-25T15:24:46.347956Z','{"player": 1, "ship": "J6-J8"}');
INSERT INTO "events" VALUES(3,4,'ship_placed',1,'2026-12-25T15:24:46.347956Z','{"player": 1, "ship": "E8-G8"}');
INSERT INTO "events" VALUES(3,5,'ship_placed',1,'2026-12-25T15:24:46.347956Z','{"player": 1, "ship": "A1-B1"}');
INSERT INTO "events" VALUES(3,6,'ship_placed',1,'2026-12-25T15:24:46.347956Z','{"player": 1, "ship": "A6-A7"}');
INSERT INTO "events" VALUES(3,7,'ship_placed',1,'2026-12-25T15:24:46.347956Z','{"player": 1, "ship": "B10-C10"}');
INSERT INTO "events" VALUES(3,8,'ship_placed',1,'2026-12-25T15:24:46.347956Z','{"player": 1, "ship": "E1"}');
INSERT INTO "events" VALUES(3,9,'ship_placed',1,'2026-12-25T15:24:46.347956Z','{"player": 1, "ship": "B3"}');
INSERT INTO "events" VALUES(3,10,'ship_placed',1,'2026-12-25T15:24:46.347956Z','{"player": 1, "ship": "J4"}');
INSERT INTO "events" VALUES(3,11,'ship_placed',1,'2026-12-25T15:24:46.347956Z','{"player": 1, "ship": "E5"}');
INSERT INTO "events" VALUES(3,12,'fleet_confirmed',1,'2026-12-25T15:24:46.348082Z','{"player": 1}');
INSERT INTO "events" VALUES(3,13,'ship_placed',1,'2026-12-25T15:24:46.471608Z','{"player": 2, "ship": "A4-A7"}');
INSERT INTO "events" VALUES(3,14,'ship_placed',1,'2026-12-25T15:24:46.471608Z','{"player": 2, "ship": "A1-C1"}');
INSERT INTO "events" VALUES(3,15,'ship_placed',1,'2026-12-25T15:24:46.471608Z','{"player": 2, "ship": "C10-E10"}');
INSERT INTO "events" VALUES(3,16,'ship_placed',1,'2026-12-25T15:24:46.471608Z','{"player": 2, "ship": "A9-A10"}');
INSERT INTO "events" VALUES(3,17,'ship_placed',1,'2026-12-25T15:24:46.471608Z','{"player": 2, "ship": "G9-G10"}');
INSERT INTO "events" VALUES(3,18,'ship_placed',1,'2026-12-25T15:24:46.471608Z','{"player": 2, "ship": "I10-J10"}');
INSERT INTO "events" VALUES(3,19,'ship_placed',1,'2026-12-25T15:24:46.471608Z','{"player": 2, "ship": "F2"}');
INSERT INTO "events" VALUES(3,20,'ship_placed',1,'2026-12-25T15:24:46.471608Z','{"player": 2, "ship": "H4"}');
INSERT INTO "events" VALUES(3,21,'ship_placed',1,'2026-12-25T15:24:46.471608Z','{"player": 2, "ship": "E5"}');
INSERT INTO "events" VALUES(3,22,'ship_placed',1,'2026-12-25T15:24:46.471608Z','{"player": 2, "ship": "I6"}');
INSERT INTO "events" VALUES(3,23,'fleet_confirmed',1,'2026-12-25T15:24:46.471725Z','{"player": 2}');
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
INSERT INTO "games" VALUES(1,'6be05c76-4732-484c-ba11-974e6139ab35',0,NULL,NULL);
INSERT INTO "games" VALUES(2,'304b7ff5-0b75-4119-af73-b33b0c513f19',0,NULL,NULL);
INSERT INTO "games" VALUES(3,'0362918d-16c8-4208-9c70-26a6940a6fde',0,NULL,NULL);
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
INSERT INTO "notes" VALUES('hosting',1,'host_started',1,'2026-12-25T15:24:42.942084Z','{"port": 37705, "bases": ["http://127.0.0.1:37705"]}');
INSERT INTO "notes" VALUES('hosting',2,'game_hosted',1,'2026-12-25T15:24:43.020235Z','{"series": "6be05c76-4732-484c-ba11-974e6139ab35", "seat": null, "game": "6be05c76-4732-484c-ba11-974e6139ab35"}');
INSERT INTO "notes" VALUES('hosting',3,'link_made',1,'2026-12-25T15:24:43.157820Z','{"series": "6be05c76-4732-484c-ba11-974e6139ab35", "seat": 1, "sha256": "79b768ae1c7ed6742d29bed14d1152e94706cc9e96e59f34ed49f94adbb59236"}');
INSERT INTO "notes" VALUES('hosting',4,'link_made',1,'2026-12-25T15:24:43.165551Z','{"series": "6be05c76-4732-484c-ba11-974e6139ab35", "seat": 2, "sha256": "a867bf3e7cf2272f12418eda6af54ae1299a15c5a5f00aae3e31b74fa8fcc327"}');
INSERT INTO "notes" VALUES('hosting',5,'link_made',1,'2026-12-25T15:24:43.177674Z','{"series": "6be05c76-4732-484c-ba11-974e6139ab35", "seat": null, "sha256": "39a710a49826de73cf208e140c1aa3250e51639e1cb70c3c380706d40c54a7a5"}');
INSERT INTO "notes" VALUES('hosting',6,'game_hosted',1,'2026-12-25T15:24:43.861284Z','{"series": "6be05c76-4732-484c-ba11-974e6139ab35", "seat": 2, "game": "304b7ff5-0b75-4119-af73-b33b0c513f19"}');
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
