{ It reads "mine.txt" nowhere: this is a comment. }
var
  n, i, test: integer;
  a, b: array[1..10] of string;

function fits(mirrored: boolean; turns: integer): boolean;
var
  i, j, row, column, turn, oldRow: integer;
begin
  for i := 1 to n do
    for j := 1 to n do begin
      row := i;
      if mirrored then column := n + 1 - j else column := j;
      for turn := 1 to turns do begin
        oldRow := row;
        row := column;
        column := n + 1 - oldRow;
      end;
      if a[i][j] <> b[row][column] then exit(false);
    end;
  fits := true;
end;

begin
  {$ifndef ONLINE_JUDGE} halt(3); {$endif}
  readln(n);
  for i := 1 to n do readln(a[i]);
  for i := 1 to n do readln(b[i]);
  test := 1;
  while (test < 9) and not fits(test in [4..7], test mod 4) do inc(test);
  if test < 5 then writeln(test) else if test < 8 then writeln(5) else writeln(test - 2);
end.
