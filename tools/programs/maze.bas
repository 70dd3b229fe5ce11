  10 REM Makes a maze, then finds the way through
  20 REM Settings
  30 LET columns=12
  40 LET rows=8
  50 LET cellsize=16
  60 LET originx=24
  70 LET originy=24
  80 LET steps=0
  90 LET turns=0
 100 GO SUB 1000
 110 GO SUB 2000
 120 GO SUB 3000
 130 GO SUB 4000
 140 GO SUB 5000
 150 GO SUB 6000
 160 STOP
1000 REM Make the arrays
1010 CLS
1020 LET cells=columns*rows
1030 DIM v(cells)
1040 DIM d(cells,4)
1050 DIM s(cells)
1060 DIM p(cells)
1070 DIM x(4)
1080 DIM y(4)
1090 DIM o(4)
1100 FOR i=1 TO 4
1110 READ x(i),y(i)
1120 NEXT i
1130 RETURN
2000 REM Draw every wall
2010 FOR i=0 TO rows
2020 PLOT originx,originy+i*cellsize
2030 DRAW columns*cellsize,0
2040 NEXT i
2050 FOR i=0 TO columns
2060 PLOT originx+i*cellsize,originy
2070 DRAW 0,rows*cellsize
2080 NEXT i
2090 RETURN
3000 REM Carve passages, depth first
3010 LET depth=1
3020 LET s(1)=1
3030 LET v(1)=1
3040 LET cell=s(depth)
3050 GO SUB 7000
3060 LET choices=0
3070 FOR k=1 TO 4
3080 LET direction=k
3090 GO SUB 7500
3100 IF other=0 THEN GO TO 3140
3110 IF v(other)=1 THEN GO TO 3140
3120 LET choices=choices+1
3130 LET o(choices)=k
3140 NEXT k
3150 IF choices=0 THEN GO TO 3230
3160 LET direction=o(INT (RND*choices)+1)
3170 GO SUB 7500
3180 GO SUB 8000
3190 LET v(other)=1
3200 LET depth=depth+1
3210 LET s(depth)=other
3220 GO TO 3040
3230 LET depth=depth-1
3240 IF depth>0 THEN GO TO 3040
3250 RETURN
4000 REM Search, breadth first
4010 LET head=1
4020 LET tail=1
4030 LET s(1)=1
4040 LET p(1)=1
4050 LET cell=s(head)
4060 GO SUB 7000
4070 FOR k=1 TO 4
4080 IF d(cell,k)=0 THEN GO TO 4150
4090 LET direction=k
4100 GO SUB 7500
4110 IF p(other)<>0 THEN GO TO 4150
4120 LET p(other)=cell
4130 LET tail=tail+1
4140 LET s(tail)=other
4150 NEXT k
4160 LET head=head+1
4170 IF head<=tail THEN GO TO 4050
4180 RETURN
5000 REM Mark the way back
5010 LET cell=cells
5020 LET heading=0
5030 GO SUB 7000
5040 GO SUB 8500
5050 PLOT centrex,centrey
5060 IF cell=1 THEN RETURN
5070 IF p(cell)-cell<>heading THEN LET turns=turns+1
5080 LET heading=p(cell)-cell
5090 LET cell=p(cell)
5100 LET steps=steps+1
5110 GO TO 5030
6000 REM Say how it went
6010 PRINT AT 0,0;steps;" steps, ";turns;" turns"
6020 RETURN
7000 REM A cell's row and column
7010 LET row=INT ((cell-1)/columns)
7020 LET column=cell-1-row*columns
7030 RETURN
7500 REM The next cell in a direction, or 0
7510 LET newrow=row+y(direction)
7520 LET newcolumn=column+x(direction)
7530 LET other=0
7540 IF newrow>=0 AND newrow<rows AND newcolumn>=0 AND newcolumn<columns THEN LET other=newrow*columns+newcolumn+1
7550 RETURN
8000 REM Knock a wall down
8010 LET d(cell,direction)=1
8020 LET d(other,5-direction)=1
8030 GO SUB 8500
8040 LET half=cellsize/2
8050 LET wallx=centrex+x(direction)*half-ABS y(direction)*(half-1)
8060 LET wally=centrey+y(direction)*half-ABS x(direction)*(half-1)
8070 PLOT INVERSE 1;wallx,wally
8080 DRAW INVERSE 1;ABS y(direction)*(cellsize-2),ABS x(direction)*(cellsize-2)
8090 RETURN
8500 REM The middle of a cell
8510 LET centrex=originx+column*cellsize+cellsize/2
8520 LET centrey=originy+row*cellsize+cellsize/2
8530 RETURN
9000 DATA 1,0,0,1,0,-1,-1,0
