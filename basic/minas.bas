# Minas: Minesweeper at the three classic sizes, with flags, and a picture under the cells.
# After "A buscar M!nas", on the blog Alters.
#
# It has labels and no line numbers, and zmakebas's escapes: \a is UDG A. The UDGs (a covered cell,
# a flag, a mine) come from a picture, and go on the tape as a part of their own.
#udg minas.png
#
# The cursor's address is always on the screen, which -O can't work out for itself.
# zxtap: allow-file unknown-address
#
# A cell is a number p, 32 to a row, and is shown at row INT (p/32)+1, in the column that is left over.
#   m(p)   1 for a mine         s$(p)  "c" covered, "f" flagged, " " open or off the board
#   p$(p)  the picture: the cell's PAPER colour, as a digit
#   q()    cells that are open, and whose neighbours may have to be

    go to @start

# This comes first because the ROM looks for lines from the top.
@open:
    rem Open cell p, and the region round it if it is empty
    let head=1: let tail=1: let q(1)=p: let s$(p)=" "
@next_cell:
    let c=q(head): let n=m(c-33)+m(c-32)+m(c-31)+m(c-1)+m(c+1)+m(c+31)+m(c+32)+m(c+33)
# Dark digits on the picture's light colours stay readable.
    let y=int (c/32): print at y+1,c-32*y; paper code p$(c)-48; ink 0; bright 1;" 12345678"(n+1);
    if n then go to @cell_done
# One comparison passes over three neighbours at once, when they are all open already.
    for j=c-33 to c+31 step 32: if s$(j to j+2)="   " then next j: go to @cell_done
    for i=j to j+2: if s$(i)="c" then let s$(i)=" ": let tail=tail+1: let q(tail)=i
    next i: next j
@cell_done:
    let head=head+1: if head<=tail then go to @next_cell
    let safe=safe-tail: return

@lay:
    rem Lay one mine
    let c=corner+32*int (rnd*height)+int (rnd*width): if m(c) then go to @lay
    let m(c)=1: return

@play:
    rem Show the cursor, and wait for a key
    let y=int (p/32): let x=p-32*y: let spot=22560+p: poke spot,peek spot+128
    pause 0: let k=peek 23560: poke spot,peek spot-128
# k() is how far each key moves the cursor; only the board's cells are BRIGHT.
    if peek (spot+k(k))>63 then let p=p+k(k)
    if k(k) then go to @play
    if k=102 or k=70 then go sub @flag
    if k=110 or k=78 then go to @menu
    if k<>32 or s$(p)<>"c" then go to @play
# The first cell opened is never a mine.
    if m(p) and safe=width*height-mines then go sub @lay: let m(p)=0
    if m(p) then let a$="BOOM! You lose.": go to @over
    go sub @open: if safe then go to @play
    let a$="You win!"
@over:
    rem Show the mines, and offer another round
    print at 20,1; ink 6;a$;tab 31
    for y=top to top+height-1: for c=32*y+left to 32*y+left+width-1: if m(c) then print at y+1,c-32*y; paper code p$(c)-48; ink 2 and safe; bright 1;"\c"
    next c: next y: print at 21,1;"ENTER for another round";tab 31;
@wait:
    pause 0: if peek 23560<>13 then go to @wait
    go to @menu

@flag:
    rem Put a flag on cell p, or take it off
    if s$(p)=" " then return
    if s$(p)="f" then let s$(p)="c": let flags=flags-1: print at y+1,x; paper 1; ink 5; bright 1;"\a": go to @counter
    let s$(p)="f": let flags=flags+1: print at y+1,x; paper 7; ink 2; bright 1;"\b"
@counter:
    print at 1,17;"Mines left ";mines-flags;tab 31;: return

@start:
    rem Start-up, with the busiest variables first
    let c=0: dim m(610): dim s$(610): let j=0: let i=0: let y=0: let n=0: let tail=0: let head=0
    dim q(480): dim p$(610): dim k(255): randomize : border 0: paper 0: ink 7: bright 0
    restore @keys: for i=1 to 4: read a$,n: for j=1 to 3: let k(code a$(j))=n: next j: next i
    poke 23561,14: poke 23562,3
@menu:
    cls : print at 2,8; ink 6;"\c  M I N A S  \c";at 6,4; ink 7;"1  Beginner   9x9   10";at 8,4;"2  Skilled   16x16  40";at 10,4;"3  Expert    30x16  99"
@level:
    pause 0: let level=peek 23560-48: if level<1 or level>3 then go to @level
    restore @levels: for i=1 to level: read width,height,mines: next i
    print at 4+2*level,2;">";at 14,4;"What shall lie beneath?";at 16,4;"1  Scenery";at 18,4;"2  Emblems"
@family:
    pause 0: let family=peek 23560-48: if family<1 or family>2 then go to @family

    rem Make the board, in the middle of the picture
    cls : print at 1,1; ink 6;"MINAS";at 20,1; ink 7;"Laying mines"
    let left=int ((32-width)/2): let top=2+int ((16-height)/2): let corner=32*top+left
    let n=rnd<.5
    if family=1 then restore @hills: if n then restore @boat
    if family=2 then restore @face: if n then restore @heart
    for y=2 to 17: read p$(32*y+1 to 32*y+30): next y
    dim m(610): dim s$(610)
    for y=top to top+height-1: let s$(32*y+left to 32*y+left+width-1)="cccccccccccccccccccccccccccccc"
    print at y+1,left; paper 1; ink 5; bright 1;"\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a"( to width): next y
    for i=1 to mines: go sub @lay: print at 20,14;i;: next i
    let safe=width*height-mines: let flags=0: let p=corner+32*int (height/2)+int (width/2)
    print at 20,1;"O P Q A move   SPACE opens";at 21,1;"F flags        N new game";
    go sub @counter: go to @play

# The last of each is an arrow key.
@keys:
    data "oO\{8}",-1,"pP\{9}",1,"qQ\{11}",-32,"aA\{10}",32
@levels:
    data 9,9,10,16,16,40,30,16,99

# The pictures: 16 rows of 30 PAPER colours each.
@hills:
    data "555555555555555555555555555555","555555555555555555555555555555"
    data "557777755555555555555555555555","577777775555555555555777775555"
    data "557777755555666665557777777555","555555555555666665555777775555"
    data "555555555555666665555555555555","555555555555666665555555555555"
    data "555555555555666665555555555555","555555555555544555555555555555"
    data "555555555544444444555555555555","555555555444444444445555555544"
    data "445555444444444444444455554444","444444444444444444444444444444"
    data "444444444444444444444444444444","444444444444444444444444444444"

@boat:
    data "555555555555555555555555555555","555555555555555555555556665555"
    data "555555555555555555555566666555","555555555555555555555566666555"
    data "555555555555575555555566666555","555555555555577555555556665555"
    data "555555555555577755555555555555","555555555555577775555555555555"
    data "555555555555577777555555555555","555555555555577777755555555555"
    data "555555555533333333355555555555","555555555553333333555555555555"
    data "555755555575555557555555755555","575555557555555755555575555557"
    data "555555755555575555557555555755","555575555557555555755555575555"

@face:
    data "774447774447774447774447774447","774447774447777777774447774447"
    data "774447774477777777774447774447","447774447777666667777774447774"
    data "447774447776666666777774447774","447774447766366636677774447774"
    data "774447777766366636677447774447","774447777766666666677447774447"
    data "774447777766366636677447774447","447774447766633366677774447774"
    data "447774447776666666777774447774","447774447777666667777774447774"
    data "774447774477777777774447774447","774447774447777777774447774447"
    data "774447774447774447774447774447","447774447774447774447774447774"

@heart:
    data "777777667777777777777667777776","777776677777777777777766777777"
    data "777766777777777777777776677777","777667777777777777777777667777"
    data "776677777773337333777777766777","766777777733333333377777776677"
    data "667777777733333333377777777667","677777777733333333377777777766"
    data "667777777773333333777777777667","766777777777333337777777776677"
    data "776677777777733377777777766777","777667777777777777777777667777"
    data "777766777777777777777776677777","777776677777777777777766777777"
    data "777777667777777777777667777776","677777766777777777776677777766"
