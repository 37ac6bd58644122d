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
INSERT INTO "choices" VALUES(1,2);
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
INSERT INTO "events" VALUES(1,1,'game_started',1,'2026-12-30T01:05:28.067288Z','{"uuid": "4b454d86-7c41-46e1-9ba8-39207352bdfc", "mode": "contest", "seats": [{"name": null, "level": null, "folder": "1"}, {"name": null, "level": null, "folder": "2"}], "first": 1, "letters": "en", "seed": null, "repeats_miss": true, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "sandboxed": true}');
INSERT INTO "events" VALUES(1,2,'ship_placed',1,'2026-12-30T01:05:28.443200Z','{"player": 1, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(1,3,'ship_placed',1,'2026-12-30T01:05:28.443200Z','{"player": 1, "ship": "C1-C3"}');
INSERT INTO "events" VALUES(1,4,'ship_placed',1,'2026-12-30T01:05:28.443200Z','{"player": 1, "ship": "E1-E3"}');
INSERT INTO "events" VALUES(1,5,'ship_placed',1,'2026-12-30T01:05:28.443200Z','{"player": 1, "ship": "G1-G2"}');
INSERT INTO "events" VALUES(1,6,'ship_placed',1,'2026-12-30T01:05:28.443200Z','{"player": 1, "ship": "I1-I2"}');
INSERT INTO "events" VALUES(1,7,'ship_placed',1,'2026-12-30T01:05:28.443200Z','{"player": 1, "ship": "A6-B6"}');
INSERT INTO "events" VALUES(1,8,'ship_placed',1,'2026-12-30T01:05:28.443200Z','{"player": 1, "ship": "D6"}');
INSERT INTO "events" VALUES(1,9,'ship_placed',1,'2026-12-30T01:05:28.443200Z','{"player": 1, "ship": "F6"}');
INSERT INTO "events" VALUES(1,10,'ship_placed',1,'2026-12-30T01:05:28.443200Z','{"player": 1, "ship": "H6"}');
INSERT INTO "events" VALUES(1,11,'ship_placed',1,'2026-12-30T01:05:28.443200Z','{"player": 1, "ship": "J6"}');
INSERT INTO "events" VALUES(1,12,'fleet_confirmed',1,'2026-12-30T01:05:28.443352Z','{"player": 1}');
INSERT INTO "events" VALUES(1,13,'ship_placed',1,'2026-12-30T01:05:28.646716Z','{"player": 2, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(1,14,'ship_placed',1,'2026-12-30T01:05:28.646716Z','{"player": 2, "ship": "C1-C3"}');
INSERT INTO "events" VALUES(1,15,'ship_placed',1,'2026-12-30T01:05:28.646716Z','{"player": 2, "ship": "E1-E3"}');
INSERT INTO "events" VALUES(1,16,'ship_placed',1,'2026-12-30T01:05:28.646716Z','{"player": 2, "ship": "G1-G2"}');
INSERT INTO "events" VALUES(1,17,'ship_placed',1,'2026-12-30T01:05:28.646716Z','{"player": 2, "ship": "I1-I2"}');
INSERT INTO "events" VALUES(1,18,'ship_placed',1,'2026-12-30T01:05:28.646716Z','{"player": 2, "ship": "A6-B6"}');
INSERT INTO "events" VALUES(1,19,'ship_placed',1,'2026-12-30T01:05:28.646716Z','{"player": 2, "ship": "D6"}');
INSERT INTO "events" VALUES(1,20,'ship_placed',1,'2026-12-30T01:05:28.646716Z','{"player": 2, "ship": "F6"}');
INSERT INTO "events" VALUES(1,21,'ship_placed',1,'2026-12-30T01:05:28.646716Z','{"player": 2, "ship": "H6"}');
INSERT INTO "events" VALUES(1,22,'ship_placed',1,'2026-12-30T01:05:28.646716Z','{"player": 2, "ship": "J6"}');
INSERT INTO "events" VALUES(1,23,'fleet_confirmed',1,'2026-12-30T01:05:28.646879Z','{"player": 2}');
INSERT INTO "events" VALUES(1,24,'shot',1,'2026-12-30T01:05:28.664627Z','{"player": 1, "cell": "A1", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(1,25,'shot',1,'2026-12-30T01:05:28.683664Z','{"player": 1, "cell": "C1", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(1,26,'shot',1,'2026-12-30T01:05:28.703005Z','{"player": 1, "cell": "E1", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(1,27,'shot',1,'2026-12-30T01:05:28.713232Z','{"player": 1, "cell": "G1", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(1,28,'shot',1,'2026-12-30T01:05:28.731057Z','{"player": 1, "cell": "I1", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(1,29,'shot',1,'2026-12-30T01:05:28.753041Z','{"player": 1, "cell": "A2", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(1,30,'shot',1,'2026-12-30T01:05:28.763447Z','{"player": 1, "cell": "C2", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(1,31,'shot',1,'2026-12-30T01:05:28.782501Z','{"player": 1, "cell": "E2", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(1,32,'shot',1,'2026-12-30T01:05:28.799035Z','{"player": 1, "cell": "G2", "result": "sunk", "turn": 1, "ship": "G1-G2"}');
INSERT INTO "events" VALUES(1,33,'shot',1,'2026-12-30T01:05:28.817846Z','{"player": 1, "cell": "I2", "result": "sunk", "turn": 1, "ship": "I1-I2"}');
INSERT INTO "events" VALUES(1,34,'shot',1,'2026-12-30T01:05:28.837641Z','{"player": 1, "cell": "A3", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(1,35,'shot',1,'2026-12-30T01:05:28.862907Z','{"player": 1, "cell": "C3", "result": "sunk", "turn": 1, "ship": "C1-C3"}');
INSERT INTO "events" VALUES(1,36,'shot',1,'2026-12-30T01:05:28.885657Z','{"player": 1, "cell": "E3", "result": "sunk", "turn": 1, "ship": "E1-E3"}');
INSERT INTO "events" VALUES(1,37,'shot',1,'2026-12-30T01:05:28.898733Z','{"player": 1, "cell": "A4", "result": "sunk", "turn": 1, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(1,38,'shot',1,'2026-12-30T01:05:28.918232Z','{"player": 1, "cell": "A6", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(1,39,'shot',1,'2026-12-30T01:05:28.926977Z','{"player": 1, "cell": "B6", "result": "sunk", "turn": 1, "ship": "A6-B6"}');
INSERT INTO "events" VALUES(1,40,'shot',1,'2026-12-30T01:05:28.942485Z','{"player": 1, "cell": "D6", "result": "sunk", "turn": 1, "ship": "D6"}');
INSERT INTO "events" VALUES(1,41,'shot',1,'2026-12-30T01:05:28.957456Z','{"player": 1, "cell": "F6", "result": "sunk", "turn": 1, "ship": "F6"}');
INSERT INTO "events" VALUES(1,42,'shot',1,'2026-12-30T01:05:28.970478Z','{"player": 1, "cell": "H6", "result": "sunk", "turn": 1, "ship": "H6"}');
INSERT INTO "events" VALUES(1,43,'clocked',1,'2026-12-30T01:05:28.978642Z','{"player": 1, "launches": 21, "slowest_ms": 19, "total_ms": 248}');
INSERT INTO "events" VALUES(1,44,'clocked',1,'2026-12-30T01:05:28.978671Z','{"player": 2, "launches": 1, "slowest_ms": 8, "total_ms": 8}');
INSERT INTO "events" VALUES(1,45,'played_on',1,'2026-12-30T01:05:29.246632Z','{"player": 2, "cells": ["B1", "D1", "A1", "C1", "E1", "G1", "I1", "A2", "C2", "E2", "G2", "I2", "A3", "C3", "E3", "A4", "A6", "B6", "D6", "F6", "H6", "J6"], "stopped": null}');
INSERT INTO "events" VALUES(1,46,'shot',1,'2026-12-30T01:05:29.246710Z','{"player": 1, "cell": "J6", "result": "sunk", "turn": null, "ship": "J6"}');
INSERT INTO "events" VALUES(1,47,'game_ended',1,'2026-12-30T01:05:29.246710Z','{"winner": 1, "reason": "fleet_sunk"}');
INSERT INTO "events" VALUES(2,1,'game_started',1,'2026-12-30T01:05:31.628732Z','{"uuid": "5d8bb1cc-b08f-41fe-a731-63e40e5c7603", "mode": "solo", "seats": [{"name": null, "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 1, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}}');
INSERT INTO "events" VALUES(2,2,'ship_placed',1,'2026-12-30T01:05:31.651607Z','{"player": 2, "ship": "G7-G10"}');
INSERT INTO "events" VALUES(2,3,'ship_placed',1,'2026-12-30T01:05:31.651607Z','{"player": 2, "ship": "A5-A7"}');
INSERT INTO "events" VALUES(2,4,'ship_placed',1,'2026-12-30T01:05:31.651607Z','{"player": 2, "ship": "B10-D10"}');
INSERT INTO "events" VALUES(2,5,'ship_placed',1,'2026-12-30T01:05:31.651607Z','{"player": 2, "ship": "A1-B1"}');
INSERT INTO "events" VALUES(2,6,'ship_placed',1,'2026-12-30T01:05:31.651607Z','{"player": 2, "ship": "H2-I2"}');
INSERT INTO "events" VALUES(2,7,'ship_placed',1,'2026-12-30T01:05:31.651607Z','{"player": 2, "ship": "J7-J8"}');
INSERT INTO "events" VALUES(2,8,'ship_placed',1,'2026-12-30T01:05:31.651607Z','{"player": 2, "ship": "D1"}');
INSERT INTO "events" VALUES(2,9,'ship_placed',1,'2026-12-30T01:05:31.651607Z','{"player": 2, "ship": "I4"}');
INSERT INTO "events" VALUES(2,10,'ship_placed',1,'2026-12-30T01:05:31.651607Z','{"player": 2, "ship": "E7"}');
INSERT INTO "events" VALUES(2,11,'ship_placed',1,'2026-12-30T01:05:31.651607Z','{"player": 2, "ship": "J10"}');
INSERT INTO "events" VALUES(2,12,'fleet_confirmed',1,'2026-12-30T01:05:31.651756Z','{"player": 2}');
INSERT INTO "events" VALUES(3,1,'game_started',1,'2026-12-30T01:05:33.385580Z','{"uuid": "66f1e548-8eac-49f3-9c24-6bee15e7a1ce", "mode": "solo", "seats": [{"name": null, "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 2, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}}');
INSERT INTO "events" VALUES(3,2,'ship_placed',1,'2026-12-30T01:05:33.440786Z','{"player": 2, "ship": "J6-J9"}');
INSERT INTO "events" VALUES(3,3,'ship_placed',1,'2026-12-30T01:05:33.440786Z','{"player": 2, "ship": "B3-D3"}');
INSERT INTO "events" VALUES(3,4,'ship_placed',1,'2026-12-30T01:05:33.440786Z','{"player": 2, "ship": "F7-H7"}');
INSERT INTO "events" VALUES(3,5,'ship_placed',1,'2026-12-30T01:05:33.440786Z','{"player": 2, "ship": "B1-C1"}');
INSERT INTO "events" VALUES(3,6,'ship_placed',1,'2026-12-30T01:05:33.440786Z','{"player": 2, "ship": "H4-I4"}');
INSERT INTO "events" VALUES(3,7,'ship_placed',1,'2026-12-30T01:05:33.440786Z','{"player": 2, "ship": "H9-H10"}');
INSERT INTO "events" VALUES(3,8,'ship_placed',1,'2026-12-30T01:05:33.440786Z','{"player": 2, "ship": "F1"}');
INSERT INTO "events" VALUES(3,9,'ship_placed',1,'2026-12-30T01:05:33.440786Z','{"player": 2, "ship": "I1"}');
INSERT INTO "events" VALUES(3,10,'ship_placed',1,'2026-12-30T01:05:33.440786Z','{"player": 2, "ship": "D8"}');
INSERT INTO "events" VALUES(3,11,'ship_placed',1,'2026-12-30T01:05:33.440786Z','{"player": 2, "ship": "E10"}');
INSERT INTO "events" VALUES(3,12,'fleet_confirmed',1,'2026-12-30T01:05:33.445133Z','{"player": 2}');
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
INSERT INTO "games" VALUES(1,'4b454d86-7c41-46e1-9ba8-39207352bdfc',1,NULL,NULL);
INSERT INTO "games" VALUES(2,'5d8bb1cc-b08f-41fe-a731-63e40e5c7603',0,NULL,NULL);
INSERT INTO "games" VALUES(3,'66f1e548-8eac-49f3-9c24-6bee15e7a1ce',0,NULL,NULL);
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
