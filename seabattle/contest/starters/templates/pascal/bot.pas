{ A contest bot to start from. It fires at random, and finishes off a ship that it has hit.

  sb builds it for you. For another server, with Free Pascal:

      fpc -Mobjfpc -O2 -oClient.exe bot.pas

  The server launches it once for each shot, so all that it knows is kept in chart.txt.
  Its first launch only places the fleet. }
program Bot;

uses SysUtils;

{ A board is 100 marks, row by row: cell x,y is at 10 * y + x.
  On the chart: '.' unknown, '?' the last shot, 'o' water, 'x' hit, '#' sunk. }
type Board = array[0..99] of Char;

const Lengths: array[1..10] of Integer = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1);

{ Whether two cells share a side or a corner, or are the same. }
function Touch(A, B: Integer): Boolean;
begin
  Touch := (Abs(A mod 10 - B mod 10) <= 1) and (Abs(A div 10 - B div 10) <= 1)
end;

function InOneLine(A, B: Integer): Boolean;
begin
  InOneLine := (A mod 10 = B mod 10) or (A div 10 = B div 10)
end;

function TryToPlace(var Fleet: Board; Decks: Integer): Boolean;
var Bow, Step, Deck, Other: Integer;
begin
  if Random(2) = 0 then Step := 1 else Step := 10;
  Bow := Random(11 - Decks) * Step + Random(10) * (11 - Step);
  for Deck := 0 to Decks - 1 do
    for Other := 0 to 99 do
      if (Fleet[Other] = '1') and Touch(Bow + Deck * Step, Other) then Exit(False);
  for Deck := 0 to Decks - 1 do Fleet[Bow + Deck * Step] := '1';
  TryToPlace := True
end;

procedure PlaceFleet;
var Fleet: Board; Decks, Cell: Integer; F: Text;
begin
  FillChar(Fleet, SizeOf(Fleet), '0');
  for Decks in Lengths do
    repeat until TryToPlace(Fleet, Decks);
  Assign(F, 'Craft.txt'); Rewrite(F);
  for Cell := 0 to 99 do
    if Cell mod 10 = 9 then WriteLn(F, Fleet[Cell]) else Write(F, Fleet[Cell]);
  Close(F)
end;

{ Ships never touch, so there is only water at the corners of a hit, and round a sunk ship. }
procedure Mark(var Chart: Board; Cell, Answer: Integer);
var Other: Integer;
begin
  Chart[Cell] := 'ox#'[Answer + 1];
  for Other := 0 to 99 do
    if (Answer > 0) and Touch(Cell, Other) and ((Answer = 2) or not InOneLine(Cell, Other)) then
      if Chart[Other] = '.' then Chart[Other] := 'o'
      else if (Chart[Other] = 'x') and (Answer = 2) then Mark(Chart, Other, 2)
end;

{ Every unknown cell gets a random score, with a bonus beside a hit. The best one is chosen. }
function ChooseShot(const Chart: Board): Integer;
var Cell, Other, Score, Best: Integer;
begin
  Best := -1;
  for Cell := 0 to 99 do
    if Chart[Cell] = '.' then
    begin
      Score := Random(1000);
      for Other := 0 to 99 do
        if (Chart[Other] = 'x') and Touch(Cell, Other) then Score := Score + 1000;
      if Score > Best then begin Best := Score; ChooseShot := Cell end
    end
end;

var Chart: Board; Cell, Answer: Integer; Seed: TGUID; F: Text;
begin
  { Randomize would give the same fleet to games that start within one second. }
  CreateGUID(Seed);
  RandSeed := Seed.D1 xor Cardinal(GetTickCount64);
  FillChar(Chart, SizeOf(Chart), '.');
  if not FileExists('Craft.txt') then PlaceFleet
  else
  begin
    Assign(F, 'chart.txt'); Reset(F);
    for Cell := 0 to 99 do Read(F, Chart[Cell]);
    Close(F);
    for Cell := 0 to 99 do
      if Chart[Cell] = '?' then
      begin
        { After a miss, the rest of the file lists the opponent's shots. This bot ignores them. }
        Assign(F, 'result.txt'); Reset(F); Read(F, Answer); Close(F);
        Mark(Chart, Cell, Answer)
      end;
    Cell := ChooseShot(Chart);
    Chart[Cell] := '?';
    Assign(F, 'command.txt'); Rewrite(F); WriteLn(F, Cell mod 10, ',', Cell div 10); Close(F)
  end;
  Assign(F, 'chart.txt'); Rewrite(F); WriteLn(F, Chart); Close(F)
end.
