% The usual model of a magic square with clues, and the search with which Gecode does best.
include "alldifferent.mzn";

int: n;
array[1..n, 1..n] of int: clues;  % 0 is a blank
int: total = n * (n * n + 1) div 2;
array[1..n, 1..n] of var 1..n * n: square;

constraint alldifferent(array1d(square));
constraint forall(r, c in 1..n where clues[r, c] > 0)(square[r, c] = clues[r, c]);
constraint forall(r in 1..n)(sum(square[r, ..]) = total);
constraint forall(c in 1..n)(sum(square[.., c]) = total);
constraint sum(i in 1..n)(square[i, i]) = total;
constraint sum(i in 1..n)(square[i, n + 1 - i]) = total;

solve :: int_search(array1d(square), dom_w_deg, indomain_random) :: restart_luby(250) satisfy;

output [show(square)];
