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
INSERT INTO "choices" VALUES(2,2);
INSERT INTO "choices" VALUES(3,3);
INSERT INTO "choices" VALUES(4,4);
INSERT INTO "choices" VALUES(5,2);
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
INSERT INTO "events" VALUES(1,1,'game_started',1,'2026-12-30T00:08:01.899430Z','{"uuid": "5ebc15ae-4627-4864-813f-56c283707618", "mode": "hvh", "seats": [{"name": "Bob", "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 1392767040220444, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "series": "5ebc15ae-4627-4864-813f-56c283707618"}');
INSERT INTO "events" VALUES(1,2,'named',1,'2026-12-30T00:08:04.072629Z','{"player": 2, "name": "\u0410\u043d\u044f"}');
INSERT INTO "events" VALUES(1,3,'ship_placed',1,'2026-12-30T00:08:04.558274Z','{"player": 1, "ship": "A1-A4", "by_hand": true}');
INSERT INTO "events" VALUES(1,4,'ship_placed',1,'2026-12-30T00:08:04.558274Z','{"player": 1, "ship": "C1-C3", "by_hand": true}');
INSERT INTO "events" VALUES(1,5,'ship_placed',1,'2026-12-30T00:08:04.558274Z','{"player": 1, "ship": "E1-E3", "by_hand": true}');
INSERT INTO "events" VALUES(1,6,'ship_placed',1,'2026-12-30T00:08:04.558274Z','{"player": 1, "ship": "G1-G2", "by_hand": true}');
INSERT INTO "events" VALUES(1,7,'ship_placed',1,'2026-12-30T00:08:04.558274Z','{"player": 1, "ship": "I1-I2", "by_hand": true}');
INSERT INTO "events" VALUES(1,8,'ship_placed',1,'2026-12-30T00:08:04.558274Z','{"player": 1, "ship": "A6-B6", "by_hand": true}');
INSERT INTO "events" VALUES(1,9,'ship_placed',1,'2026-12-30T00:08:04.558274Z','{"player": 1, "ship": "D6", "by_hand": true}');
INSERT INTO "events" VALUES(1,10,'ship_placed',1,'2026-12-30T00:08:04.558274Z','{"player": 1, "ship": "F6", "by_hand": true}');
INSERT INTO "events" VALUES(1,11,'ship_placed',1,'2026-12-30T00:08:04.558274Z','{"player": 1, "ship": "H6", "by_hand": true}');
INSERT INTO "events" VALUES(1,12,'ship_placed',1,'2026-12-30T00:08:04.558274Z','{"player": 1, "ship": "J6", "by_hand": true}');
INSERT INTO "events" VALUES(1,13,'fleet_confirmed',1,'2026-12-30T00:08:04.558376Z','{"player": 1}');
INSERT INTO "events" VALUES(1,14,'ship_placed',1,'2026-12-30T00:08:05.241109Z','{"player": 2, "ship": "G10-J10", "by_hand": true}');
INSERT INTO "events" VALUES(1,15,'ship_placed',1,'2026-12-30T00:08:05.241109Z','{"player": 2, "ship": "J1-J3", "by_hand": true}');
INSERT INTO "events" VALUES(1,16,'ship_placed',1,'2026-12-30T00:08:05.241109Z','{"player": 2, "ship": "A10-C10", "by_hand": true}');
INSERT INTO "events" VALUES(1,17,'ship_placed',1,'2026-12-30T00:08:05.241109Z','{"player": 2, "ship": "A1-A2", "by_hand": true}');
INSERT INTO "events" VALUES(1,18,'ship_placed',1,'2026-12-30T00:08:05.241109Z','{"player": 2, "ship": "D4-E4", "by_hand": true}');
INSERT INTO "events" VALUES(1,19,'ship_placed',1,'2026-12-30T00:08:05.241109Z','{"player": 2, "ship": "G7-H7", "by_hand": true}');
INSERT INTO "events" VALUES(1,20,'ship_placed',1,'2026-12-30T00:08:05.241109Z','{"player": 2, "ship": "C1", "by_hand": true}');
INSERT INTO "events" VALUES(1,21,'ship_placed',1,'2026-12-30T00:08:05.241109Z','{"player": 2, "ship": "F1", "by_hand": true}');
INSERT INTO "events" VALUES(1,22,'ship_placed',1,'2026-12-30T00:08:05.241109Z','{"player": 2, "ship": "B6", "by_hand": true}');
INSERT INTO "events" VALUES(1,23,'ship_placed',1,'2026-12-30T00:08:05.241109Z','{"player": 2, "ship": "E8", "by_hand": true}');
INSERT INTO "events" VALUES(1,24,'fleet_confirmed',1,'2026-12-30T00:08:05.241211Z','{"player": 2}');
INSERT INTO "events" VALUES(1,25,'shot',1,'2026-12-30T00:08:05.773419Z','{"player": 1, "cell": "B1", "result": "miss", "turn": 2}');
INSERT INTO "events" VALUES(1,26,'shot',1,'2026-12-30T00:08:06.465360Z','{"player": 2, "cell": "A1", "result": "hit", "turn": 2}');
INSERT INTO "events" VALUES(2,1,'game_started',1,'2026-12-30T00:08:02.548256Z','{"uuid": "68343680-ff89-496f-ae8e-2b2b237681fd", "mode": "hvh", "seats": [{"name": null, "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 3677992925629948, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "series": "68343680-ff89-496f-ae8e-2b2b237681fd"}');
INSERT INTO "events" VALUES(2,2,'named',1,'2026-12-30T00:08:06.509563Z','{"player": 1, "name": "Ira"}');
INSERT INTO "events" VALUES(2,3,'ship_placed',1,'2026-12-30T00:08:06.523274Z','{"player": 1, "ship": "A1-A4", "by_hand": true}');
INSERT INTO "events" VALUES(2,4,'ship_placed',1,'2026-12-30T00:08:06.523274Z','{"player": 1, "ship": "C1-C3", "by_hand": true}');
INSERT INTO "events" VALUES(2,5,'ship_placed',1,'2026-12-30T00:08:06.523274Z','{"player": 1, "ship": "E1-E3", "by_hand": true}');
INSERT INTO "events" VALUES(2,6,'ship_placed',1,'2026-12-30T00:08:06.523274Z','{"player": 1, "ship": "G1-G2", "by_hand": true}');
INSERT INTO "events" VALUES(2,7,'ship_placed',1,'2026-12-30T00:08:06.523274Z','{"player": 1, "ship": "I1-I2", "by_hand": true}');
INSERT INTO "events" VALUES(2,8,'ship_placed',1,'2026-12-30T00:08:06.523274Z','{"player": 1, "ship": "A6-B6", "by_hand": true}');
INSERT INTO "events" VALUES(2,9,'ship_placed',1,'2026-12-30T00:08:06.523274Z','{"player": 1, "ship": "D6", "by_hand": true}');
INSERT INTO "events" VALUES(2,10,'ship_placed',1,'2026-12-30T00:08:06.523274Z','{"player": 1, "ship": "F6", "by_hand": true}');
INSERT INTO "events" VALUES(2,11,'ship_placed',1,'2026-12-30T00:08:06.523274Z','{"player": 1, "ship": "H6", "by_hand": true}');
INSERT INTO "events" VALUES(2,12,'ship_placed',1,'2026-12-30T00:08:06.523274Z','{"player": 1, "ship": "J6", "by_hand": true}');
INSERT INTO "events" VALUES(2,13,'fleet_confirmed',1,'2026-12-30T00:08:06.523369Z','{"player": 1}');
INSERT INTO "events" VALUES(2,14,'named',1,'2026-12-30T00:08:06.541011Z','{"player": 2, "name": "Oleg"}');
INSERT INTO "events" VALUES(2,15,'ship_placed',1,'2026-12-30T00:08:06.556604Z','{"player": 2, "ship": "G10-J10", "by_hand": true}');
INSERT INTO "events" VALUES(2,16,'ship_placed',1,'2026-12-30T00:08:06.556604Z','{"player": 2, "ship": "J1-J3", "by_hand": true}');
INSERT INTO "events" VALUES(2,17,'ship_placed',1,'2026-12-30T00:08:06.556604Z','{"player": 2, "ship": "A10-C10", "by_hand": true}');
INSERT INTO "events" VALUES(2,18,'ship_placed',1,'2026-12-30T00:08:06.556604Z','{"player": 2, "ship": "A1-A2", "by_hand": true}');
INSERT INTO "events" VALUES(2,19,'ship_placed',1,'2026-12-30T00:08:06.556604Z','{"player": 2, "ship": "D4-E4", "by_hand": true}');
INSERT INTO "events" VALUES(2,20,'ship_placed',1,'2026-12-30T00:08:06.556604Z','{"player": 2, "ship": "G7-H7", "by_hand": true}');
INSERT INTO "events" VALUES(2,21,'ship_placed',1,'2026-12-30T00:08:06.556604Z','{"player": 2, "ship": "C1", "by_hand": true}');
INSERT INTO "events" VALUES(2,22,'ship_placed',1,'2026-12-30T00:08:06.556604Z','{"player": 2, "ship": "F1", "by_hand": true}');
INSERT INTO "events" VALUES(2,23,'ship_placed',1,'2026-12-30T00:08:06.556604Z','{"player": 2, "ship": "B6", "by_hand": true}');
INSERT INTO "events" VALUES(2,24,'ship_placed',1,'2026-12-30T00:08:06.556604Z','{"player": 2, "ship": "E8", "by_hand": true}');
INSERT INTO "events" VALUES(2,25,'fleet_confirmed',1,'2026-12-30T00:08:06.556693Z','{"player": 2}');
INSERT INTO "events" VALUES(2,26,'shot',1,'2026-12-30T00:08:06.572876Z','{"player": 1, "cell": "C1", "result": "sunk", "turn": 1, "ship": "C1"}');
INSERT INTO "events" VALUES(2,27,'surrendered',1,'2026-12-30T00:08:06.656335Z','{"player": 2}');
INSERT INTO "events" VALUES(2,28,'game_ended',1,'2026-12-30T00:08:06.656335Z','{"winner": 1, "reason": "surrender"}');
INSERT INTO "events" VALUES(3,1,'game_started',1,'2026-12-30T00:08:02.554957Z','{"uuid": "bbbed90c-24a0-44b8-9f89-a22311408b32", "mode": "hvh", "seats": [{"name": null, "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 6112131748672587, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "series": "bbbed90c-24a0-44b8-9f89-a22311408b32"}');
INSERT INTO "events" VALUES(3,2,'named',1,'2026-12-30T00:08:06.584165Z','{"player": 1, "name": "Dima"}');
INSERT INTO "events" VALUES(3,3,'ship_placed',1,'2026-12-30T00:08:06.595415Z','{"player": 1, "ship": "A1-A4", "by_hand": true}');
INSERT INTO "events" VALUES(3,4,'ship_placed',1,'2026-12-30T00:08:06.595415Z','{"player": 1, "ship": "C1-C3", "by_hand": true}');
INSERT INTO "events" VALUES(3,5,'ship_placed',1,'2026-12-30T00:08:06.595415Z','{"player": 1, "ship": "E1-E3", "by_hand": true}');
INSERT INTO "events" VALUES(3,6,'ship_placed',1,'2026-12-30T00:08:06.595415Z','{"player": 1, "ship": "G1-G2", "by_hand": true}');
INSERT INTO "events" VALUES(3,7,'ship_placed',1,'2026-12-30T00:08:06.595415Z','{"player": 1, "ship": "I1-I2", "by_hand": true}');
INSERT INTO "events" VALUES(3,8,'ship_placed',1,'2026-12-30T00:08:06.595415Z','{"player": 1, "ship": "A6-B6", "by_hand": true}');
INSERT INTO "events" VALUES(3,9,'ship_placed',1,'2026-12-30T00:08:06.595415Z','{"player": 1, "ship": "D6", "by_hand": true}');
INSERT INTO "events" VALUES(3,10,'ship_placed',1,'2026-12-30T00:08:06.595415Z','{"player": 1, "ship": "F6", "by_hand": true}');
INSERT INTO "events" VALUES(3,11,'ship_placed',1,'2026-12-30T00:08:06.595415Z','{"player": 1, "ship": "H6", "by_hand": true}');
INSERT INTO "events" VALUES(3,12,'ship_placed',1,'2026-12-30T00:08:06.595415Z','{"player": 1, "ship": "J6", "by_hand": true}');
INSERT INTO "events" VALUES(3,13,'fleet_confirmed',1,'2026-12-30T00:08:06.595538Z','{"player": 1}');
INSERT INTO "events" VALUES(3,14,'named',1,'2026-12-30T00:08:06.608282Z','{"player": 2, "name": "Vera"}');
INSERT INTO "events" VALUES(3,15,'ship_placed',1,'2026-12-30T00:08:06.622003Z','{"player": 2, "ship": "G10-J10", "by_hand": true}');
INSERT INTO "events" VALUES(3,16,'ship_placed',1,'2026-12-30T00:08:06.622003Z','{"player": 2, "ship": "J1-J3", "by_hand": true}');
INSERT INTO "events" VALUES(3,17,'ship_placed',1,'2026-12-30T00:08:06.622003Z','{"player": 2, "ship": "A10-C10", "by_hand": true}');
INSERT INTO "events" VALUES(3,18,'ship_placed',1,'2026-12-30T00:08:06.622003Z','{"player": 2, "ship": "A1-A2", "by_hand": true}');
INSERT INTO "events" VALUES(3,19,'ship_placed',1,'2026-12-30T00:08:06.622003Z','{"player": 2, "ship": "D4-E4", "by_hand": true}');
INSERT INTO "events" VALUES(3,20,'ship_placed',1,'2026-12-30T00:08:06.622003Z','{"player": 2, "ship": "G7-H7", "by_hand": true}');
INSERT INTO "events" VALUES(3,21,'ship_placed',1,'2026-12-30T00:08:06.622003Z','{"player": 2, "ship": "C1", "by_hand": true}');
INSERT INTO "events" VALUES(3,22,'ship_placed',1,'2026-12-30T00:08:06.622003Z','{"player": 2, "ship": "F1", "by_hand": true}');
INSERT INTO "events" VALUES(3,23,'ship_placed',1,'2026-12-30T00:08:06.622003Z','{"player": 2, "ship": "B6", "by_hand": true}');
INSERT INTO "events" VALUES(3,24,'ship_placed',1,'2026-12-30T00:08:06.622003Z','{"player": 2, "ship": "E8", "by_hand": true}');
INSERT INTO "events" VALUES(3,25,'fleet_confirmed',1,'2026-12-30T00:08:06.622081Z','{"player": 2}');
INSERT INTO "events" VALUES(3,26,'shot',1,'2026-12-30T00:08:06.639400Z','{"player": 1, "cell": "C1", "result": "sunk", "turn": 1, "ship": "C1"}');
INSERT INTO "events" VALUES(4,1,'game_started',1,'2026-12-30T00:08:02.558902Z','{"uuid": "6b210d61-2365-4225-8ccd-2d7d05f2d62d", "mode": "hvh", "seats": [{"name": null, "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 6743254697225472, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "series": "6b210d61-2365-4225-8ccd-2d7d05f2d62d"}');
INSERT INTO "events" VALUES(5,1,'game_started',1,'2026-12-30T00:08:06.684021Z','{"uuid": "b23597eb-6693-4271-a968-63a61b7dfbba", "mode": "hvh", "seats": [{"name": "Ira", "level": null}, {"name": "Oleg", "level": null}], "first": 2, "letters": "en", "seed": 3097913820109749, "repeats_miss": false, "fixture": null, "rules": {"size": 10, "ships": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "touching": false, "turns": "again"}, "series": "68343680-ff89-496f-ae8e-2b2b237681fd"}');
INSERT INTO "events" VALUES(5,2,'ship_placed',1,'2026-12-30T00:08:06.706308Z','{"player": 1, "ship": "A1-A4", "by_hand": true}');
INSERT INTO "events" VALUES(5,3,'ship_placed',1,'2026-12-30T00:08:06.706308Z','{"player": 1, "ship": "C1-C3", "by_hand": true}');
INSERT INTO "events" VALUES(5,4,'ship_placed',1,'2026-12-30T00:08:06.706308Z','{"player": 1, "ship": "E1-E3", "by_hand": true}');
INSERT INTO "events" VALUES(5,5,'ship_placed',1,'2026-12-30T00:08:06.706308Z','{"player": 1, "ship": "G1-G2", "by_hand": true}');
INSERT INTO "events" VALUES(5,6,'ship_placed',1,'2026-12-30T00:08:06.706308Z','{"player": 1, "ship": "I1-I2", "by_hand": true}');
INSERT INTO "events" VALUES(5,7,'ship_placed',1,'2026-12-30T00:08:06.706308Z','{"player": 1, "ship": "A6-B6", "by_hand": true}');
INSERT INTO "events" VALUES(5,8,'ship_placed',1,'2026-12-30T00:08:06.706308Z','{"player": 1, "ship": "D6", "by_hand": true}');
INSERT INTO "events" VALUES(5,9,'ship_placed',1,'2026-12-30T00:08:06.706308Z','{"player": 1, "ship": "F6", "by_hand": true}');
INSERT INTO "events" VALUES(5,10,'ship_placed',1,'2026-12-30T00:08:06.706308Z','{"player": 1, "ship": "H6", "by_hand": true}');
INSERT INTO "events" VALUES(5,11,'ship_placed',1,'2026-12-30T00:08:06.706308Z','{"player": 1, "ship": "J6", "by_hand": true}');
INSERT INTO "events" VALUES(5,12,'fleet_confirmed',1,'2026-12-30T00:08:06.706481Z','{"player": 1}');
INSERT INTO "events" VALUES(6,1,'game_started',1,'2026-12-30T00:08:07.178508Z','{"uuid": "861acb1f-16e6-457b-8288-6db7757a87db", "mode": "hvh", "seats": [{"name": null, "level": null}, {"name": null, "level": null}], "first": 1, "letters": "en", "seed": 2976992876383290, "repeats_miss": false, "fixture": null, "rules": {"size": 7, "ships": [3, 2, 2, 1, 1], "touching": false, "turns": "again"}, "series": "861acb1f-16e6-457b-8288-6db7757a87db"}');
INSERT INTO "events" VALUES(6,2,'ship_placed',1,'2026-12-30T00:08:07.712323Z','{"player": 1, "ship": "E1-G1"}');
INSERT INTO "events" VALUES(6,3,'ship_placed',1,'2026-12-30T00:08:07.712323Z','{"player": 1, "ship": "G5-G6"}');
INSERT INTO "events" VALUES(6,4,'ship_placed',1,'2026-12-30T00:08:07.712323Z','{"player": 1, "ship": "C5-D5"}');
INSERT INTO "events" VALUES(6,5,'ship_placed',1,'2026-12-30T00:08:07.712323Z','{"player": 1, "ship": "A6"}');
INSERT INTO "events" VALUES(6,6,'ship_placed',1,'2026-12-30T00:08:07.712323Z','{"player": 1, "ship": "A2"}');
INSERT INTO "events" VALUES(6,7,'fleet_confirmed',1,'2026-12-30T00:08:07.712449Z','{"player": 1}');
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
INSERT INTO "games" VALUES(2,'68343680-ff89-496f-ae8e-2b2b237681fd',0,NULL,NULL);
INSERT INTO "games" VALUES(3,'bbbed90c-24a0-44b8-9f89-a22311408b32',0,NULL,NULL);
INSERT INTO "games" VALUES(4,'6b210d61-2365-4225-8ccd-2d7d05f2d62d',0,NULL,NULL);
INSERT INTO "games" VALUES(5,'b23597eb-6693-4271-a968-63a61b7dfbba',0,NULL,NULL);
INSERT INTO "games" VALUES(6,'861acb1f-16e6-457b-8288-6db7757a87db',0,NULL,NULL);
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
INSERT INTO "notes" VALUES('hosting',1,'host_started',1,'2026-12-30T00:08:01.894909Z','{"port": 43085, "bases": ["http://127.0.0.1:43085"]}');
INSERT INTO "notes" VALUES('hosting',2,'game_hosted',1,'2026-12-30T00:08:01.902113Z','{"series": "5ebc15ae-4627-4864-813f-56c283707618", "seat": null, "game": "5ebc15ae-4627-4864-813f-56c283707618"}');
INSERT INTO "notes" VALUES('hosting',3,'link_made',1,'2026-12-30T00:08:02.054352Z','{"series": "5ebc15ae-4627-4864-813f-56c283707618", "seat": 1, "sha256": "20198faecd06f961a01a51a682c65703f422daaddceebd048908976074f55446"}');
INSERT INTO "notes" VALUES('hosting',4,'link_made',1,'2026-12-30T00:08:02.055380Z','{"series": "5ebc15ae-4627-4864-813f-56c283707618", "seat": 2, "sha256": "c7cd33bbaeff9de90d045c2352fa9555a7ea0105045f8a683b1641f8aacec38c"}');
INSERT INTO "notes" VALUES('hosting',5,'link_made',1,'2026-12-30T00:08:02.056213Z','{"series": "5ebc15ae-4627-4864-813f-56c283707618", "seat": null, "sha256": "1013f715bb8f4648042896602737bb2a70b6d376bab0b5aa112d57748dff87be"}');
INSERT INTO "notes" VALUES('hosting',6,'game_hosted',1,'2026-12-30T00:08:02.550578Z','{"series": "68343680-ff89-496f-ae8e-2b2b237681fd", "seat": null, "game": "68343680-ff89-496f-ae8e-2b2b237681fd"}');
INSERT INTO "notes" VALUES('hosting',7,'game_hosted',1,'2026-12-30T00:08:02.556125Z','{"series": "bbbed90c-24a0-44b8-9f89-a22311408b32", "seat": null, "game": "bbbed90c-24a0-44b8-9f89-a22311408b32"}');
INSERT INTO "notes" VALUES('hosting',8,'game_hosted',1,'2026-12-30T00:08:02.560055Z','{"series": "6b210d61-2365-4225-8ccd-2d7d05f2d62d", "seat": null, "game": "6b210d61-2365-4225-8ccd-2d7d05f2d62d"}');
INSERT INTO "notes" VALUES('hosting',9,'link_made',1,'2026-12-30T00:08:02.712243Z','{"series": "68343680-ff89-496f-ae8e-2b2b237681fd", "seat": 1, "sha256": "02efa656b162c664cd9dcb40d4c58b344cc18c4a9ad3361bf3dc0c048bd07efd"}');
INSERT INTO "notes" VALUES('hosting',10,'link_made',1,'2026-12-30T00:08:02.712966Z','{"series": "68343680-ff89-496f-ae8e-2b2b237681fd", "seat": 2, "sha256": "c6690c78c6215a766b75484b88009ca402ac8aa4e7daa7a0d288e01d245347a0"}');
INSERT INTO "notes" VALUES('hosting',11,'link_made',1,'2026-12-30T00:08:02.713608Z','{"series": "68343680-ff89-496f-ae8e-2b2b237681fd", "seat": null, "sha256": "41837a9bf1143fcda99e8c886c0b19db04fa5918805ddf72c903d7f3fd50df17"}');
INSERT INTO "notes" VALUES('hosting',12,'link_made',1,'2026-12-30T00:08:02.714191Z','{"series": "bbbed90c-24a0-44b8-9f89-a22311408b32", "seat": 1, "sha256": "6778145ef6c6e6bcd518ea5dea5d2c798801fafd3c4e7c79f110d5f423d4fcb2"}');
INSERT INTO "notes" VALUES('hosting',13,'link_made',1,'2026-12-30T00:08:02.714797Z','{"series": "bbbed90c-24a0-44b8-9f89-a22311408b32", "seat": 2, "sha256": "02f0f9944ae8dffc04b21596cc393ecda12507056733750cf7cb0c452074ddb0"}');
INSERT INTO "notes" VALUES('hosting',14,'link_made',1,'2026-12-30T00:08:02.715396Z','{"series": "bbbed90c-24a0-44b8-9f89-a22311408b32", "seat": null, "sha256": "360b1bdfe28dc11ebcc4357566c2e603b9d0a29fb0aa5f2304234e7fc336495c"}');
INSERT INTO "notes" VALUES('hosting',15,'link_made',1,'2026-12-30T00:08:02.716068Z','{"series": "6b210d61-2365-4225-8ccd-2d7d05f2d62d", "seat": 1, "sha256": "7d34133c0ef41a1ce7a4f4d2eb8d7877bb4a0242efda5329d608ef80cad06f06"}');
INSERT INTO "notes" VALUES('hosting',16,'link_made',1,'2026-12-30T00:08:02.716725Z','{"series": "6b210d61-2365-4225-8ccd-2d7d05f2d62d", "seat": 2, "sha256": "d676e148679e384fe77cfdc05405ea487f1f333f9919d6f2787b35206100a545"}');
INSERT INTO "notes" VALUES('hosting',17,'link_made',1,'2026-12-30T00:08:02.717335Z','{"series": "6b210d61-2365-4225-8ccd-2d7d05f2d62d", "seat": null, "sha256": "2fcb9c21d3a13313212cbaa023629607ad6d7f3e8a87f9f3382ab20ee6ae9dc0"}');
INSERT INTO "notes" VALUES('hosting',18,'link_replaced',1,'2026-12-30T00:08:03.258982Z','{"series": "5ebc15ae-4627-4864-813f-56c283707618", "seat": 2, "sha256": "b2600e4de17697cce591df2b3bb20f272dbe4b5c8f06536f3f1c97d1b019a736"}');
INSERT INTO "notes" VALUES('hosting',19,'game_hosted',1,'2026-12-30T00:08:06.684920Z','{"series": "68343680-ff89-496f-ae8e-2b2b237681fd", "seat": 1, "game": "b23597eb-6693-4271-a968-63a61b7dfbba"}');
INSERT INTO "notes" VALUES('hosting',20,'game_hosted',1,'2026-12-30T00:08:07.180846Z','{"series": "861acb1f-16e6-457b-8288-6db7757a87db", "seat": null, "game": "861acb1f-16e6-457b-8288-6db7757a87db"}');
INSERT INTO "notes" VALUES('hosting',21,'link_made',1,'2026-12-30T00:08:07.195249Z','{"series": "861acb1f-16e6-457b-8288-6db7757a87db", "seat": 1, "sha256": "97979f0eb6655bf58b8b1a6152f5a5f9243c9c5964c72022be7fee5e8e69ebb6"}');
INSERT INTO "notes" VALUES('hosting',22,'link_made',1,'2026-12-30T00:08:07.195978Z','{"series": "861acb1f-16e6-457b-8288-6db7757a87db", "seat": 2, "sha256": "5e8d9d52711615a567ed270af19e384f057cf135c2450aa5c1b925de54b53320"}');
INSERT INTO "notes" VALUES('hosting',23,'link_made',1,'2026-12-30T00:08:07.196607Z','{"series": "861acb1f-16e6-457b-8288-6db7757a87db", "seat": null, "sha256": "3bdc01ae64bf0cf67f3f41f13d87805e694de017bd6b7957336bf2f0f8dff153"}');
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
