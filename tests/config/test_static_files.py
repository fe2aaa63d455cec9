from concurrent.futures import ThreadPoolExecutor

import pytest

from config import assets


@pytest.fixture
def sheet(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path / "static"
    return tmp_path / "static/css/base.css"


def is_whole(sheet, settings):
    source = settings.BASE_DIR / "static/css/base.css"
    others = [sheet.with_suffix(".css.gz"), settings.STATIC_ROOT / "admin/css/base.css"]
    return sheet.read_bytes() == source.read_bytes() and all(file.exists() for file in others)


def test_a_file_that_a_killed_start_cut_short_is_copied_again(sheet, settings):
    sheet.parent.mkdir(parents=True)
    sheet.write_text("body {")
    assets.collect()
    assert is_whole(sheet, settings)


def test_servers_that_start_together_each_find_one_whole_copy(sheet, settings):
    def start(_):
        assets.collect()
        return is_whole(sheet, settings), sheet.stat().st_ctime_ns

    with ThreadPoolExecutor(3) as pool:
        ((was_whole, _),) = set(pool.map(start, range(3)))
    assert was_whole
