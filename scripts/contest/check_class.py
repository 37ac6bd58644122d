"""Check that twelve entries, made as students make them on Windows, all play on Linux.

The class is handed in three times: whole, with only its sources, and with only its programs. It
needs Wine, Mono, MinGW and the compilers of all the languages. Other options go to `sb bot check`.
No compiler here builds Pascal or Rust for Windows, so those programs are built from C or C#.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from scripts.measuring import sb

GRID = "".join(
    f"{row:0<10}\\n" for row in ("11110111", "", "111011011", "", "11010101", "", "1", "", "", "")
)
# Each bot places this fleet, and then fires at the cells in order. It counts them in `n.txt`.
C = """#include <stdio.h>
#include <stdlib.h>
HEADERS
/* Морской бой */
int MAIN {
    int n = 0;
    FILE *f = fopen("n.txt", "r");
    if (f) { fscanf(f, "%d", &n); fclose(f); }
    else { f = fopen("Craft.txt", "w"); fputs("GRID", f); fclose(f); }
    f = fopen("n.txt", "w"); fprintf(f, "%d", n + 1); fclose(f);
    OPEN;
    fprintf(f, "%d,%d\\n", n % 10, n / 10); fclose(f);
    LAST;
    return 0;
}
"""
CSHARP = """using System; using System.IO; using System.Linq;
namespace Client { class Program { // Морской бой
    static void Main(string[] args) {
        int n = File.Exists("n.txt") ? int.Parse(File.ReadLines("n.txt").First()) : 0;
        if (n == 0) File.WriteAllText("Craft.txt", "GRID");
        File.WriteAllText("n.txt", $"{n + 1}");
        File.WriteAllText("command.txt", $"{n % 10},{n / 10}");
        Console.ReadKey();
} } }
"""
PASCAL = """program Client; {$APPTYPE CONSOLE} uses SysUtils; { Морской бой }
var f: Text; n: Integer;
begin
  n := 0; Assign(f, 'n.txt');
  if FileExists('n.txt') then begin Reset(f); Read(f, n); Close(f) end;
  Rewrite(f); Write(f, n + 1); Close(f);
  if n = 0 then begin Assign(f, 'Craft.txt'); Rewrite(f); Write(f, 'GRID'); Close(f) end;
  Assign(f, 'command.txt'); Rewrite(f); WriteLn(f, n mod 10, ',', n div 10); Close(f); ReadLn
end.
""".replace("GRID", GRID.replace("\\n", "'#10'"))
PASCAL_ABC = """begin
  var n := if FileExists('n.txt') then ReadAllText('n.txt').ToInteger else 0;
  if n = 0 then WriteAllText('Craft.txt', 'GRID');
  WriteAllText('n.txt', (n + 1).ToString);
  WriteAllText('command.txt', $'{n mod 10},{n div 10}');
end.
""".replace("GRID", GRID.replace("\\n", "'#10'"))
GO = """package main
import ("fmt"; "os"; "strconv")
func main() {
    text, _ := os.ReadFile("n.txt")
    n, _ := strconv.Atoi(string(text))
    if n == 0 { os.WriteFile("Craft.txt", []byte(fleet), 0o644) }
    os.WriteFile("n.txt", []byte(fmt.Sprint(n+1)), 0o644)
    os.WriteFile("command.txt", []byte(fmt.Sprintf("%d,%d", n%10, n/10)), 0o644)
}
"""
RUST = """use std::fs;
mod fleet;
fn main() {
    let n: u32 = fs::read_to_string("n.txt").map_or(0, |text| text.parse().unwrap());
    if n == 0 { fs::write("Craft.txt", fleet::TEXT).unwrap(); }
    fs::write("n.txt", (n + 1).to_string()).unwrap();
    fs::write("command.txt", format!("{},{}", n % 10, n / 10)).unwrap();
}
"""
PYTHON = """from pathlib import Path
from shipyard import FLEET
n = int(Path("n.txt").read_text()) if Path("n.txt").exists() else 0
if n == 0: Path("Craft.txt").write_text(FLEET)
Path("n.txt").write_text(str(n + 1))
Path("command.txt").write_text(f"{n % 10},{n // 10}")
"""
JAVA = """import java.nio.file.*;
public class Main { // Морской бой
    public static void main(String[] args) throws Exception {
        Path count = Path.of("n.txt");
        int n = Files.exists(count) ? Integer.parseInt(Files.readString(count)) : 0;
        if (n == 0) Files.writeString(Path.of("Craft.txt"), "GRID");
        Files.writeString(count, "" + (n + 1));
        Files.writeString(Path.of("command.txt"), n % 10 + "," + n / 10);
} }
"""
GCC, GXX = "x86_64-w64-mingw32-gcc -xc -O2", "x86_64-w64-mingw32-g++ -xc++ -O2"
IMPOSSIBLE = {"sources": {"pascal-abc"}, "programs": {"python", "java"}}
"""PascalABC.NET has no compiler here, and Python and Java come with no program."""


def c(*headers: str, main: str = "main()", safely: bool = False, last: str = "") -> str:
    """Write the bot in C, with these headers and this `last` statement."""
    opening = 'fopen_s(&f, "command.txt", "w")' if safely else 'f = fopen("command.txt", "w")'
    text = C.replace("HEADERS", "\n".join(f"#include <{name}>" for name in headers))
    return text.replace("MAIN", main).replace("OPEN", opening).replace("LAST", last)


def build(program: Path, compiler: str, text: str) -> None:
    """Build a Windows program from this source text."""
    program.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", suffix=".cs", encoding="utf-8") as source:
        source.write(text.replace("GRID", GRID))
        source.flush()
        output = f"-out:{program}" if compiler == "mcs" else f"-o{program}"
        subprocess.run([*compiler.split(), source.name, output], check=True)


def make_class(top: Path) -> None:
    """Write the twelve entries, with Windows' line ends, and build their programs."""

    def write(name: str, text: str, encoding: str = "utf-8") -> None:
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(text.replace("GRID", GRID), encoding, newline="\r\n")

    pausing = c("windows.h", "conio.h", last='system("pause")')
    write("dev-c/main.c", pausing, "cp1251")
    build(top / "dev-c/Client.exe", GCC, pausing)

    studio = c("Windows.h", "vector", safely=True, last="SetConsoleOutputCP(1251)")
    write("studio/Client.sln", "Microsoft Visual Studio Solution File")
    write("studio/Client/Client.vcxproj", "<Project/>")
    write("studio/Client/Fleet.h", "#pragma once")
    write("studio/Client/Client.cpp", f'#include ".\\fleet.h"\n{studio}', "utf-8-sig")
    build(top / "studio/x64/Release/Client.exe", f"{GXX} -static", studio.replace("<W", "<w"))
    build(top / "studio/x64/Debug/Client.exe", GCC, c())

    old_studio = c("tchar.h", main="_tmain(int argc, _TCHAR *argv[])", safely=True)
    write("old-studio/Sea/stdafx.h", "#pragma once")
    write("old-studio/Sea/stdafx.cpp", '#include "stdafx.h"')
    write("old-studio/Sea/Sea.cpp", f'#include "StdAfx.h"\n{old_studio}', "utf-16")
    build(top / "old-studio/Release/Sea.exe", f"{GXX} -static", old_studio)

    # This program needs MinGW's libraries, which its author has not handed in.
    blocks = c("conio.h", "iostream", last='std::cout << "Выстрел"; _getch()')
    write("code-blocks/main.cpp", blocks, "cp1251")
    build(top / "code-blocks/bin/Debug/SeaBattle.exe", GXX, blocks)

    write("portable/bot.cpp", c("iostream", last='system("cls")'), "cp1251")
    build(top / "portable/Client.exe", f"{GXX} -static", c())

    write("csharp/Client/Client.csproj", "<Project/>")
    write("csharp/Client/Program.cs", CSHARP, "cp1251")
    write("csharp/Client/Properties/AssemblyInfo.cs", "[assembly: System.CLSCompliant(false)]")
    write("csharp/Client/obj/Debug/AssemblyInfo.cs", "[assembly: System.CLSCompliant(false)]")
    build(top / "csharp/Client/bin/Release/Client.exe", "mcs", CSHARP)

    write("pascal-abc/Client.pas", PASCAL_ABC, "utf-8-sig")
    build(top / "pascal-abc/Client.exe", "mcs", CSHARP)

    write("delphi/Client.dpr", PASCAL, "cp1251")
    build(top / "delphi/Win64/Release/Client.exe", GCC, c())

    write("go/main.go", GO)
    write("go/fleet.go", 'package main\nconst fleet = "GRID"\n')
    command = ["go", "build", "-o", "Client.exe", "main.go", "fleet.go"]
    subprocess.run(command, cwd=top / "go", env=os.environ | {"GOOS": "windows"}, check=True)
    write("go/go.mod", "module client\n\ngo 1.23.4\n")

    write("rust/Cargo.toml", '[package]\nname = "client"\nedition = "2021"\n')
    write("rust/src/main.rs", RUST)
    write("rust/src/fleet.rs", 'pub const TEXT: &str = "GRID";')
    build(top / "rust/target/release/client.exe", GCC, c())

    write("python/src/main.py", PYTHON)
    write("python/.venv/pyvenv.cfg", "home = C:\\Python312")
    write("python/.venv/Lib/site-packages/shipyard/__init__.py", 'FLEET = "GRID"')
    build(top / "python/.venv/Scripts/python.exe", GCC, "int main() { return 103; }")

    write("java/src/Main.java", JAVA, "cp1251")


def passes(folder: Path, options: list[str]) -> bool:
    """Check a class, print a line for each entry, and tell whether all pass that can."""
    command = sb(folder.with_name("games.db"), "bot", "check", folder, "--all", "--json", *options)
    entries = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)["entries"]
    failed = {entry["folder"] for entry in entries if not entry["ok"]}
    print(f"{folder.name}: {len(entries) - len(failed)} of {len(entries)} pass")
    for entry in entries:
        said = entry.get("message") or entry.get("forfeit") or entry.get("note") or ""
        print(f"  {entry['folder']:12} {entry.get('program') or '-':32} {said}")
    return failed == IMPOSSIBLE.get(folder.name, set())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", type=Path, help="only write the three classes into this folder")
    known, options = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as temporary:
        top = (known.write or Path(temporary)).resolve()
        make_class(top / "whole")
        shutil.copytree(top / "whole", top / "sources", ignore=shutil.ignore_patterns("*.exe"))
        shutil.copytree(top / "whole", top / "programs")
        for path in list(filter(Path.is_file, (top / "programs").rglob("*"))):
            if path.suffix != ".exe":
                path.unlink()
        if known.write:
            return 0
        with ThreadPoolExecutor() as pool:
            results = list(pool.map(partial(passes, options=options), list(top.iterdir())))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
