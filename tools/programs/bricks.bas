  10 REM Bricks: the computer plays by itself
  20 REM Settings
  30 LET leftwall=1
  40 LET rightwall=30
  50 LET batrow=20
  60 LET batwidth=4
  70 LET layers=4
  80 LET longest=400
  90 REM The state of the game
 100 LET score=0
 110 LET best=0
 120 LET lives=3
 130 LET level=1
 140 LET moves=0
 150 DEF FN c(r)=1+r-6*INT (r/6)
 160 GO SUB 1000
 170 GO SUB 1500
 180 GO SUB 2000
 190 GO SUB 2500
 200 REM The main loop
 210 GO SUB 3000
 220 GO SUB 4000
 230 LET moves=moves+1
 240 IF ballrow>batrow THEN GO SUB 7000
 250 IF bricks=0 THEN GO SUB 7500
 260 IF lives>0 AND moves<longest THEN GO TO 200
 270 IF score>best THEN LET best=score
 280 PRINT AT 12,11;"GAME OVER"
 290 STOP
1000 REM Define the ball and the brick
1010 FOR i=0 TO 15
1020 READ byte
1030 POKE USR "a"+i,byte
1040 NEXT i
1050 RETURN
1500 REM Draw the walls
1510 CLS
1520 FOR i=1 TO batrow
1530 PRINT AT i,leftwall-1;"|";AT i,rightwall+1;"|"
1540 NEXT i
1550 LET batcolumn=14
1560 GO SUB 8000
1570 RETURN
2000 REM Build the bricks
2010 DIM b(batrow+1,rightwall)
2020 LET bricks=0
2030 FOR y=3 TO 2+layers
2040 FOR x=leftwall TO rightwall
2050 LET b(y,x)=1
2060 LET bricks=bricks+1
2070 PRINT AT y,x; INK FN c(y);CHR$ 145
2080 NEXT x
2090 NEXT y
2100 RETURN
2500 REM Serve
2510 LET ballrow=10
2520 LET ballcolumn=5+INT (RND*20)
2530 LET down=1
2540 LET across=1
2550 IF RND<.5 THEN LET across=-1
2560 RETURN
3000 REM Move the bat towards the ball
3010 LET middle=batcolumn+batwidth/2
3020 LET move=0
3030 IF ballcolumn<middle AND batcolumn>leftwall+1 THEN LET move=-1
3040 IF ballcolumn>middle AND batcolumn+batwidth<rightwall THEN LET move=1
3050 IF move=0 THEN RETURN
3060 LET batcolumn=batcolumn+move
3070 PRINT AT batrow,batcolumn-1;" ==== "
3080 RETURN
4000 REM Move the ball
4010 PRINT AT ballrow,ballcolumn;" "
4020 GO SUB 5000
4030 LET ballrow=ballrow+down
4040 LET ballcolumn=ballcolumn+across
4050 IF b(ballrow,ballcolumn)=1 THEN GO SUB 6000
4060 PRINT AT ballrow,ballcolumn;CHR$ 144
4070 RETURN
5000 REM Bounce off the walls and the bat
5010 IF ballcolumn=leftwall THEN LET across=1
5020 IF ballcolumn=rightwall THEN LET across=-1
5030 IF ballrow=1 THEN LET down=1
5040 IF ballrow<>batrow-1 THEN RETURN
5050 LET offset=ballcolumn-batcolumn
5060 IF offset>=-1 AND offset<=batwidth THEN LET down=-1
5070 RETURN
6000 REM Knock a brick out
6010 LET b(ballrow,ballcolumn)=0
6020 LET bricks=bricks-1
6030 LET score=score+10*level
6040 LET down=-down
6050 GO SUB 8000
6060 RETURN
7000 REM Lose a life
7010 PRINT AT ballrow,ballcolumn;" "
7020 LET lives=lives-1
7030 GO SUB 8000
7040 GO SUB 2500
7050 RETURN
7500 REM The next level
7510 LET level=level+1
7520 GO SUB 2000
7530 GO SUB 2500
7540 RETURN
8000 REM Show the score
8010 PRINT AT 0,0;"Score ";score;TAB 14;"Lives ";lives;TAB 24;"Level ";level
8020 RETURN
9000 DATA 0,60,126,126,126,126,60,0
9010 DATA 0,127,127,127,127,127,127,0
