BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE cards (
	"key" TEXT NOT NULL, 
	chat TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	command TEXT NOT NULL, 
	language TEXT NOT NULL, 
	state JSON NOT NULL, 
	version INTEGER NOT NULL, 
	expires BIGINT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "cards" VALUES('FbxV3WMEdAm1iaEm','terminal:table','terminal:Ana','roll','en','{"questions":["1d1+41 # first blood","2#1d1+4 >= 5"],"totals":[[42],[5,5]]}',0,1798804800);
INSERT INTO "cards" VALUES('hvxnW1CeG3NLiDkD','terminal:table','terminal:Bob','roll','en','{"questions":["coc 45 bonus # spot"],"totals":[[]]}',0,1798804800);
INSERT INTO "cards" VALUES('3nsJPDvwWBVne66L','terminal:table','terminal:Ana','odds','en','{"questions":["2d6 >= 10"]}',0,1798804800);
INSERT INTO "cards" VALUES('qS_BkJ_OAnvUPaZi','terminal:table','terminal:Ana','odds','en','{"questions":["1d1 = 1 in 3"]}',0,1798804800);
INSERT INTO "cards" VALUES('cOIQCrpB060Kr8ju','terminal:table','terminal:Ana','odds','en','{"questions":["pbta +20"]}',0,1798804800);
INSERT INTO "cards" VALUES('3PQNNX1OQqN2bq1v','terminal:table','terminal:Bob','secret','en','{"lines":[[false,[["Bob","PLAIN"],[" rolls ","PLAIN"],[[["2d1kh1+8765","PLAIN"]]],[" (","PLAIN"],[[["ambush","PLAIN"]]],[")","PLAIN"],[": ","PLAIN"],[[["[1, ","PLAIN"],["1","STRIKE"],["] + 8765","PLAIN"]]],[" = ","PLAIN"],["8766","BOLD"],["","PLAIN"]]],[true,[["8766 or more: 100% \u00b7 average 8766 \u00b7 range 8766 \u00b7 exact","PLAIN"]]]],"rolls":[["2d1kh1+8765","ambush",8766,null,null]],"data":{"rolls":[{"expression":"2d1kh1+8765","label":"ambush","total":8766,"at_least":1.0,"at_most":1.0}],"label":"ambush","method":"exact"},"name":"Bob","master":"9567ec52f24510ef700d8aa993d34233","revealed":false}',0,1798804800);
INSERT INTO "cards" VALUES('LuI9hXUjXButh8Y-','terminal:table','terminal:Ana','tray','en','{"name":"Ana","dice":{"20":1,"6":2},"bonus":1,"edge":1}',4,1798804800);
INSERT INTO "cards" VALUES('DyvJFo_zjyLJB1j8','terminal:table','terminal:Ana','tray','en','{"questions":["2d20kh1+2d6+1"],"totals":[[14]]}',0,1798804800);
INSERT INTO "cards" VALUES('ttKyKZ_wf6NYhGYK','terminal:table','terminal:Ana','init','en','{"moves":0}',0,1798804800);
INSERT INTO "cards" VALUES('cLgv3y5B0-Xer_Aq','terminal:table','terminal:Ana','init','en','{"moves":0}',0,1798804800);
INSERT INTO "cards" VALUES('uXk9EXmqBSswBWbE','terminal:table','terminal:Bob','init','en','{"moves":0}',0,1798804800);
INSERT INTO "cards" VALUES('-65qDCZXC-hzGhAp','terminal:table','terminal:Ana','init','en','{"moves":1}',0,1798804800);
INSERT INTO "cards" VALUES('7G8Qh1Gva2oOQ5Pd','terminal:table','terminal:Ana','promote','en','{"question":"2k 60%","results":"wl","name":"Ana","ladder":"1-2k 6of8; 3-9k 2.5of4"}',2,1798804800);
INSERT INTO "cards" VALUES('Mgo6ORbDrJJ8lUGq','terminal:table','terminal:Bob','forget','en','{"open":true}',0,1798200900);
INSERT INTO "cards" VALUES('RGkN8NdzBPv7v22O','terminal:parents','terminal:Ana','promote','zh','{"question":"5of7 3-1","results":"","name":"Ana","ladder":null}',0,1798804800);
INSERT INTO "cards" VALUES('Lk5EAM1G8nftU15F','telegram:inline','terminal:Ana','inline','en','{"questions":["9d1000"],"name":"Ana"}',0,1798804800);
INSERT INTO "cards" VALUES('inline 88321b59b7850afc262b4a00fa394b7c','telegram:inline','terminal:Ana','inline','en','{"lines":[[false,[["Ana","PLAIN"],[" rolls ","PLAIN"],[[["9d1000","PLAIN"]]],[": ","PLAIN"],[[["[744, 30, 541, 228, 783, 449, 962, 508, 567]","PLAIN"]]],[" = ","PLAIN"],["4812","BOLD"],["","PLAIN"]]],[true,[["4812 or more: 36% \u00b7 average 4504.5 \u00b7 range 9\u20139000 \u00b7 exact","PLAIN"]]],[true,[["\u2581\u2581\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588\u2588[\u2587]\u2586\u2585\u2584\u2583\u2582\u2581\u2581\u2581","CODE"]]]]}',0,1798804800);
CREATE TABLE chat_settings (
	chat TEXT NOT NULL, 
	name TEXT NOT NULL, 
	value JSON NOT NULL, 
	PRIMARY KEY (chat, name)
);
INSERT INTO "chat_settings" VALUES('terminal:table','ladder','[[-1,0,12,8],[-8,-2,5,4]]');
INSERT INTO "chat_settings" VALUES('terminal:parents','language','"zh"');
CREATE TABLE feed_files (
	path TEXT NOT NULL, 
	content TEXT NOT NULL, 
	fetched BIGINT NOT NULL, 
	PRIMARY KEY (path)
);
CREATE TABLE fights (
	chat TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	state JSON NOT NULL, 
	PRIMARY KEY (chat, topic)
);
INSERT INTO "fights" VALUES('terminal:table','','{"fighters":[{"name":"Ana","total":17,"bonus":0.0,"owner":"terminal:Ana","is_player":true},{"name":"Goblin 1","total":12,"bonus":12,"owner":"terminal:Ana","is_player":false},{"name":"Goblin 2","total":12,"bonus":12,"owner":"terminal:Ana","is_player":false},{"name":"Bob","total":3,"bonus":0.0,"owner":"terminal:Bob","is_player":true}],"round":1,"turn":0,"moves":1}');
CREATE TABLE handled (
	digest TEXT NOT NULL, 
	expires BIGINT NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "handled" VALUES('ca4c4fb3b64a9889e89f8f0c',1798372800);
INSERT INTO "handled" VALUES('0263e66c3532ec88eedebf7d',1798372800);
INSERT INTO "handled" VALUES('085199d9c401a607ec59b9d7',1798372800);
INSERT INTO "handled" VALUES('122a37696f23511306d80bd8',1798372800);
INSERT INTO "handled" VALUES('3dd6a736739721245a95a32d',1798372800);
INSERT INTO "handled" VALUES('bb75f15f00779cf5cb601e29',1798372800);
INSERT INTO "handled" VALUES('5f4b8afca396f7e049698635',1798372800);
INSERT INTO "handled" VALUES('f4aeaeb1fd0b9e8480c989b2',1798372800);
INSERT INTO "handled" VALUES('29427161e86200ca4d0e321a',1798372800);
INSERT INTO "handled" VALUES('f632d145fb1e3e96529946b7',1798372800);
INSERT INTO "handled" VALUES('9d428be6d3c4eca391f76db7',1798372800);
INSERT INTO "handled" VALUES('84990a6727b638d09d51876e',1798372800);
INSERT INTO "handled" VALUES('462c174eed8af2a8e3a35fda',1798372800);
INSERT INTO "handled" VALUES('4ae26ededff52ab714fdfde2',1798372800);
INSERT INTO "handled" VALUES('b91b1069906728d30600290e',1798372800);
INSERT INTO "handled" VALUES('ad517b885b49626c796041d1',1798372800);
INSERT INTO "handled" VALUES('e06875fe0855786845d93cab',1798372800);
INSERT INTO "handled" VALUES('5659a0b2b48130e99375d09e',1798372800);
INSERT INTO "handled" VALUES('f67b203762925d8386aa7da6',1798372800);
INSERT INTO "handled" VALUES('30555a66bcd89fb6e0f41196',1798372800);
INSERT INTO "handled" VALUES('4394a23a1bb8d95e0c8a3964',1798372800);
INSERT INTO "handled" VALUES('7154c0b94f6961e61c8f9bae',1798372800);
INSERT INTO "handled" VALUES('dc7128523ef933e862213835',1798372800);
INSERT INTO "handled" VALUES('331804858165a036070e8f6e',1798372800);
INSERT INTO "handled" VALUES('6ab8236d43b0e32b6511c5d8',1798372800);
INSERT INTO "handled" VALUES('8beb742054e6f31f1eb5f2df',1798372800);
INSERT INTO "handled" VALUES('cca7b6a0935a9f74a9ae6bc5',1798372800);
INSERT INTO "handled" VALUES('9ee4d444fb7cdd0cd2177f85',1798372800);
INSERT INTO "handled" VALUES('77adf65576ac3e8bb7582983',1798372800);
INSERT INTO "handled" VALUES('e571951bcfb17dc6cd51723b',1798372800);
INSERT INTO "handled" VALUES('2ee67a052ad0e1a2c6c49557',1798372800);
INSERT INTO "handled" VALUES('381836d0066fe1acdf17111c',1798372800);
INSERT INTO "handled" VALUES('5a22f7d30e30d81a58bddb6b',1798372800);
INSERT INTO "handled" VALUES('c06dc2738f5a87522d3e4d63',1798372800);
INSERT INTO "handled" VALUES('0103e6fe31e6c1ead55705d3',1798372800);
INSERT INTO "handled" VALUES('bfb153cac14942c5ed8104b0',1798372800);
INSERT INTO "handled" VALUES('392163a4bec1904e5969f46c',1798372800);
INSERT INTO "handled" VALUES('6f7390e021a25b602a8b6113',1798372800);
INSERT INTO "handled" VALUES('d1d50fdccda8aede99166ac3',1798372800);
INSERT INTO "handled" VALUES('869eaada738a1346c8df4fe6',1798372800);
INSERT INTO "handled" VALUES('fd91161f0f4909957d094b1f',1798372800);
INSERT INTO "handled" VALUES('7be6ed5c76684bcdd6a2ac0d',1798372800);
INSERT INTO "handled" VALUES('079fdd054d7571696e9030e7',1798372800);
INSERT INTO "handled" VALUES('edcb9157b1297b8d3bd2ed6e',1798372800);
INSERT INTO "handled" VALUES('d112b05c622cea37399c2380',1798372800);
INSERT INTO "handled" VALUES('fc72f26ed575b9e3111e6ed0',1798372800);
INSERT INTO "handled" VALUES('ab4c30b0a9de5b6435133249',1798372800);
INSERT INTO "handled" VALUES('ba735504721203dfdf2bf574',1798372800);
INSERT INTO "handled" VALUES('9187103efd842e275623c531',1798372800);
INSERT INTO "handled" VALUES('59107410aefd2e852dc52f13',1798372800);
CREATE TABLE leagues (
	chat TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	master TEXT NOT NULL, 
	version TEXT NOT NULL, 
	document TEXT NOT NULL, 
	teams JSON NOT NULL, 
	feed TEXT, 
	refresh_at BIGINT, 
	PRIMARY KEY (chat, topic)
);
INSERT INTO "leagues" VALUES('terminal:table','','terminal:Bob','84a0401540aff41a8a360af055743111','{"sources":[{"name":"results.csv","matches":[{"home":"Reds","away":"Blues","date":"2026-09-12","goals":[2,1],"xg":[1.8,0.9],"implied":[1.619,1.017],"market":[0.5059,0.2645,0.2296]},{"home":"Greens","away":"Golds","date":"2026-09-12","goals":[3,0],"awarded":true},{"home":"Blues","away":"Greens","date":"2026-09-19","goals":[1,1],"xg":[1.1,1.2],"implied":[1.281,1.191],"market":[0.3767,0.2895,0.3338]},{"home":"Golds","away":"Reds","date":"2026-09-19","postponed":true},{"home":"Reds","away":"Greens","date":"2026-09-26"},{"home":"Blues","away":"Golds","date":"2026-09-26"},{"home":"Greys","away":"Reds","date":"2026-10-03","goals":[0,4]},{"home":"Blues","away":"Reds","date":"2027-01-09"}]},{"name":"elo.csv","ratings":[{"team":"Reds","elo":1600.0,"date":"2026-09-01"},{"team":"Blues","elo":1500.0,"date":"2026-09-01"}]}],"edits":{"2026-09-12":{"results":[{"home":"Reds","away":"Greens","meeting":0,"goals":[5,0],"date":"2026-12-25"},{"home":"Blues","away":"Greens","meeting":0,"goals":null,"date":"2026-12-25"}],"deductions":[{"team":"Greens","points":2,"date":"2026-10-01"}],"adjustments":[{"team":"Blues","points":0.3,"until":3}],"removed":["Greys"]}},"choices":{"win":2,"tiebreaks":["h2h_points","gd"],"zones":{"relegation":[4,4]}},"aliases":{"Our lot":"Reds"},"model":"elo"}','["Blues","Golds","Greens","Reds"]',NULL,NULL);
INSERT INTO "leagues" VALUES('terminal:parents','','terminal:Ana','c4a74ec9ebef5e2ea245ff61582b3217','{"sources":[{"name":"table.csv","table":[{"team":"Lions","played":4,"points":10,"goal_difference":7,"goals":9,"wins":3},{"team":"Bears","played":4,"points":4,"goal_difference":-2,"goals":3,"wins":1},{"team":"Owls","played":4,"points":1,"goal_difference":-5,"goals":2}]},{"name":"粘贴的文字","matches":[{"home":"Lions","away":"Bears"},{"home":"Owls","away":"Lions"}]}]}','["Bears","Lions","Owls"]',NULL,NULL);
INSERT INTO "leagues" VALUES('terminal:table','7','terminal:Ana','eebf698eb1dc8ad45c9734e71042ba1c','{"sources":[{"name":"results.csv","matches":[{"home":"Reds","away":"Blues","date":"2026-09-12","goals":[2,1],"xg":[1.8,0.9],"implied":[1.619,1.017],"market":[0.5059,0.2645,0.2296]},{"home":"Greens","away":"Golds","date":"2026-09-12","goals":[3,0],"awarded":true},{"home":"Blues","away":"Greens","date":"2026-09-19","goals":[1,1],"xg":[1.1,1.2],"implied":[1.281,1.191],"market":[0.3767,0.2895,0.3338]},{"home":"Golds","away":"Reds","date":"2026-09-19","postponed":true},{"home":"Reds","away":"Greens","date":"2026-09-26"},{"home":"Blues","away":"Golds","date":"2026-09-26"},{"home":"Greys","away":"Reds","date":"2026-10-03","goals":[0,4]},{"home":"Blues","away":"Reds","date":"2027-01-09"}]}],"asof":"2026-09-15"}','["Blues","Golds","Greens","Greys","Reds"]',NULL,NULL);
CREATE TABLE macros (
	owner TEXT NOT NULL, 
	chat TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (owner, chat, topic, name)
);
INSERT INTO "macros" VALUES('terminal:Ana','','','axe','1d1+41');
INSERT INTO "macros" VALUES('terminal:Ana','','','长剑','1d20+7 hit; 2d6+4 damage');
INSERT INTO "macros" VALUES('terminal:Ana','','','dex','+3');
INSERT INTO "macros" VALUES('terminal:Ana','','','burn','8d6 halved');
INSERT INTO "macros" VALUES('terminal:Ana','','','bow','attack +5 ac 12 dmg 1d8+2');
INSERT INTO "macros" VALUES('','terminal:table','','fireball','8d6');
CREATE TABLE rolls (
	id INTEGER NOT NULL, 
	chat TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	name TEXT NOT NULL, 
	session BIGINT, 
	time BIGINT NOT NULL, 
	expression TEXT NOT NULL, 
	label TEXT, 
	total BIGINT NOT NULL, 
	outcome TEXT, 
	percentile DOUBLE, 
	expires BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "rolls" VALUES(1,'terminal:table','','terminal:Ana','Ana',1,1798200000,'1d1+41','first blood',42,NULL,NULL,NULL);
INSERT INTO "rolls" VALUES(2,'terminal:table','','terminal:Ana','Ana',1,1798200000,'1d1+4 >= 5',NULL,5,'success',NULL,NULL);
INSERT INTO "rolls" VALUES(3,'terminal:table','','terminal:Ana','Ana',1,1798200000,'1d1+4 >= 5',NULL,5,'success',NULL,NULL);
INSERT INTO "rolls" VALUES(4,'terminal:table','','terminal:Bob','Bob',1,1798200000,'coc 45 bonus','spot',67,'failure',1.14500000000000046185e-01,NULL);
INSERT INTO "rolls" VALUES(5,'terminal:table','','terminal:Ana','Ana',1,1798200000,'2d20kh1+2d6+1',NULL,14,NULL,9.08333333333333631243e-02,NULL);
INSERT INTO "rolls" VALUES(6,'terminal:table','','terminal:Ana','Ana',1,1798200000,'1d1+11',NULL,12,NULL,NULL,NULL);
INSERT INTO "rolls" VALUES(7,'terminal:table','','terminal:Ana','Ana',1,1798200000,'1d1+11',NULL,12,NULL,NULL,NULL);
CREATE TABLE sessions (
	id INTEGER NOT NULL, 
	chat TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	master TEXT NOT NULL, 
	master_name TEXT NOT NULL, 
	title TEXT NOT NULL, 
	started BIGINT NOT NULL, 
	ended BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "sessions" VALUES(1,'terminal:table','','terminal:Ana','Ana','The old mill',1798200000,NULL);
CREATE INDEX ix_cards_chat ON cards (chat);
CREATE INDEX ix_cards_owner ON cards (owner);
CREATE INDEX ix_cards_expires ON cards (expires);
CREATE INDEX ix_handled_expires ON handled (expires);
CREATE INDEX ix_macros_chat ON macros (chat);
CREATE INDEX ix_sessions_place ON sessions (chat, topic, id);
CREATE INDEX ix_sessions_master ON sessions (master);
CREATE INDEX ix_rolls_place ON rolls (chat, topic, id);
CREATE INDEX ix_rolls_owner ON rolls (owner);
CREATE INDEX ix_rolls_session ON rolls (session, id);
CREATE INDEX ix_rolls_expires ON rolls (expires);
CREATE INDEX ix_leagues_master ON leagues (master);
COMMIT;
