"""The names in a zip are decoded as it declares them, and too deep a one is refused at once."""

import struct
import zipfile
import zlib

import pytest

from seabattle.contest.errors import BadBotError
from seabattle.contest.intake.archives import unpack
from seabattle.contest.intake.folders import MOST_DEPTH, contents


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
