BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('sb_0001');
CREATE TABLE choices (
	id INTEGER NOT NULL, 
	game INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(game) REFERENCES games (id)
);
INSERT INTO "choices" VALUES(1,1);
INSERT INTO "choices" VALUES(2,2);
INSERT INTO "choices" VALUES(3,3);
INSERT INTO "choices" VALUES(4,4);
INSERT INTO "choices" VALUES(5,5);
INSERT INTO "choices" VALUES(6,6);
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
INSERT INTO "events" VALUES(1,1,'game_started',1,'2026-12-25T14:31:37.034605Z','{"uuid": "398021c2-8d8d-4b10-a9a6-875f1598a566", "mode": "solo", "seats": [{"name": null, "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 5454737110981935, "repeats_miss": false, "fixture": null}');
INSERT INTO "events" VALUES(1,2,'ship_placed',1,'2026-12-25T14:31:37.034820Z','{"player": 2, "ship": "G10-J10"}');
INSERT INTO "events" VALUES(1,3,'ship_placed',1,'2026-12-25T14:31:37.034820Z','{"player": 2, "ship": "J1-J3"}');
INSERT INTO "events" VALUES(1,4,'ship_placed',1,'2026-12-25T14:31:37.034820Z','{"player": 2, "ship": "A10-C10"}');
INSERT INTO "events" VALUES(1,5,'ship_placed',1,'2026-12-25T14:31:37.034820Z','{"player": 2, "ship": "A1-A2"}');
INSERT INTO "events" VALUES(1,6,'ship_placed',1,'2026-12-25T14:31:37.034820Z','{"player": 2, "ship": "D4-E4"}');
INSERT INTO "events" VALUES(1,7,'ship_placed',1,'2026-12-25T14:31:37.034820Z','{"player": 2, "ship": "G7-H7"}');
INSERT INTO "events" VALUES(1,8,'ship_placed',1,'2026-12-25T14:31:37.034820Z','{"player": 2, "ship": "C1"}');
INSERT INTO "events" VALUES(1,9,'ship_placed',1,'2026-12-25T14:31:37.034820Z','{"player": 2, "ship": "F1"}');
INSERT INTO "events" VALUES(1,10,'ship_placed',1,'2026-12-25T14:31:37.034820Z','{"player": 2, "ship": "B6"}');
INSERT INTO "events" VALUES(1,11,'ship_placed',1,'2026-12-25T14:31:37.034820Z','{"player": 2, "ship": "E8"}');
INSERT INTO "events" VALUES(1,12,'fleet_confirmed',1,'2026-12-25T14:31:37.034978Z','{"player": 2}');
INSERT INTO "events" VALUES(1,13,'shot',1,'2026-12-25T14:31:37.059957Z','{"player": 1, "cell": "C1", "result": "sunk", "turn": 1}');
INSERT INTO "events" VALUES(1,14,'shot',1,'2026-12-25T14:31:37.081263Z','{"player": 1, "cell": "A1", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(1,15,'shot',1,'2026-12-25T14:31:37.102215Z','{"player": 1, "cell": "B9", "result": "miss", "turn": 1}');
INSERT INTO "events" VALUES(2,1,'game_started',1,'2026-12-25T14:31:37.120854Z','{"uuid": "6cf8177b-8d8d-4783-9f26-847fe79f8a9c", "mode": "hvc", "seats": [{"name": "Ann", "level": null}, {"name": null, "level": "hard"}], "first": 1, "letters": "en", "seed": 3, "repeats_miss": false, "fixture": null}');
INSERT INTO "events" VALUES(2,2,'ship_placed',1,'2026-12-25T14:31:37.131844Z','{"player": 1, "ship": "G4-J4"}');
INSERT INTO "events" VALUES(2,3,'ship_placed',1,'2026-12-25T14:31:37.131844Z','{"player": 1, "ship": "G7-I7"}');
INSERT INTO "events" VALUES(2,4,'ship_placed',1,'2026-12-25T14:31:37.131844Z','{"player": 1, "ship": "A9-C9"}');
INSERT INTO "events" VALUES(2,5,'ship_placed',1,'2026-12-25T14:31:37.131844Z','{"player": 1, "ship": "A3-A4"}');
INSERT INTO "events" VALUES(2,6,'ship_placed',1,'2026-12-25T14:31:37.131844Z','{"player": 1, "ship": "C6-C7"}');
INSERT INTO "events" VALUES(2,7,'ship_placed',1,'2026-12-25T14:31:37.131844Z','{"player": 1, "ship": "H9-I9"}');
INSERT INTO "events" VALUES(2,8,'ship_placed',1,'2026-12-25T14:31:37.131844Z','{"player": 1, "ship": "A1"}');
INSERT INTO "events" VALUES(2,9,'ship_placed',1,'2026-12-25T14:31:37.131844Z','{"player": 1, "ship": "F1"}');
INSERT INTO "events" VALUES(2,10,'ship_placed',1,'2026-12-25T14:31:37.131844Z','{"player": 1, "ship": "I2"}');
INSERT INTO "events" VALUES(2,11,'ship_placed',1,'2026-12-25T14:31:37.131844Z','{"player": 1, "ship": "C4"}');
INSERT INTO "events" VALUES(2,12,'fleet_confirmed',1,'2026-12-25T14:31:37.131970Z','{"player": 1}');
INSERT INTO "events" VALUES(2,13,'ship_placed',1,'2026-12-25T14:31:37.137022Z','{"player": 2, "ship": "C1-F1"}');
INSERT INTO "events" VALUES(2,14,'ship_placed',1,'2026-12-25T14:31:37.137022Z','{"player": 2, "ship": "A1-A3"}');
INSERT INTO "events" VALUES(2,15,'ship_placed',1,'2026-12-25T14:31:37.137022Z','{"player": 2, "ship": "A8-A10"}');
INSERT INTO "events" VALUES(2,16,'ship_placed',1,'2026-12-25T14:31:37.137022Z','{"player": 2, "ship": "C3-D3"}');
INSERT INTO "events" VALUES(2,17,'ship_placed',1,'2026-12-25T14:31:37.137022Z','{"player": 2, "ship": "A5-A6"}');
INSERT INTO "events" VALUES(2,18,'ship_placed',1,'2026-12-25T14:31:37.137022Z','{"player": 2, "ship": "C9-C10"}');
INSERT INTO "events" VALUES(2,19,'ship_placed',1,'2026-12-25T14:31:37.137022Z','{"player": 2, "ship": "H5"}');
INSERT INTO "events" VALUES(2,20,'ship_placed',1,'2026-12-25T14:31:37.137022Z','{"player": 2, "ship": "E6"}');
INSERT INTO "events" VALUES(2,21,'ship_placed',1,'2026-12-25T14:31:37.137022Z','{"player": 2, "ship": "G9"}');
INSERT INTO "events" VALUES(2,22,'ship_placed',1,'2026-12-25T14:31:37.137022Z','{"player": 2, "ship": "I9"}');
INSERT INTO "events" VALUES(2,23,'fleet_confirmed',1,'2026-12-25T14:31:37.137133Z','{"player": 2}');
INSERT INTO "events" VALUES(2,24,'shot',1,'2026-12-25T14:31:37.166510Z','{"player": 1, "cell": "H5", "result": "sunk", "turn": 1}');
INSERT INTO "events" VALUES(2,25,'shot',1,'2026-12-25T14:31:37.181523Z','{"player": 1, "cell": "A1", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(2,26,'hint_taken',1,'2026-12-25T14:31:37.367016Z','{"player": 1, "cell": "B1"}');
INSERT INTO "events" VALUES(2,27,'shot',1,'2026-12-25T14:31:37.383431Z','{"player": 1, "cell": "B2", "result": "miss", "turn": 2}');
INSERT INTO "events" VALUES(2,28,'shot',1,'2026-12-25T14:31:37.388283Z','{"player": 2, "cell": "H10", "result": "miss", "turn": 1}');
INSERT INTO "events" VALUES(3,1,'game_started',1,'2026-12-25T14:31:37.401694Z','{"uuid": "43b3920d-69eb-4c12-8e29-9a2b3547f924", "mode": "hvc", "seats": [{"name": null, "level": null}, {"name": null, "level": "normal"}], "first": 1, "letters": "en", "seed": 4403166715000164, "repeats_miss": false, "fixture": null}');
INSERT INTO "events" VALUES(3,2,'ship_placed',1,'2026-12-25T14:31:37.408072Z','{"player": 2, "ship": "G7-J7"}');
INSERT INTO "events" VALUES(3,3,'ship_placed',1,'2026-12-25T14:31:37.408072Z','{"player": 2, "ship": "E3-E5"}');
INSERT INTO "events" VALUES(3,4,'ship_placed',1,'2026-12-25T14:31:37.408072Z','{"player": 2, "ship": "A9-C9"}');
INSERT INTO "events" VALUES(3,5,'ship_placed',1,'2026-12-25T14:31:37.408072Z','{"player": 2, "ship": "C1-C2"}');
INSERT INTO "events" VALUES(3,6,'ship_placed',1,'2026-12-25T14:31:37.408072Z','{"player": 2, "ship": "A2-A3"}');
INSERT INTO "events" VALUES(3,7,'ship_placed',1,'2026-12-25T14:31:37.408072Z','{"player": 2, "ship": "G10-H10"}');
INSERT INTO "events" VALUES(3,8,'ship_placed',1,'2026-12-25T14:31:37.408072Z','{"player": 2, "ship": "H1"}');
INSERT INTO "events" VALUES(3,9,'ship_placed',1,'2026-12-25T14:31:37.408072Z','{"player": 2, "ship": "J1"}');
INSERT INTO "events" VALUES(3,10,'ship_placed',1,'2026-12-25T14:31:37.408072Z','{"player": 2, "ship": "J4"}');
INSERT INTO "events" VALUES(3,11,'ship_placed',1,'2026-12-25T14:31:37.408072Z','{"player": 2, "ship": "J10"}');
INSERT INTO "events" VALUES(3,12,'fleet_confirmed',1,'2026-12-25T14:31:37.408129Z','{"player": 2}');
INSERT INTO "events" VALUES(3,13,'ship_placed',1,'2026-12-25T14:31:37.432582Z','{"player": 1, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(3,14,'ship_placed',1,'2026-12-25T14:31:37.432582Z','{"player": 1, "ship": "J10"}');
INSERT INTO "events" VALUES(4,1,'game_started',1,'2026-12-25T14:31:37.455149Z','{"uuid": "46fe22ea-7378-43f8-be20-782a40ef7cc7", "mode": "hvh", "seats": [{"name": null, "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 3531612351874956, "repeats_miss": false, "fixture": null}');
INSERT INTO "events" VALUES(4,2,'ship_placed',1,'2026-12-25T14:31:37.455353Z','{"player": 1, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(4,3,'ship_placed',1,'2026-12-25T14:31:37.455353Z','{"player": 1, "ship": "C1-C3"}');
INSERT INTO "events" VALUES(4,4,'ship_placed',1,'2026-12-25T14:31:37.455353Z','{"player": 1, "ship": "E1-E3"}');
INSERT INTO "events" VALUES(4,5,'ship_placed',1,'2026-12-25T14:31:37.455353Z','{"player": 1, "ship": "G1-G2"}');
INSERT INTO "events" VALUES(4,6,'ship_placed',1,'2026-12-25T14:31:37.455353Z','{"player": 1, "ship": "I1-I2"}');
INSERT INTO "events" VALUES(4,7,'ship_placed',1,'2026-12-25T14:31:37.455353Z','{"player": 1, "ship": "A6-B6"}');
INSERT INTO "events" VALUES(4,8,'ship_placed',1,'2026-12-25T14:31:37.455353Z','{"player": 1, "ship": "D6"}');
INSERT INTO "events" VALUES(4,9,'ship_placed',1,'2026-12-25T14:31:37.455353Z','{"player": 1, "ship": "F6"}');
INSERT INTO "events" VALUES(4,10,'ship_placed',1,'2026-12-25T14:31:37.455353Z','{"player": 1, "ship": "H6"}');
INSERT INTO "events" VALUES(4,11,'ship_placed',1,'2026-12-25T14:31:37.455353Z','{"player": 1, "ship": "J6"}');
INSERT INTO "events" VALUES(4,12,'fleet_confirmed',1,'2026-12-25T14:31:37.455464Z','{"player": 1}');
INSERT INTO "events" VALUES(4,13,'ship_placed',1,'2026-12-25T14:31:37.455588Z','{"player": 2, "ship": "G10-J10"}');
INSERT INTO "events" VALUES(4,14,'ship_placed',1,'2026-12-25T14:31:37.455588Z','{"player": 2, "ship": "J1-J3"}');
INSERT INTO "events" VALUES(4,15,'ship_placed',1,'2026-12-25T14:31:37.455588Z','{"player": 2, "ship": "A10-C10"}');
INSERT INTO "events" VALUES(4,16,'ship_placed',1,'2026-12-25T14:31:37.455588Z','{"player": 2, "ship": "A1-A2"}');
INSERT INTO "events" VALUES(4,17,'ship_placed',1,'2026-12-25T14:31:37.455588Z','{"player": 2, "ship": "D4-E4"}');
INSERT INTO "events" VALUES(4,18,'ship_placed',1,'2026-12-25T14:31:37.455588Z','{"player": 2, "ship": "G7-H7"}');
INSERT INTO "events" VALUES(4,19,'ship_placed',1,'2026-12-25T14:31:37.455588Z','{"player": 2, "ship": "C1"}');
INSERT INTO "events" VALUES(4,20,'ship_placed',1,'2026-12-25T14:31:37.455588Z','{"player": 2, "ship": "F1"}');
INSERT INTO "events" VALUES(4,21,'ship_placed',1,'2026-12-25T14:31:37.455588Z','{"player": 2, "ship": "B6"}');
INSERT INTO "events" VALUES(4,22,'ship_placed',1,'2026-12-25T14:31:37.455588Z','{"player": 2, "ship": "E8"}');
INSERT INTO "events" VALUES(4,23,'fleet_confirmed',1,'2026-12-25T14:31:37.455676Z','{"player": 2}');
INSERT INTO "events" VALUES(4,24,'shot',1,'2026-12-25T14:31:37.477870Z','{"player": 1, "cell": "C1", "result": "sunk", "turn": 1}');
INSERT INTO "events" VALUES(4,25,'shot',1,'2026-12-25T14:31:37.495211Z','{"player": 1, "cell": "A5", "result": "miss", "turn": 2}');
INSERT INTO "events" VALUES(4,26,'shot',1,'2026-12-25T14:31:37.513594Z','{"player": 2, "cell": "A1", "result": "hit", "turn": 2}');
INSERT INTO "events" VALUES(5,1,'game_started',1,'2026-12-25T14:31:37.528051Z','{"uuid": "feb48367-37f9-48cd-9cc5-e56fe612c4b8", "mode": "hvh", "seats": [{"name": null, "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 8977963336388381, "repeats_miss": false, "fixture": null}');
INSERT INTO "events" VALUES(5,2,'ship_placed',1,'2026-12-25T14:31:37.548391Z','{"player": 2, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(5,3,'ship_removed',1,'2026-12-25T14:31:37.562064Z','{"player": 2, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(5,4,'ship_placed',1,'2026-12-25T14:31:37.577889Z','{"player": 1, "ship": "C3-C5"}');
INSERT INTO "events" VALUES(6,1,'game_started',1,'2026-12-25T14:31:37.591986Z','{"uuid": "973c7cf9-e9dc-4560-9b50-7e07d326e79e", "mode": "cvc", "seats": [{"name": null, "level": "hard"}, {"name": null, "level": "easy"}], "first": 1, "letters": "en", "seed": 2616466675131059, "repeats_miss": false, "fixture": null}');
INSERT INTO "events" VALUES(6,2,'ship_placed',1,'2026-12-25T14:31:37.595789Z','{"player": 1, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(6,3,'ship_placed',1,'2026-12-25T14:31:37.595789Z','{"player": 1, "ship": "H1-J1"}');
INSERT INTO "events" VALUES(6,4,'ship_placed',1,'2026-12-25T14:31:37.595789Z','{"player": 1, "ship": "A8-A10"}');
INSERT INTO "events" VALUES(6,5,'ship_placed',1,'2026-12-25T14:31:37.595789Z','{"player": 1, "ship": "C1-D1"}');
INSERT INTO "events" VALUES(6,6,'ship_placed',1,'2026-12-25T14:31:37.595789Z','{"player": 1, "ship": "A6-B6"}');
INSERT INTO "events" VALUES(6,7,'ship_placed',1,'2026-12-25T14:31:37.595789Z','{"player": 1, "ship": "C10-D10"}');
INSERT INTO "events" VALUES(6,8,'ship_placed',1,'2026-12-25T14:31:37.595789Z','{"player": 1, "ship": "G5"}');
INSERT INTO "events" VALUES(6,9,'ship_placed',1,'2026-12-25T14:31:37.595789Z','{"player": 1, "ship": "E7"}');
INSERT INTO "events" VALUES(6,10,'ship_placed',1,'2026-12-25T14:31:37.595789Z','{"player": 1, "ship": "G7"}');
INSERT INTO "events" VALUES(6,11,'ship_placed',1,'2026-12-25T14:31:37.595789Z','{"player": 1, "ship": "G9"}');
INSERT INTO "events" VALUES(6,12,'fleet_confirmed',1,'2026-12-25T14:31:37.595849Z','{"player": 1}');
INSERT INTO "events" VALUES(6,13,'ship_placed',1,'2026-12-25T14:31:37.621600Z','{"player": 2, "ship": "G1-G4"}');
INSERT INTO "events" VALUES(6,14,'ship_placed',1,'2026-12-25T14:31:37.621600Z','{"player": 2, "ship": "C3-C5"}');
INSERT INTO "events" VALUES(6,15,'ship_placed',1,'2026-12-25T14:31:37.621600Z','{"player": 2, "ship": "H9-J9"}');
INSERT INTO "events" VALUES(6,16,'ship_placed',1,'2026-12-25T14:31:37.621600Z','{"player": 2, "ship": "A1-B1"}');
INSERT INTO "events" VALUES(6,17,'ship_placed',1,'2026-12-25T14:31:37.621600Z','{"player": 2, "ship": "G6-H6"}');
INSERT INTO "events" VALUES(6,18,'ship_placed',1,'2026-12-25T14:31:37.621600Z','{"player": 2, "ship": "B8-B9"}');
INSERT INTO "events" VALUES(6,19,'ship_placed',1,'2026-12-25T14:31:37.621600Z','{"player": 2, "ship": "D1"}');
INSERT INTO "events" VALUES(6,20,'ship_placed',1,'2026-12-25T14:31:37.621600Z','{"player": 2, "ship": "E5"}');
INSERT INTO "events" VALUES(6,21,'ship_placed',1,'2026-12-25T14:31:37.621600Z','{"player": 2, "ship": "D8"}');
INSERT INTO "events" VALUES(6,22,'ship_placed',1,'2026-12-25T14:31:37.621600Z','{"player": 2, "ship": "E10"}');
INSERT INTO "events" VALUES(6,23,'fleet_confirmed',1,'2026-12-25T14:31:37.621669Z','{"player": 2}');
INSERT INTO "events" VALUES(6,24,'shot',1,'2026-12-25T14:31:37.644552Z','{"player": 1, "cell": "C10", "result": "miss", "turn": 2}');
INSERT INTO "events" VALUES(6,25,'shot',1,'2026-12-25T14:31:37.645090Z','{"player": 2, "cell": "E7", "result": "sunk", "turn": 2}');
INSERT INTO "events" VALUES(6,26,'shot',1,'2026-12-25T14:31:37.645518Z','{"player": 2, "cell": "C5", "result": "miss", "turn": 1}');
INSERT INTO "events" VALUES(6,27,'shot',1,'2026-12-25T14:31:37.648676Z','{"player": 1, "cell": "A1", "result": "hit", "turn": 1}');
INSERT INTO "events" VALUES(6,28,'shot',1,'2026-12-25T14:31:37.650934Z','{"player": 1, "cell": "B1", "result": "sunk", "turn": 1}');
INSERT INTO "events" VALUES(6,29,'shot',1,'2026-12-25T14:31:37.654074Z','{"player": 1, "cell": "D1", "result": "sunk", "turn": 1}');
INSERT INTO "events" VALUES(6,30,'shot',1,'2026-12-25T14:31:37.656889Z','{"player": 1, "cell": "H1", "result": "miss", "turn": 2}');
INSERT INTO "events" VALUES(6,31,'shot',1,'2026-12-25T14:31:37.657258Z','{"player": 2, "cell": "J6", "result": "miss", "turn": 1}');
INSERT INTO "events" VALUES(6,32,'shot',1,'2026-12-25T14:31:37.659913Z','{"player": 1, "cell": "A3", "result": "miss", "turn": 2}');
INSERT INTO "events" VALUES(6,33,'shot',1,'2026-12-25T14:31:37.660482Z','{"player": 2, "cell": "I9", "result": "miss", "turn": 1}');
INSERT INTO "events" VALUES(6,34,'shot',1,'2026-12-25T14:31:37.663301Z','{"player": 1, "cell": "J10", "result": "miss", "turn": 2}');
INSERT INTO "events" VALUES(6,35,'shot',1,'2026-12-25T14:31:37.663528Z','{"player": 2, "cell": "H9", "result": "miss", "turn": 1}');
INSERT INTO "events" VALUES(6,36,'shot',1,'2026-12-25T14:31:37.666230Z','{"player": 1, "cell": "A9", "result": "miss", "turn": 2}');
INSERT INTO "events" VALUES(6,37,'shot',1,'2026-12-25T14:31:37.666446Z','{"player": 2, "cell": "J4", "result": "miss", "turn": 1}');
INSERT INTO "events" VALUES(6,38,'shot',1,'2026-12-25T14:31:37.669007Z','{"player": 1, "cell": "J2", "result": "miss", "turn": 2}');
INSERT INTO "events" VALUES(7,1,'game_started',1,'2026-12-25T14:31:37.688942Z','{"uuid": "b78d7fbf-a602-4fa5-b98c-0b00e33aaf1e", "mode": "contest", "seats": [{"name": "blunt", "level": null}, {"name": "crasher", "level": null}], "first": 1, "letters": "en", "seed": null, "repeats_miss": true, "fixture": {"tournament": "81f4a289-d48b-4fe0-9625-225f2c66e200", "number": 1}}');
INSERT INTO "events" VALUES(7,2,'ship_placed',1,'2026-12-25T14:31:37.771143Z','{"player": 1, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(7,3,'ship_placed',1,'2026-12-25T14:31:37.771143Z','{"player": 1, "ship": "C1-C3"}');
INSERT INTO "events" VALUES(7,4,'ship_placed',1,'2026-12-25T14:31:37.771143Z','{"player": 1, "ship": "E1-E3"}');
INSERT INTO "events" VALUES(7,5,'ship_placed',1,'2026-12-25T14:31:37.771143Z','{"player": 1, "ship": "G1-G2"}');
INSERT INTO "events" VALUES(7,6,'ship_placed',1,'2026-12-25T14:31:37.771143Z','{"player": 1, "ship": "I1-I2"}');
INSERT INTO "events" VALUES(7,7,'ship_placed',1,'2026-12-25T14:31:37.771143Z','{"player": 1, "ship": "A6-B6"}');
INSERT INTO "events" VALUES(7,8,'ship_placed',1,'2026-12-25T14:31:37.771143Z','{"player": 1, "ship": "D6"}');
INSERT INTO "events" VALUES(7,9,'ship_placed',1,'2026-12-25T14:31:37.771143Z','{"player": 1, "ship": "F6"}');
INSERT INTO "events" VALUES(7,10,'ship_placed',1,'2026-12-25T14:31:37.771143Z','{"player": 1, "ship": "H6"}');
INSERT INTO "events" VALUES(7,11,'ship_placed',1,'2026-12-25T14:31:37.771143Z','{"player": 1, "ship": "J6"}');
INSERT INTO "events" VALUES(7,12,'fleet_confirmed',1,'2026-12-25T14:31:37.771207Z','{"player": 1}');
INSERT INTO "events" VALUES(7,13,'clocked',1,'2026-12-25T14:31:37.773132Z','{"player": 1, "launches": 1, "slowest_ms": 1, "total_ms": 1}');
INSERT INTO "events" VALUES(7,14,'clocked',1,'2026-12-25T14:31:37.773153Z','{"player": 2, "launches": 1, "slowest_ms": 1, "total_ms": 1}');
INSERT INTO "events" VALUES(7,15,'forfeited',1,'2026-12-25T14:31:37.773192Z','{"player": 2, "reason": "crash", "move": 0, "ms": 1, "detail": "exit_status", "evidence": "1", "output": "broken\n"}');
INSERT INTO "events" VALUES(7,16,'game_ended',1,'2026-12-25T14:31:37.773192Z','{"winner": 1, "reason": "crash"}');
INSERT INTO "events" VALUES(8,1,'game_started',1,'2026-12-25T14:31:37.774593Z','{"uuid": "74bd7bf4-1fcf-40fe-a421-146fc6642925", "mode": "contest", "seats": [{"name": "blunt", "level": null}, {"name": "sharp", "level": null}], "first": 2, "letters": "en", "seed": null, "repeats_miss": true, "fixture": {"tournament": "81f4a289-d48b-4fe0-9625-225f2c66e200", "number": 2}}');
INSERT INTO "events" VALUES(8,2,'ship_placed',1,'2026-12-25T14:31:37.783084Z','{"player": 2, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(8,3,'ship_placed',1,'2026-12-25T14:31:37.783084Z','{"player": 2, "ship": "C1-C3"}');
INSERT INTO "events" VALUES(8,4,'ship_placed',1,'2026-12-25T14:31:37.783084Z','{"player": 2, "ship": "E1-E3"}');
INSERT INTO "events" VALUES(8,5,'ship_placed',1,'2026-12-25T14:31:37.783084Z','{"player": 2, "ship": "G1-G2"}');
INSERT INTO "events" VALUES(8,6,'ship_placed',1,'2026-12-25T14:31:37.783084Z','{"player": 2, "ship": "I1-I2"}');
INSERT INTO "events" VALUES(8,7,'ship_placed',1,'2026-12-25T14:31:37.783084Z','{"player": 2, "ship": "A6-B6"}');
INSERT INTO "events" VALUES(8,8,'ship_placed',1,'2026-12-25T14:31:37.783084Z','{"player": 2, "ship": "D6"}');
INSERT INTO "events" VALUES(8,9,'ship_placed',1,'2026-12-25T14:31:37.783084Z','{"player": 2, "ship": "F6"}');
INSERT INTO "events" VALUES(8,10,'ship_placed',1,'2026-12-25T14:31:37.783084Z','{"player": 2, "ship": "H6"}');
INSERT INTO "events" VALUES(8,11,'ship_placed',1,'2026-12-25T14:31:37.783084Z','{"player": 2, "ship": "J6"}');
INSERT INTO "events" VALUES(8,12,'fleet_confirmed',1,'2026-12-25T14:31:37.783146Z','{"player": 2}');
INSERT INTO "events" VALUES(8,13,'ship_placed',1,'2026-12-25T14:31:37.785703Z','{"player": 1, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(8,14,'ship_placed',1,'2026-12-25T14:31:37.785703Z','{"player": 1, "ship": "C1-C3"}');
INSERT INTO "events" VALUES(8,15,'ship_placed',1,'2026-12-25T14:31:37.785703Z','{"player": 1, "ship": "E1-E3"}');
INSERT INTO "events" VALUES(8,16,'ship_placed',1,'2026-12-25T14:31:37.785703Z','{"player": 1, "ship": "G1-G2"}');
INSERT INTO "events" VALUES(8,17,'ship_placed',1,'2026-12-25T14:31:37.785703Z','{"player": 1, "ship": "I1-I2"}');
INSERT INTO "events" VALUES(8,18,'ship_placed',1,'2026-12-25T14:31:37.785703Z','{"player": 1, "ship": "A6-B6"}');
INSERT INTO "events" VALUES(8,19,'ship_placed',1,'2026-12-25T14:31:37.785703Z','{"player": 1, "ship": "D6"}');
INSERT INTO "events" VALUES(8,20,'ship_placed',1,'2026-12-25T14:31:37.785703Z','{"player": 1, "ship": "F6"}');
INSERT INTO "events" VALUES(8,21,'ship_placed',1,'2026-12-25T14:31:37.785703Z','{"player": 1, "ship": "H6"}');
INSERT INTO "events" VALUES(8,22,'ship_placed',1,'2026-12-25T14:31:37.785703Z','{"player": 1, "ship": "J6"}');
INSERT INTO "events" VALUES(8,23,'fleet_confirmed',1,'2026-12-25T14:31:37.785781Z','{"player": 1}');
INSERT INTO "events" VALUES(8,24,'shot',1,'2026-12-25T14:31:37.787941Z','{"player": 2, "cell": "A1", "result": "hit", "turn": 2}');
INSERT INTO "events" VALUES(8,25,'shot',1,'2026-12-25T14:31:37.790199Z','{"player": 2, "cell": "C1", "result": "hit", "turn": 2}');
INSERT INTO "events" VALUES(8,26,'shot',1,'2026-12-25T14:31:37.792449Z','{"player": 2, "cell": "E1", "result": "hit", "turn": 2}');
INSERT INTO "events" VALUES(8,27,'shot',1,'2026-12-25T14:31:37.794655Z','{"player": 2, "cell": "G1", "result": "hit", "turn": 2}');
INSERT INTO "events" VALUES(8,28,'shot',1,'2026-12-25T14:31:37.796874Z','{"player": 2, "cell": "I1", "result": "hit", "turn": 2}');
INSERT INTO "events" VALUES(8,29,'shot',1,'2026-12-25T14:31:37.798868Z','{"player": 2, "cell": "A2", "result": "hit", "turn": 2}');
INSERT INTO "events" VALUES(8,30,'shot',1,'2026-12-25T14:31:37.800945Z','{"player": 2, "cell": "C2", "result": "hit", "turn": 2}');
INSERT INTO "events" VALUES(8,31,'shot',1,'2026-12-25T14:31:37.802923Z','{"player": 2, "cell": "E2", "result": "hit", "turn": 2}');
INSERT INTO "events" VALUES(8,32,'shot',1,'2026-12-25T14:31:37.804943Z','{"player": 2, "cell": "G2", "result": "sunk", "turn": 2}');
INSERT INTO "events" VALUES(8,33,'shot',1,'2026-12-25T14:31:37.807079Z','{"player": 2, "cell": "I2", "result": "sunk", "turn": 2}');
INSERT INTO "events" VALUES(8,34,'shot',1,'2026-12-25T14:31:37.808899Z','{"player": 2, "cell": "A3", "result": "hit", "turn": 2}');
INSERT INTO "events" VALUES(8,35,'shot',1,'2026-12-25T14:31:37.811188Z','{"player": 2, "cell": "C3", "result": "sunk", "turn": 2}');
INSERT INTO "events" VALUES(8,36,'shot',1,'2026-12-25T14:31:37.813270Z','{"player": 2, "cell": "E3", "result": "sunk", "turn": 2}');
INSERT INTO "events" VALUES(8,37,'shot',1,'2026-12-25T14:31:37.815427Z','{"player": 2, "cell": "A4", "result": "sunk", "turn": 2}');
INSERT INTO "events" VALUES(8,38,'shot',1,'2026-12-25T14:31:37.817843Z','{"player": 2, "cell": "A6", "result": "hit", "turn": 2}');
INSERT INTO "events" VALUES(8,39,'shot',1,'2026-12-25T14:31:37.820311Z','{"player": 2, "cell": "B6", "result": "sunk", "turn": 2}');
INSERT INTO "events" VALUES(8,40,'shot',1,'2026-12-25T14:31:37.822744Z','{"player": 2, "cell": "D6", "result": "sunk", "turn": 2}');
INSERT INTO "events" VALUES(8,41,'shot',1,'2026-12-25T14:31:37.825019Z','{"player": 2, "cell": "F6", "result": "sunk", "turn": 2}');
INSERT INTO "events" VALUES(8,42,'shot',1,'2026-12-25T14:31:37.827557Z','{"player": 2, "cell": "H6", "result": "sunk", "turn": 2}');
INSERT INTO "events" VALUES(8,43,'clocked',1,'2026-12-25T14:31:37.829910Z','{"player": 1, "launches": 1, "slowest_ms": 1, "total_ms": 1}');
INSERT INTO "events" VALUES(8,44,'clocked',1,'2026-12-25T14:31:37.829930Z','{"player": 2, "launches": 21, "slowest_ms": 3, "total_ms": 34}');
INSERT INTO "events" VALUES(8,45,'shot',1,'2026-12-25T14:31:37.829996Z','{"player": 2, "cell": "J6", "result": "sunk", "turn": null}');
INSERT INTO "events" VALUES(8,46,'game_ended',1,'2026-12-25T14:31:37.829996Z','{"winner": 2, "reason": "fleet_sunk"}');
INSERT INTO "events" VALUES(9,1,'game_started',1,'2026-12-25T14:31:37.831596Z','{"uuid": "fe138f03-d19a-4148-ae9f-4e4c934b32fe", "mode": "contest", "seats": [{"name": "crasher", "level": null}, {"name": "sharp", "level": null}], "first": 1, "letters": "en", "seed": null, "repeats_miss": true, "fixture": {"tournament": "81f4a289-d48b-4fe0-9625-225f2c66e200", "number": 3}}');
INSERT INTO "events" VALUES(9,2,'ship_placed',1,'2026-12-25T14:31:37.840177Z','{"player": 2, "ship": "A1-A4"}');
INSERT INTO "events" VALUES(9,3,'ship_placed',1,'2026-12-25T14:31:37.840177Z','{"player": 2, "ship": "C1-C3"}');
INSERT INTO "events" VALUES(9,4,'ship_placed',1,'2026-12-25T14:31:37.840177Z','{"player": 2, "ship": "E1-E3"}');
INSERT INTO "events" VALUES(9,5,'ship_placed',1,'2026-12-25T14:31:37.840177Z','{"player": 2, "ship": "G1-G2"}');
INSERT INTO "events" VALUES(9,6,'ship_placed',1,'2026-12-25T14:31:37.840177Z','{"player": 2, "ship": "I1-I2"}');
INSERT INTO "events" VALUES(9,7,'ship_placed',1,'2026-12-25T14:31:37.840177Z','{"player": 2, "ship": "A6-B6"}');
INSERT INTO "events" VALUES(9,8,'ship_placed',1,'2026-12-25T14:31:37.840177Z','{"player": 2, "ship": "D6"}');
INSERT INTO "events" VALUES(9,9,'ship_placed',1,'2026-12-25T14:31:37.840177Z','{"player": 2, "ship": "F6"}');
INSERT INTO "events" VALUES(9,10,'ship_placed',1,'2026-12-25T14:31:37.840177Z','{"player": 2, "ship": "H6"}');
INSERT INTO "events" VALUES(9,11,'ship_placed',1,'2026-12-25T14:31:37.840177Z','{"player": 2, "ship": "J6"}');
INSERT INTO "events" VALUES(9,12,'fleet_confirmed',1,'2026-12-25T14:31:37.840236Z','{"player": 2}');
INSERT INTO "events" VALUES(9,13,'clocked',1,'2026-12-25T14:31:37.840257Z','{"player": 1, "launches": 1, "slowest_ms": 4, "total_ms": 4}');
INSERT INTO "events" VALUES(9,14,'clocked',1,'2026-12-25T14:31:37.840264Z','{"player": 2, "launches": 1, "slowest_ms": 1, "total_ms": 1}');
INSERT INTO "events" VALUES(9,15,'forfeited',1,'2026-12-25T14:31:37.840289Z','{"player": 1, "reason": "crash", "move": 0, "ms": 4, "detail": "exit_status", "evidence": "1", "output": "broken\n"}');
INSERT INTO "events" VALUES(9,16,'game_ended',1,'2026-12-25T14:31:37.840289Z','{"winner": 2, "reason": "crash"}');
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
INSERT INTO "games" VALUES(1,'398021c2-8d8d-4b10-a9a6-875f1598a566',0,NULL,NULL);
INSERT INTO "games" VALUES(2,'6cf8177b-8d8d-4783-9f26-847fe79f8a9c',0,NULL,NULL);
INSERT INTO "games" VALUES(3,'43b3920d-69eb-4c12-8e29-9a2b3547f924',0,NULL,NULL);
INSERT INTO "games" VALUES(4,'46fe22ea-7378-43f8-be20-782a40ef7cc7',0,NULL,NULL);
INSERT INTO "games" VALUES(5,'feb48367-37f9-48cd-9cc5-e56fe612c4b8',0,NULL,NULL);
INSERT INTO "games" VALUES(6,'973c7cf9-e9dc-4560-9b50-7e07d326e79e',0,NULL,NULL);
INSERT INTO "games" VALUES(7,'b78d7fbf-a602-4fa5-b98c-0b00e33aaf1e',1,'81f4a289-d48b-4fe0-9625-225f2c66e200',1);
INSERT INTO "games" VALUES(8,'74bd7bf4-1fcf-40fe-a421-146fc6642925',1,'81f4a289-d48b-4fe0-9625-225f2c66e200',2);
INSERT INTO "games" VALUES(9,'fe138f03-d19a-4148-ae9f-4e4c934b32fe',1,'81f4a289-d48b-4fe0-9625-225f2c66e200',3);
CREATE TABLE tournaments (
	id INTEGER NOT NULL, 
	uuid TEXT NOT NULL, 
	folder TEXT NOT NULL, 
	"plan" TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (uuid)
);
INSERT INTO "tournaments" VALUES(1,'81f4a289-d48b-4fe0-9625-225f2c66e200','FOLDER','{"entrants": {"blunt": "c88047d807036dd37f6f10a7cd09dc0e6b6bce4ed84d6c6b7fdd875f8c9fc11a", "crasher": "6cb6bc71a32d737025bd4c237e6a1f268d792bc492b2b67659d7dfda540772b9", "sharp": "37754152d70aae0bde8d22cc0f9a20aebdb036f09d2ea3547023b4aa9921493f"}, "settings": {"games": 2, "time_limit": 60.0, "margin": 0.0, "warm_up": 1.0, "strict": false}}');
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
COMMIT;
