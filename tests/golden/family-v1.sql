BEGIN TRANSACTION;
CREATE TABLE answers (
    member TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
    game INTEGER REFERENCES games ON DELETE CASCADE,
    first TEXT NOT NULL,
    started INTEGER NOT NULL,
    mark TEXT NOT NULL
);
INSERT INTO "answers" VALUES('m-b2652aaba1f67a',NULL,'5be01c47',1799060400,'[1,1,1,"addition",[3,1],[1],"right","missing",2.5,1]');
INSERT INTO "answers" VALUES('m-b2652aaba1f67a',2,'0c272b28',1799060400,'[1,1,1,"addition",[3,1],[null],"missed","missing",2.5,1]');
INSERT INTO "answers" VALUES('m-2dc91ab1b69891',2,'0c272b28',1799060400,'[1,1,2,"addition",[5,6],[11],"right","keypad",2.5,null]');
CREATE TABLE games (
    game INTEGER PRIMARY KEY,
    first TEXT NOT NULL,
    last TEXT,
    started INTEGER NOT NULL,
    at_home INTEGER NOT NULL,
    maths INTEGER NOT NULL,
    ties INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "games" VALUES(2,'0c272b28','2c5fd16a',1799060400,1,1,0);
INSERT INTO "games" VALUES(3,'8cab96d4','449a3661',1799060400,1,0,1);
CREATE TABLE members (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    form TEXT,
    tables TEXT NOT NULL,
    language TEXT,
    kept INTEGER NOT NULL
);
INSERT INTO "members" VALUES('m-b2652aaba1f67a','Zoë','missing','[3, 7]','fr',1);
INSERT INTO "members" VALUES('m-2dc91ab1b69891','Ben',NULL,'[]',NULL,1);
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    member TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
    outcome TEXT,
    PRIMARY KEY (game, seat)
);
INSERT INTO "seats" VALUES(3,1,'m-2dc91ab1b69891','won');
INSERT INTO "seats" VALUES(3,2,'m-b2652aaba1f67a','lost');
INSERT INTO "seats" VALUES(2,1,'m-b2652aaba1f67a',NULL);
INSERT INTO "seats" VALUES(2,2,'m-2dc91ab1b69891',NULL);
CREATE TABLE videos (
    member TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
    path BLOB NOT NULL
);
INSERT INTO "videos" VALUES('m-b2652aaba1f67a',X'2F766964656F732F7761722D323032372D30312D30342D313130302E6D7034');
CREATE INDEX seats_by_member ON seats (member);
CREATE INDEX answers_by_member ON answers (member, started);
CREATE INDEX answers_by_game ON answers (game)
;
COMMIT;
PRAGMA user_version = 1;
