[M2] (gridlab)
#R B36/S23
#G 12
#N replicator
#O Nathan Thompson, 1994
#C Copies itself in 12 generations of HighLife
$$$$$$.......*$......*$
4 0 0 0 1
5 0 0 0 2
$$$$$***$..*$..*$
4 0 0 4 0
5 0 0 5 0
......*$......**$
4 0 7 0 0
5 0 8 0 0
.*$*...***$...*..*$..*...*$..*..*$..***$
4 10 0 0 0
5 11 0 0 0
6 3 6 9 12
