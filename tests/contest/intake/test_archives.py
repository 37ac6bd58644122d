"""Every kind of archive is read, under the same limits, and nothing in one leads outside."""

import base64
import locale
import os
import struct
import sys
import tarfile
import zipfile
import zlib
from contextlib import suppress
from random import Random

import pytest

from seabattle.contest.errors import BadBotError
from seabattle.contest.intake import folders
from seabattle.contest.intake.archives import unpack
from seabattle.contest.intake.folders import MOST_DEPTH, contents
from seabattle.contest.intake.loading import entry_digests, load_bot
from seabattle.contest.intake.workshop import Workshop
from tests.contest.bots import needs_sh
from tests.contest.packing import KINDS, Link, Reference, needs_libarchive, packed


class RawMember(zipfile.ZipInfo):
    """A member whose name is stored as the given bytes, with no flag for UTF-8."""

    def __init__(self, stored, unicode_path=None, checksum_of=None):
        super().__init__(stored.hex())
        self.stored = stored
        if unicode_path:
            field = struct.pack("<BL", 1, zlib.crc32(checksum_of or stored)) + unicode_path.encode()
            other_field = struct.pack("<HHB", 0x5455, 1, 0)
            self.extra = other_field + struct.pack("<HH", 0x7075, len(field)) + field

    def _encodeFilenameFlags(self):  # noqa: N802
        return self.stored, 0


def unpacked(folder, *members):
    with zipfile.ZipFile(folder / "a.zip", "w") as archive:
        for member in members:
            archive.writestr(member, "")
    (target := folder / "out").mkdir()
    unpack(folder / "a.zip", target)
    return {path.relative_to(target).as_posix() for path in contents(target) if path.is_file()}


@pytest.mark.parametrize(
    ("members", "names"),
    [
        ([RawMember("бот.py".encode("cp1251"), "бот.py")], {"бот.py"}),
        ([RawMember(b"_/_.py", "ә/і.py"), RawMember("бой".encode())], {"ә/і.py", "бой"}),
        ([RawMember(b"new.py", "old.py", checksum_of=b"old.py")], {"new.py"}),
        ([RawMember(name.encode("cp866")) for name in ("раб", "бот")], {"раб", "бот"}),
        (["море", RawMember("бот".encode("cp866"))], {"море", "бот"}),
    ],
    ids=["field", "field beside UTF-8", "outdated field", "cp866", "flag beside cp866"],
)
def test_names_are_decoded(tmp_path, members, names):
    assert unpacked(tmp_path, *members) == names


def test_a_unicode_path_cannot_lead_outside(tmp_path):
    with pytest.raises(BadBotError, match="outside its folder"):
        unpacked(tmp_path, RawMember(b"bot.py", "../bot.py"))


@pytest.mark.parametrize("depth", [MOST_DEPTH, 1500, 30_000])
def test_too_deep_an_archive_is_refused_before_anything_is_written(tmp_path, depth):
    with pytest.raises(BadBotError, match="more than 100 deep"):
        unpacked(tmp_path, "first", "a/" * depth + "b")
    assert not any((tmp_path / "out").iterdir())


def test_a_folder_may_be_as_deep_as_an_archive_and_no_deeper(tmp_path):
    deepest = "a/" * (MOST_DEPTH - 1)
    assert unpacked(tmp_path, deepest + "b") == {deepest + "b"}
    (tmp_path / "out" / deepest / "c" / "d").mkdir(parents=True)
    with pytest.raises(BadBotError, match="more than 100 deep"):
        contents(tmp_path / "out")


FILES = {"Морской бой/бот.py": "print('command.txt')", "Морской бой/data/ә": "1", "empty": ""}
# 7-Zip made these of one small file: `7z a -pword`, and `-mhe=on` to hide the names.
WITH_PASSWORDS = {
    "a.zip": (
        "UEsDBBQAAQAAAPUInl0GHuE8FQAAAAkAAAAEAAAAYS5webay2WHEn64Ca5/0rwWhmgMHW8tZRlBLAQI/AxQAAQAA"
        "APUInl0GHuE8FQAAAAkAAAAEACQAAAAAAAAAIICkgQAAAABhLnB5CgAgAAAAAAABABgAln7OKvqX3QEAAAAAAAAA"
        "AAAAAAAAAAAAUEsFBgAAAAABAAEAVgAAADcAAAAAAA=="
    ),
    "a.7z": (
        "N3q8ryccAATN39IwEAAAAAAAAABiAAAAAAAAAFv6cZkxzBiHa7nU/1Rw2HmNkWVIAQQGAAEJEAAHCwEAAiQG8QcB"
        "ElMPApSh7QXEgEc9SweaABP6BiEhAQABAAwNCQAICgEGHuE8AAAFARkBABELAGEALgBwAHkAAAAZABQKAQCWfs4q"
        "+pfdARUGAQAggKSBAAA="
    ),
    "hidden.7z": (
        "N3q8ryccAARu2f2ygAAAAAAAAAAuAAAAAAAAAC3lMut79nuSvtB5rdFpF0tZ2US0sO+KJ63zf+Liu3gHfFSNBwVv"
        "MrFM03qw4t2toDFQWW44CYL4R5tsECSSznN65a+DPAElXzwdlXNkwhs8l+GH8UDHWIYF1cJ+wnyjHi0liVj03J71"
        "JzHgCAkas0IQWQjq6U2PcZzPR2toPTQXFO7FjRcGEAEJcAAHCwEAASQG8QcBElMP8xcS0sumXa+HXGefeu3iJAxi"
        "CgEm62DyAAA="
    ),
}


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_gives_the_same_files_and_digests_whatever_it_is_called(tmp_path, out, kind):
    archive = packed(tmp_path / f"a{kind}", FILES | {".git/HEAD": "", "__MACOSX/a": ""})
    unpack(archive, out)
    assert files_in(out) == FILES
    for name in ("renamed.zip", "renamed.rar") if kind != ".tar.gz" else ("renamed.tar",):
        archive = archive.rename(tmp_path / name)
        assert entry_digests(archive) == entry_digests(out)


@needs_libarchive
@pytest.mark.parametrize("kind", [".7z", ".rar", ".tar", ".tar.bz2", ".tar.xz"])
def test_names_do_not_depend_on_the_locale(tmp_path, out, kind):
    archive, before = packed(tmp_path / f"a{kind}", FILES), locale.setlocale(locale.LC_CTYPE)
    locale.setlocale(locale.LC_CTYPE, "C")
    try:
        unpack(archive, out)
    finally:
        assert locale.setlocale(locale.LC_CTYPE) == "C"
        locale.setlocale(locale.LC_CTYPE, before)
    assert files_in(out) == FILES


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a/../../escaped": "x"}, "outside its folder"),
        ({"/escaped": "x"}, "outside its folder"),
        ({"C:escaped": "x"}, "outside its folder"),
        ({"a/" * MOST_DEPTH + "b": "x"}, "more than 100 deep"),
        ({"zeros": bytes(2**20 + 1)}, "at most 200 files and 1 MB"),
        ({str(number): "x" for number in range(200)}, "at most 200 files and 1 MB"),
    ],
    ids=["up", "root", "drive", "deep", "large", "many"],
)
def test_every_limit_holds_before_anything_is_written(
    tmp_path, out, monkeypatch, kind, files, said
):
    monkeypatch.setattr(folders, "MOST_MEGABYTES", 1)
    monkeypatch.setattr(folders, "MOST_FILES", 200)
    with pytest.raises(BadBotError, match=said):
        unpack(packed(tmp_path / f"a{kind}", {"first": "x"} | files), out)
    assert list(out.iterdir()) == []


@needs_libarchive
def test_a_bomb_cannot_hide_among_the_skipped_files(tmp_path, out, monkeypatch):
    monkeypatch.setattr(folders, "MOST_MEGABYTES", 1)
    with pytest.raises(BadBotError, match="at most"):
        unpack(packed(tmp_path / "a.tar.gz", {".git/zeros": bytes(5 * 2**20)}), out)


@needs_sh
@pytest.mark.parametrize("kind", KINDS)
def test_no_link_leads_out(tmp_path, out, kind):
    through = {"door": Link(tmp_path), "door/escaped": "x"}
    with pytest.raises(BadBotError, match="cannot be unpacked"):
        unpack(packed(tmp_path / f"a{kind}", through), out)
    assert not os.path.lexists(tmp_path / "escaped")
    entry = packed(tmp_path / f"b{kind}", {"bot.py": "", "marks": Link(tmp_path / f"a{kind}")})
    with Workshop() as workshop, pytest.raises(BadBotError, match="marks is a link that leads out"):
        load_bot(entry, workshop)


def tar_with(path, kind, leads_to, copies=1):
    """Make a tar of one file of 600 KB, followed by special members."""
    packed(path, {"a": "x" * 600_000})
    with tarfile.open(path, "a") as archive:
        for number in range(copies):
            info = tarfile.TarInfo(f"b{number}")
            info.type, info.linkname = kind, leads_to
            archive.addfile(info)
    return path


@needs_libarchive
def test_a_hard_link_is_a_copy_of_a_file_in_the_archive(tmp_path, out, monkeypatch):
    unpack(tar_with(tmp_path / "a.tar", tarfile.LNKTYPE, "a"), out)
    assert (out / "b0").read_bytes() == (out / "a").read_bytes()
    for leads_to, said in [("../a.tar", "outside its folder"), ("c", "hard link to no file")]:
        with pytest.raises(BadBotError, match=said):
            unpack(tar_with(tmp_path / "a.tar", tarfile.LNKTYPE, leads_to), out)
    monkeypatch.setattr(folders, "MOST_MEGABYTES", 1)
    with pytest.raises(BadBotError, match="at most"):
        unpack(tar_with(tmp_path / "a.tar", tarfile.LNKTYPE, "a"), out)


@needs_libarchive
@pytest.mark.parametrize("kind", [tarfile.FIFOTYPE, tarfile.CHRTYPE])
def test_pipes_and_devices_are_left_out(tmp_path, out, kind):
    unpack(tar_with(tmp_path / "a.tar", kind, ""), out)
    assert [path.name for path in out.iterdir()] == ["a"]


@needs_libarchive
@pytest.mark.parametrize("name", WITH_PASSWORDS)
def test_a_password_is_named(tmp_path, out, name):
    (tmp_path / name).write_bytes(base64.b64decode(WITH_PASSWORDS[name]))
    with pytest.raises(BadBotError, match="The archive has a password"):
        unpack(tmp_path / name, out)


@needs_libarchive
@pytest.mark.parametrize("kind", [".7z", ".tar.xz", ".tar.gz"])
def test_damage_at_any_byte_never_changes_a_file_unnoticed(tmp_path, capfd, kind):
    archive = packed(tmp_path / f"a{kind}", {"a.py": "print('command.txt')"})
    whole = archive.read_bytes()
    for at in range(len(whole)):
        archive.write_bytes(whole[:at] + bytes([whole[at] ^ 0x01]) + whole[at + 1 :])
        (out := tmp_path / str(at)).mkdir()
        with suppress(BadBotError):
            unpack(archive, out)
            assert files_in(out) == {"a.py": "print('command.txt')"}
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("kind", KINDS)
def test_a_download_that_was_cut_short_is_refused(tmp_path, out, kind):
    archive = packed(tmp_path / f"a{kind}", {"a": Random(1).randbytes(3000)})
    archive.write_bytes(archive.read_bytes()[:2000])
    with pytest.raises(BadBotError, match="damaged"):
        unpack(archive, out)


@pytest.mark.parametrize(
    ("platform", "package"), [("linux", "libarchive13"), ("win32", "extractcode-libarchive")]
)
def test_a_missing_library_is_named_and_zips_need_none(
    tmp_path, out, monkeypatch, platform, package
):
    def fail(name):
        raise AttributeError("undefined symbol: archive_version_number")

    monkeypatch.setattr("seabattle.contest.intake.archives.import_module", fail)
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(BadBotError, match=package):
        unpack(packed(tmp_path / "a.rar", FILES), out)
    unpack(packed(tmp_path / "a.zip", FILES), out)
    assert files_in(out) == FILES


@needs_libarchive
def test_a_file_that_a_rar_only_refers_to_is_not_taken_for_an_empty_one(tmp_path, out):
    with pytest.raises(BadBotError, match="b is stored as a reference"):
        unpack(packed(tmp_path / "a.rar", {"a": "same", "b": Reference("a")}), out)
