  10 REM Conway's Game of Life
  20 REM on a board that wraps round
  30 REM Settings
  40 LET width=12
  50 LET height=9
  60 LET generations=4
  70 LET density=.3
  80 LET margin=2
  90 REM Statistics
 100 LET generation=0
 110 LET births=0
 120 LET deaths=0
 130 LET population=0
 140 LET peak=0
 150 GO SUB 1000
 160 GO SUB 1500
 170 GO SUB 2000
 180 GO SUB 2500
 190 GO SUB 3000
 200 GO SUB 4000
 210 REM The main loop
 220 GO SUB 5000
 230 GO SUB 7500
 240 GO SUB 4000
 250 GO SUB 8000
 260 IF population=0 THEN GO TO 280
 270 IF generation<generations THEN GO TO 210
 280 GO SUB 8500
 290 STOP
1000 REM The title
1010 BORDER 0
1020 PAPER 0
1030 INK 7
1040 CLS
1050 PRINT AT 0,0;"LIFE"
1060 RETURN
1500 REM Make the arrays
1510 DIM a(height,width)
1520 DIM n(height,width)
1530 DIM h(generations)
1540 RETURN
2000 REM Scatter some cells
2010 FOR y=1 TO height
2020 FOR x=1 TO width
2030 IF RND<density THEN LET a(y,x)=1
2040 NEXT x
2050 NEXT y
2060 RETURN
2500 REM Add a glider
2510 RESTORE 9000
2520 FOR i=1 TO 5
2530 READ row,column
2540 LET a(row,column)=1
2550 NEXT i
2560 RETURN
3000 REM Draw a frame
3010 PLOT 8*(margin+1)-2,175-8*(margin+1)+2
3020 DRAW 8*width+3,0
3030 DRAW 0,-(8*height+3)
3040 DRAW -(8*width+3),0
3050 DRAW 0,8*height+3
3060 RETURN
4000 REM Draw the cells
4010 LET population=0
4020 FOR y=1 TO height
4030 LET l$=""
4040 FOR x=1 TO width
4050 LET c$=" "
4060 IF a(y,x)=1 THEN LET c$="O"
4070 LET population=population+a(y,x)
4080 LET l$=l$+c$
4090 NEXT x
4100 PRINT AT margin+y,margin+1;l$
4110 NEXT y
4120 RETURN
5000 REM Work out the next generation
5010 FOR y=1 TO height
5020 FOR x=1 TO width
5030 GO SUB 6000
5040 GO SUB 7000
5050 LET n(y,x)=alive
5060 NEXT x
5070 NEXT y
5080 LET generation=generation+1
5090 RETURN
6000 REM Count the neighbours
6010 LET above=y-1
6020 IF above=0 THEN LET above=height
6030 LET below=y+1
6040 IF below>height THEN LET below=1
6050 LET left=x-1
6060 IF left=0 THEN LET left=width
6070 LET right=x+1
6080 IF right>width THEN LET right=1
6090 LET neighbours=a(above,left)+a(above,x)+a(above,right)
6100 LET neighbours=neighbours+a(y,left)+a(y,right)
6110 LET neighbours=neighbours+a(below,left)+a(below,x)+a(below,right)
6120 RETURN
7000 REM Apply the rules
7010 LET before=a(y,x)
7020 LET alive=0
7030 IF neighbours=3 THEN LET alive=1
7040 IF neighbours=2 AND before=1 THEN LET alive=1
7050 IF alive=1 AND before=0 THEN LET births=births+1
7060 IF alive=0 AND before=1 THEN LET deaths=deaths+1
7070 RETURN
7500 REM The new generation becomes the old
7510 FOR y=1 TO height
7520 FOR x=1 TO width
7530 LET a(y,x)=n(y,x)
7540 NEXT x
7550 NEXT y
7560 RETURN
8000 REM Show the statistics
8010 IF population>peak THEN LET peak=population
8020 LET h(generation)=population
8030 PRINT AT 3,18;"Age    ";generation
8040 PRINT AT 5,18;"Alive  ";population;" "
8050 PRINT AT 7,18;"Births ";births
8060 PRINT AT 9,18;"Deaths ";deaths
8070 RETURN
8500 REM Chart the population
8510 FOR i=1 TO generation
8520 PLOT 24,40-6*i
8530 DRAW 2*h(i),0
8540 NEXT i
8550 RETURN
9000 DATA 1,2,2,3,3,1,3,2,3,3
