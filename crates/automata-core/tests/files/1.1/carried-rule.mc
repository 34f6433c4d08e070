[M2] (gridlab)
#R Drift
#G 3
#@1 @RULE Drift
#@1 @TABLE
#@1 n_states:3
#@1 neighborhood:oneDimensional
#@1 symmetries:none
#@1 var moving={1,2}
#@1 0,moving,0,moving
#@1 moving,0,0,0
#@1 @COLORS
#@1 2 255 128 0
#@1 @NAMES
#@1 2 spark
1 0 0 0 1
2 0 0 0 1
3 0 0 2 0
4 0 0 3 0
5 0 0 4 0
1 0 2 0 0
2 0 6 0 0
3 7 0 0 0
4 8 0 0 0
5 9 0 0 0
6 0 5 0 10
