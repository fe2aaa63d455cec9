"""From a file's bytes to its records."""

import io
import json

import pytest

from games.records import read_record, read_records

from .samples import BARAKATTA, GOOSE, line, read_all

FIRST, SECOND = read_record(GOOSE), read_record(BARAKATTA)
LINES = line(GOOSE) + line(BARAKATTA)
LIMIT = 2_000_000


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps(GOOSE),
        json.dumps(GOOSE, indent=2),
        json.dumps(GOOSE, indent="\t"),
        json.dumps(GOOSE, indent=0),
        json.dumps(GOOSE).replace('"actions"', '\n "actions"'),
        "\n\n  " + json.dumps(GOOSE, indent=1).replace("\n", "\n\n") + "  \n\n",
        json.dumps(GOOSE | {"notes": [{"a": 1}]}, indent=0).replace("\n", "\n\n"),
        json.dumps(GOOSE).replace(" ", "\xa0"),
    ],
    ids=["one line", "indented", "tabs", "flush", "wrapped", "spaced", "flush and spaced", "pasted"],
)
def test_one_record_may_be_laid_out_in_any_way(text, newline):
    assert read_all(text.replace("\n", newline)) == [FIRST]


@pytest.mark.parametrize("bom", ["", "\ufeff"], ids=["bare", "BOM"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_names_in_any_script_are_read_in_any_encoding(encoding, bom):
    names = ["மாலா", "李明 🎲", "Zoë\u2028", 'ليلى "{[']
    text = bom + json.dumps(GOOSE | {"players": names}, ensure_ascii=False) + "\r\n" + line(BARAKATTA)
    first, second = read_all(text.encode(encoding))
    assert (list(first.players), second) == (names, SECOND)


def test_utf_32_is_known_by_its_bom():
    assert read_all(LINES.encode("utf-32")) == [FIRST, SECOND]


@pytest.mark.parametrize(("name", "encoding"), [("José", "cp1252"), ("Иван", "cp1251"), ("李明", "gbk")])
def test_a_record_in_a_legacy_encoding_is_refused_and_spoils_no_other(name, encoding):
    first, message, last = read_all(
        (line(GOOSE) + line(GOOSE).replace("mala", name) + line(BARAKATTA)).encode(encoding)
    )
    assert (first, last) == (FIRST, SECOND)
    assert message.startswith("the record on line 2 is not UTF-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_a_file_cut_inside_a_letter_is_said_to_be_cut_short(encoding):
    (message,) = read_all('{"players": ["மாலா'.encode(encoding)[:-1])
    assert "cut short" in message


@pytest.mark.parametrize(
    "text",
    [
        LINES.rstrip(),
        "\n" + LINES.replace("\n", "\r\n \r\n"),
        f"\ufeff{line(GOOSE)}\ufeff{line(BARAKATTA)}",
        json.dumps(GOOSE, indent=2) + "\n" + json.dumps(BARAKATTA, indent=2),
    ],
    ids=["no last newline", "blank lines", "joined files", "indented"],
)
def test_records_follow_one_another(text):
    assert read_all(text) == [FIRST, SECOND]


def test_a_whole_number_may_be_written_with_a_point():
    assert read_all(line(BARAKATTA, format=1.0, first=1.0, options={"coins": 2.0})) == [SECOND]
    assert read_all(line(GOOSE, first=0.5)) == ['"first" must be a whole number, not 0.5']


@pytest.mark.parametrize("content", [b"", b" \r\n\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_is_said_to_be_empty(content):
    assert read_all(content) == ["the file is empty: it holds no record"]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_record_cut_anywhere_is_said_to_be_cut_short(indent):
    text = json.dumps(BARAKATTA | {"over": False, "note": "é", "lead": -1.5}, indent=indent)
    for length in range(1, len(text)):
        (message,) = read_all(text[:length])
        assert "cut short" in message, text[:length]


def test_a_line_cut_anywhere_spoils_no_other():
    for length in range(1, len(json.dumps(GOOSE))):
        cut = line(GOOSE)[:length] + "\n"
        answers = read_all(cut + line(GOOSE) + cut + line(BARAKATTA))
        assert answers[1::2] == [FIRST, SECOND]
        assert "cut short at line 1" in answers[0]
        assert "cut short at line 3" in answers[2]


def test_bad_json_is_placed_by_line_and_column():
    assert read_all(line(GOOSE) + '{\n "format": 1\n "game": 2\n}\n') == [
        FIRST,
        "not valid JSON at line 4, column 2: Expecting ',' delimiter",
    ]


@pytest.mark.parametrize("text", ["null", "7", '"roll"'])
def test_json_that_is_no_object_is_no_record(text):
    assert read_all(text) == [f"a record must be a JSON object, not {text}"]


def test_a_list_of_records_is_answered_with_the_way_to_send_several():
    (message,) = read_all(json.dumps([GOOSE, BARAKATTA], indent=2))
    assert "one record on each line" in message


def nested(levels):
    return line(GOOSE, note="here").replace('"here"', "[" * (levels - 1) + "]" * (levels - 1))


@pytest.mark.parametrize("levels", [33, 100_000])
def test_nesting_stops_at_32_levels(levels):
    assert read_all(nested(levels) + nested(32)) == [
        "the record on line 1 is nested too deeply: the limit is 32 levels",
        FIRST,
    ]


def test_brackets_in_text_are_no_nesting():
    assert read_all(line(GOOSE, note='\\"' + "[{" * 50)) == [FIRST]


def of_size(size):
    return line(GOOSE, note="x" * (size - len(json.dumps(GOOSE | {"note": ""}))))


@pytest.mark.parametrize("size", [LIMIT + 1, 3 * LIMIT])
def test_a_record_has_at_most_2_mb(size):
    assert read_all(of_size(size) + of_size(LIMIT)) == [
        "the record on line 1 is larger than the limit of 2 MB",
        FIRST,
    ]


def test_the_limit_counts_every_line_of_a_record_and_its_line_ends():
    text = of_size(LIMIT - 5).replace('"note"', "\n" * 6 + '"note"')
    assert read_all(text + line(BARAKATTA)) == [
        "the record on line 1 is larger than the limit of 2 MB",
        SECOND,
    ]


def test_a_number_of_thousands_of_digits_is_refused():
    (message,) = read_all(line(GOOSE).replace('"first": 1', '"first": ' + "1" * 5000))
    assert message == "the record on line 1 has a number with too many digits"


def test_the_callers_file_is_left_open():
    source = io.BytesIO(LINES.encode())
    assert list(read_records(source)) == [FIRST, SECOND]
    assert not source.closed
