  10 REM Four ways to sort, compared
  20 REM Settings
  30 LET items=30
  40 LET largest=999
  50 LET method=0
  60 GO SUB 1000
  70 GO SUB 1500
  80 REM Bubble sort
  90 LET n$="Bubble"
 100 GO SUB 2000
 110 GO SUB 3000
 120 GO SUB 8000
 130 REM Selection sort
 140 LET n$="Selection"
 150 GO SUB 2000
 160 GO SUB 4000
 170 GO SUB 8000
 180 REM Insertion sort
 190 LET n$="Insertion"
 200 GO SUB 2000
 210 GO SUB 5000
 220 GO SUB 8000
 230 REM Shell sort
 240 LET n$="Shell"
 250 GO SUB 2000
 260 GO SUB 5500
 270 GO SUB 8000
 280 GO SUB 9000
 290 STOP
1000 REM The table's heading
1010 CLS
1020 PRINT "Method";TAB 11;"Tests";TAB 18;"Swaps";TAB 25;"Good"
1030 PRINT
1040 RETURN
1500 REM Make the numbers
1510 DIM o(items)
1520 DIM a(items)
1530 FOR i=1 TO items
1540 LET o(i)=INT (RND*largest)+1
1550 NEXT i
1560 RETURN
2000 REM Start from the same order
2010 FOR i=1 TO items
2020 LET a(i)=o(i)
2030 NEXT i
2040 LET comparisons=0
2050 LET swaps=0
2060 LET method=method+1
2070 RETURN
3000 REM Bubble sort
3010 LET limit=items-1
3020 LET changed=0
3030 FOR i=1 TO limit
3040 LET first=i
3050 LET second=i+1
3060 GO SUB 7000
3070 IF greater=0 THEN GO TO 3100
3080 GO SUB 7500
3090 LET changed=1
3100 NEXT i
3110 LET limit=limit-1
3120 IF changed=1 AND limit>0 THEN GO TO 3020
3130 RETURN
4000 REM Selection sort
4010 FOR i=1 TO items-1
4020 LET first=i
4030 FOR j=i+1 TO items
4040 LET second=j
4050 GO SUB 7000
4060 IF greater=1 THEN LET first=j
4070 NEXT j
4080 LET second=i
4090 IF first<>second THEN GO SUB 7500
4100 NEXT i
4110 RETURN
5000 REM Insertion sort
5010 LET gap=1
5020 GO SUB 6000
5030 RETURN
5500 REM Shell sort
5510 LET gap=items
5520 LET gap=INT (gap/2)
5530 GO SUB 6000
5540 IF gap>1 THEN GO TO 5520
5550 RETURN
6000 REM Insert items that are a gap apart
6010 FOR i=gap+1 TO items
6020 LET second=i
6030 LET first=second-gap
6040 IF first<1 THEN GO TO 6100
6050 GO SUB 7000
6060 IF greater=0 THEN GO TO 6100
6070 GO SUB 7500
6080 LET second=first
6090 GO TO 6030
6100 NEXT i
6110 RETURN
7000 REM Compare two items
7010 LET comparisons=comparisons+1
7020 LET greater=0
7030 IF a(first)>a(second) THEN LET greater=1
7040 RETURN
7500 REM Swap two items
7510 LET temporary=a(first)
7520 LET a(first)=a(second)
7530 LET a(second)=temporary
7540 LET swaps=swaps+1
7550 RETURN
8000 REM Check the order and show the figures
8010 LET g$="yes"
8020 FOR i=2 TO items
8030 IF a(i-1)>a(i) THEN LET g$="NO"
8040 NEXT i
8050 PRINT n$;TAB 11;comparisons;TAB 18;swaps;TAB 25;g$
8060 RETURN
9000 REM List the numbers
9010 PRINT
9020 FOR i=1 TO items
9030 PRINT a(i);" ";
9040 NEXT i
9050 RETURN
