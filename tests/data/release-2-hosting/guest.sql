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
INSERT INTO "games" VALUES(1,'5ebc15ae-4627-4864-813f-56c283707618',0,NULL,NULL);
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
INSERT INTO "notes" VALUES('joined/1',1,'game_joined',1,'2026-12-30T00:08:04.051425Z','{"round": 1, "seat": 2, "link": "9d2a1fb65a707b0549675091dfe629937ea48bbb8d890be181947f5148790af0"}');
INSERT INTO "notes" VALUES('joined/1',2,'news_seen',1,'2026-12-30T00:08:04.056450Z','{"after": 0, "events": [{"game": 1, "seq": 1, "at": "2026-12-30T00:08:01.899430Z", "type": "game_started", "version": 1, "uuid": "5ebc15ae-4627-4864-813f-56c283707618", "mode": "hvh", "seats": [{"name": "Bob", "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": null, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "series": "5ebc15ae-4627-4864-813f-56c283707618"}], "players": {"1": {"unplaced": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]}, "2": {"unplaced": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]}}}');
INSERT INTO "notes" VALUES('joined/1',3,'news_seen',1,'2026-12-30T00:08:04.079260Z','{"after": 1, "events": [{"game": 1, "seq": 2, "at": "2026-12-30T00:08:04.072629Z", "type": "named", "version": 1, "player": 2, "name": "\u0410\u043d\u044f"}], "players": {"1": {"unplaced": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]}, "2": {"unplaced": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]}}}');
INSERT INTO "notes" VALUES('joined/1',4,'news_seen',1,'2026-12-30T00:08:05.229780Z','{"after": 2, "events": [{"game": 1, "seq": 3, "at": "2026-12-30T00:08:04.558274Z", "type": "ship_placed", "version": 1, "player": 1, "ship": null}, {"game": 1, "seq": 4, "at": "2026-12-30T00:08:04.558274Z", "type": "ship_placed", "version": 1, "player": 1, "ship": null}, {"game": 1, "seq": 5, "at": "2026-12-30T00:08:04.558274Z", "type": "ship_placed", "version": 1, "player": 1, "ship": null}, {"game": 1, "seq": 6, "at": "2026-12-30T00:08:04.558274Z", "type": "ship_placed", "version": 1, "player": 1, "ship": null}, {"game": 1, "seq": 7, "at": "2026-12-30T00:08:04.558274Z", "type": "ship_placed", "version": 1, "player": 1, "ship": null}, {"game": 1, "seq": 8, "at": "2026-12-30T00:08:04.558274Z", "type": "ship_placed", "version": 1, "player": 1, "ship": null}, {"game": 1, "seq": 9, "at": "2026-12-30T00:08:04.558274Z", "type": "ship_placed", "version": 1, "player": 1, "ship": null}, {"game": 1, "seq": 10, "at": "2026-12-30T00:08:04.558274Z", "type": "ship_placed", "version": 1, "player": 1, "ship": null}, {"game": 1, "seq": 11, "at": "2026-12-30T00:08:04.558274Z", "type": "ship_placed", "version": 1, "player": 1, "ship": null}, {"game": 1, "seq": 12, "at": "2026-12-30T00:08:04.558274Z", "type": "ship_placed", "version": 1, "player": 1, "ship": null}, {"game": 1, "seq": 13, "at": "2026-12-30T00:08:04.558376Z", "type": "fleet_confirmed", "version": 1, "player": 1}], "players": {"1": {"unplaced": []}, "2": {"unplaced": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]}}}');
INSERT INTO "notes" VALUES('joined/1',5,'news_seen',1,'2026-12-30T00:08:05.254187Z','{"after": 13, "events": [{"game": 1, "seq": 14, "at": "2026-12-30T00:08:05.241109Z", "type": "ship_placed", "version": 1, "player": 2, "ship": "G10-J10", "by_hand": true}, {"game": 1, "seq": 15, "at": "2026-12-30T00:08:05.241109Z", "type": "ship_placed", "version": 1, "player": 2, "ship": "J1-J3", "by_hand": true}, {"game": 1, "seq": 16, "at": "2026-12-30T00:08:05.241109Z", "type": "ship_placed", "version": 1, "player": 2, "ship": "A10-C10", "by_hand": true}, {"game": 1, "seq": 17, "at": "2026-12-30T00:08:05.241109Z", "type": "ship_placed", "version": 1, "player": 2, "ship": "A1-A2", "by_hand": true}, {"game": 1, "seq": 18, "at": "2026-12-30T00:08:05.241109Z", "type": "ship_placed", "version": 1, "player": 2, "ship": "D4-E4", "by_hand": true}, {"game": 1, "seq": 19, "at": "2026-12-30T00:08:05.241109Z", "type": "ship_placed", "version": 1, "player": 2, "ship": "G7-H7", "by_hand": true}, {"game": 1, "seq": 20, "at": "2026-12-30T00:08:05.241109Z", "type": "ship_placed", "version": 1, "player": 2, "ship": "C1", "by_hand": true}, {"game": 1, "seq": 21, "at": "2026-12-30T00:08:05.241109Z", "type": "ship_placed", "version": 1, "player": 2, "ship": "F1", "by_hand": true}, {"game": 1, "seq": 22, "at": "2026-12-30T00:08:05.241109Z", "type": "ship_placed", "version": 1, "player": 2, "ship": "B6", "by_hand": true}, {"game": 1, "seq": 23, "at": "2026-12-30T00:08:05.241109Z", "type": "ship_placed", "version": 1, "player": 2, "ship": "E8", "by_hand": true}, {"game": 1, "seq": 24, "at": "2026-12-30T00:08:05.241211Z", "type": "fleet_confirmed", "version": 1, "player": 2}], "players": {"1": {"unplaced": []}, "2": {"unplaced": []}}}');
INSERT INTO "notes" VALUES('joined/1',6,'news_seen',1,'2026-12-30T00:08:06.455931Z','{"after": 24, "events": [{"game": 1, "seq": 25, "at": "2026-12-30T00:08:05.773419Z", "type": "shot", "version": 1, "player": 1, "cell": "B1", "result": "miss", "turn": 2}], "players": {"1": {"unplaced": []}, "2": {"unplaced": []}}}');
INSERT INTO "notes" VALUES('joined/1',7,'news_seen',1,'2026-12-30T00:08:06.474807Z','{"after": 25, "events": [{"game": 1, "seq": 26, "at": "2026-12-30T00:08:06.465360Z", "type": "shot", "version": 1, "player": 2, "cell": "A1", "result": "hit", "turn": 2}], "players": {"1": {"unplaced": []}, "2": {"unplaced": []}}}');
INSERT INTO "notes" VALUES('seats',1,'seat_taken',1,'2026-12-30T00:08:04.053258Z','{"game": "5ebc15ae-4627-4864-813f-56c283707618", "player": 2}');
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
