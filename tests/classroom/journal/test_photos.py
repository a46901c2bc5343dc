import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal import photos
from tests.journal_scenes import jpeg


def saved(image, format="PNG"):
    data = io.BytesIO()
    image.save(data, format)
    return data.getvalue()


def from_a_phone():
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    tags.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"Secret Street"
    return jpeg((3200, 2000), exif=tags, comment="Secret Street", xmp=b"Secret Street")


@pytest.mark.parametrize("read", [journal.read_photo, photos.clean_photo])
def test_a_photo_comes_out_upright_smaller_and_without_its_location(read):
    assert from_a_phone().count(b"Secret Street") == 3
    picture = read(from_a_phone())
    image = Image.open(io.BytesIO(picture.data))
    assert image.size == (picture.width, picture.height) == (1000, 1600)
    assert image.getpixel((500, 100))[2] > 200, "the blue left half is now on top"
    assert b"Secret" not in picture.data
    assert not image.getexif()


@pytest.mark.parametrize(
    ("data", "level"),
    [
        (saved(Image.new("RGBA", (9, 9), (0, 0, 0, 0))), 255),
        (saved(Image.new("I;16", (9, 9), 32896)), 128),
        (saved(Image.new("CMYK", (9, 9), (0, 0, 0, 255)), "JPEG"), 0),
        (saved(Image.new("RGB", (9, 9), "gray"), "WEBP"), 128),
    ],
    ids=["transparent", "16-bit", "cmyk", "webp"],
)
def test_other_kinds_of_picture_keep_their_look(data, level):
    assert Image.open(io.BytesIO(journal.read_photo(data).data)).getpixel((4, 4))[0] == pytest.approx(
        level, abs=3
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "damaged"),
        (lambda: jpeg((600, 400))[:1500], "damaged"),
        (lambda: b"<svg/>", "not a JPEG"),
        (lambda: b"\0\0\0\x18ftypheic", "save the photo as JPEG"),
        (lambda: bytes(photos.MAX_PHOTO_BYTES + 1), "15 MB"),
        (lambda: saved(Image.new("1", (9000, 9000))), "64 megapixels"),
    ],
)
def test_what_is_not_a_usable_photo_is_refused(make, cause):
    with pytest.raises(LabError, match=cause):
        journal.read_photo(make())


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(["JPEG", "PNG", "WEBP"]), st.integers(0, 700), st.binary(min_size=1, max_size=4))
def test_damage_gives_a_photo_or_a_sentence(format, place, noise):
    data = saved(Image.new("RGB", (20, 20), "red"), format)
    place %= len(data)
    with suppress(LabError):
        assert photos.clean_photo(data[:place] + noise + data[place + len(noise) :]).data.startswith(
            b"\xff\xd8"
        )


def test_a_full_album_refuses_the_whole_bug_and_a_removed_photo_comes_back(
    store, room, first, seen, monkeypatch
):
    monkeypatch.setattr(photos, "MAX_PHOTOS", 1)
    picture = journal.read_photo(jpeg())
    with pytest.raises(LabError, match="remove one"):
        journal.log_bug(store, room.ana, first.id, "Two", pictures=[picture, picture])
    assert (seen().bugs, seen().photos) == ([], [])
    bug = journal.log_bug(store, room.ana, first.id, "One", pictures=[picture])
    evidence = seen().bugs[0].evidence[0]
    journal.detach(store, room.ben, bug, evidence.model_dump())
    assert seen().bugs[0].evidence == []
    journal.restore_photo(store, room.ana, evidence.photo_id)
    assert seen().bugs[0].evidence == [evidence]
