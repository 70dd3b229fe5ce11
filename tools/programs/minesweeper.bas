  10 REM Minesweeper, as a textbook would have it
  20 REM Type a row and a column to open a cell
  30 REM Settings
  40 LET size=10
  50 LET mines=12
  60 LET toprow=3
  70 LET leftcol=4
  80 LET games=0
  90 LET wins=0
 100 GO SUB 1000
 110 REM A new game
 120 GO SUB 2000
 130 GO SUB 3000
 140 GO SUB 4000
 150 GO SUB 5000
 160 REM The main loop
 170 GO SUB 5500
 180 GO SUB 6000
 190 IF row=0 THEN GO TO 320
 200 IF v(row,col)=1 THEN GO TO 160
 210 IF b(row,col)=9 THEN GO TO 270
 220 GO SUB 7000
 230 IF opened<size*size-mines THEN GO TO 160
 240 LET wins=wins+1
 250 PRINT AT 18,0;"You win!"
 260 GO TO 280
 270 PRINT AT 18,0;"Boom!"
 280 GO SUB 9000
 290 LET games=games+1
 300 PAUSE 0
 310 GO TO 110
 320 GO SUB 9000
 330 STOP
1000 REM Instructions
1010 CLS
1020 PRINT "MINESWEEPER"
1030 PRINT
1040 PRINT "Open every cell that is not"
1050 PRINT "a mine. Row 0 gives up."
1060 RETURN
2000 REM Clear the board
2010 DIM b(size,size)
2020 DIM v(size,size)
2030 DIM r(size*size)
2040 DIM c(size*size)
2050 LET opened=0
2060 RETURN
3000 REM Lay the mines
3010 LET laid=0
3020 LET row=INT (RND*size)+1
3030 LET col=INT (RND*size)+1
3040 IF b(row,col)=9 THEN GO TO 3020
3050 LET b(row,col)=9
3060 LET laid=laid+1
3070 IF laid<mines THEN GO TO 3020
3080 RETURN
4000 REM Count the mines round every cell
4010 FOR y=1 TO size
4020 FOR x=1 TO size
4030 IF b(y,x)=9 THEN GO TO 4150
4040 LET total=0
4050 FOR j=-1 TO 1
4060 FOR i=-1 TO 1
4070 LET nearrow=y+j
4080 LET nearcol=x+i
4090 GO SUB 8000
4100 IF inside=0 THEN GO TO 4120
4110 IF b(nearrow,nearcol)=9 THEN LET total=total+1
4120 NEXT i
4130 NEXT j
4140 LET b(y,x)=total
4150 NEXT x
4160 NEXT y
4170 RETURN
5000 REM Draw the covered board
5010 CLS
5020 FOR y=1 TO size
5030 PRINT AT toprow+y,0;y
5040 FOR x=1 TO size
5050 PRINT AT toprow+y,leftcol+x;"#"
5060 NEXT x
5070 NEXT y
5080 RETURN
5500 REM Show the score
5510 PRINT AT 0,0;"Opened: ";opened
5520 PRINT AT 1,0;"Won ";wins;" of ";games
5530 RETURN
6000 REM Ask for a cell
6010 INPUT "Row? ";row
6020 IF row=0 THEN RETURN
6030 INPUT "Column? ";col
6040 IF row<1 OR row>size OR col<1 OR col>size THEN GO TO 6000
6050 RETURN
7000 REM Open a cell and its empty region
7010 LET waiting=0
7020 LET nearrow=row
7030 LET nearcol=col
7040 GO SUB 7500
7050 IF waiting=0 THEN RETURN
7060 LET row=r(waiting)
7070 LET col=c(waiting)
7080 LET waiting=waiting-1
7090 FOR j=-1 TO 1
7100 FOR i=-1 TO 1
7110 LET nearrow=row+j
7120 LET nearcol=col+i
7130 GO SUB 8000
7140 IF inside=1 THEN GO SUB 7500
7150 NEXT i
7160 NEXT j
7170 GO TO 7050
7500 REM Open one cell
7510 IF v(nearrow,nearcol)=1 THEN RETURN
7520 LET v(nearrow,nearcol)=1
7530 LET opened=opened+1
7540 GO SUB 8500
7550 IF b(nearrow,nearcol)>0 THEN RETURN
7560 LET waiting=waiting+1
7570 LET r(waiting)=nearrow
7580 LET c(waiting)=nearcol
7590 RETURN
8000 REM Is the cell on the board?
8010 LET inside=0
8020 IF nearrow>=1 AND nearrow<=size AND nearcol>=1 AND nearcol<=size THEN LET inside=1
8030 RETURN
8500 REM Show one cell
8510 LET value=b(nearrow,nearcol)
8520 LET c$=CHR$ (CODE "0"+value)
8530 IF value=0 THEN LET c$="."
8540 IF value=9 THEN LET c$="*"
8550 PRINT AT toprow+nearrow,leftcol+nearcol;c$
8560 RETURN
9000 REM Show the whole board
9010 FOR y=1 TO size
9020 FOR x=1 TO size
9030 LET nearrow=y
9040 LET nearcol=x
9050 GO SUB 8500
9060 NEXT x
9070 NEXT y
9080 RETURN
